//! Paired games between two players inside one process, to judge a network or a search setting.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::dull::Dull;
use super::player::{Effort, Player, dice};
use crate::arena::Pairs;
use crate::evaluate::score;
use crate::game::{Outcome, Position, Rule};
use crate::grid::{Color, Size};

/// A game is over once both players have seen one of them this far ahead. Few are turned round.
const DECIDED: i32 = 700;

/// The terms of a match.
pub struct Gate<'a> {
    pub rule: Rule,
    /// Pairs take these in turn.
    pub sizes: &'a [Size],
    pub effort: Effort,
    pub seed: u64,
}

impl Gate<'_> {
    /// The first player's results. `progress` hears them after each pair.
    pub fn run(&self, players: [&Player; 2], pairs: u64, progress: impl Fn(&Pairs) + Sync) -> Pairs {
        let results = Mutex::new(Pairs::default());
        (0..pairs).par_bridge().for_each(|number| {
            let half_points = self.play_pair(players, number);
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results.add(half_points);
            progress(&results);
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first player's half points from one opening, played with each colour.
    pub(super) fn play_pair(&self, [first, second]: [&Player; 2], number: u64) -> usize {
        let size = self.sizes[number as usize % self.sizes.len()];
        let judge = [first, second][number as usize / self.sizes.len() % 2];
        let opening = judge.opening(self.rule, size, true, &mut dice(self.seed, number));
        let half_points = |color: Color, players: [&Player; 2]| match self.play(players, opening.clone()) {
            Outcome::Win(winner) => 2 * usize::from(winner == color),
            Outcome::Draw => 1,
        };
        half_points(Color::Black, [first, second]) + half_points(Color::White, [second, first])
    }

    fn play(&self, players: [&Player; 2], mut position: Position) -> Outcome {
        let mut seats = players.map(|player| player.sit(self.effort));
        let (mut dull, mut last_score) = (Dull::default(), 0);
        loop {
            if let Some(outcome) = position.outcome() {
                return outcome;
            }
            let (score, point) = seats[position.to_move()](&position);
            if score >= score::FORCED || (score >= DECIDED && last_score <= -DECIDED) {
                return Outcome::Win(position.to_move());
            }
            last_score = score;
            if dull.is_dead(score, position.moves().len()) || position.play(point).is_err() {
                return Outcome::Draw;
            }
        }
    }
}
