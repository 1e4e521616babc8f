//! Paired games between two players inside one process, to judge a network or a search setting.

use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, PoisonError};

use rand::Rng;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::adjudication::{DECIDED, DrawAdjudicator};
use super::player::{Effort, Player, rng_for};
use crate::app::arena::Pairs;
use crate::evaluate::score;
use crate::game::{Outcome, Position, Rule};
use crate::grid::{Color, Size};
use crate::opening::parse_openings;
use crate::record::ScoredMove;

/// Each pair has its nodes multiplied by a number from this range.
const NODE_SPREAD: Range<f64> = 0.8..1.2;

/// The openings of a match. Pairs take the sizes in turn, and where one has no set a player draws its openings.
pub struct Starts(pub Vec<(Size, Vec<Position>)>);

impl Starts {
    pub fn built_in(rule: Rule, sizes: &[Size]) -> Self {
        Self(sizes.iter().map(|&size| (size, gate_openings(rule, size).unwrap_or_default())).collect())
    }
}

/// Other balanced openings, for judging a change to the engine. So a match does not start where a gate has.
fn gate_openings(rule: Rule, size: Size) -> Option<Vec<Position>> {
    let text = match (rule, size.width(), size.height()) {
        (Rule::Freestyle, 15, 15) => include_str!("../../../openings/gate/freestyle15.txt"),
        (Rule::Renju, 15, 15) => include_str!("../../../openings/gate/renju15.txt"),
        _ => return None,
    };
    parse_openings(text, rule, size).ok()
}

/// The terms of a match.
pub struct Gate {
    pub rule: Rule,
    pub starts: Starts,
    pub effort: Effort,
    pub seed: u64,
}

impl Gate {
    /// Adds to the first player's results until they hold this many pairs, or `progress` breaks. It hears them
    /// after each pair.
    pub fn run(
        &self,
        players: [&Player; 2],
        results: Pairs,
        pairs: u64,
        progress: impl Fn(&Pairs) -> ControlFlow<()> + Sync,
    ) -> Pairs {
        let (first, state) = (results.count(), Mutex::new((results, ControlFlow::Continue(()))));
        let _ = (first..pairs).par_bridge().try_for_each(|number| {
            let half_points = self.play_pair(players, number);
            let (results, flow) = &mut *state.lock().unwrap_or_else(PoisonError::into_inner);
            // Pairs that end after the break are left out, so that the figures are those of the verdict.
            if flow.is_continue() {
                results.add(half_points);
                *flow = progress(results);
            }
            *flow
        });
        state.into_inner().unwrap_or_else(PoisonError::into_inner).0
    }

    /// The first player's half points from one opening, played with each colour.
    pub(super) fn play_pair(&self, [first, second]: [&Player; 2], number: u64) -> usize {
        let mut rng = rng_for(self.seed, number);
        let opening = self.opening([first, second], number as usize, &mut rng);
        // An opening comes round again, and with the same nodes it would give the same games.
        let effort = match self.effort {
            Effort::Nodes(nodes) => {
                Effort::Nodes((nodes as f64 * rng.random_range(NODE_SPREAD)).ceil() as u64)
            }
            effort => effort,
        };
        let half_points = |color: Color, players: [&Player; 2]| match play(players, effort, opening.clone()) {
            Outcome::Win(winner) => 2 * usize::from(winner == color),
            Outcome::Draw => 1,
        };
        half_points(Color::Black, [first, second]) + half_points(Color::White, [second, first])
    }

    fn opening(&self, judges: [&Player; 2], number: usize, rng: &mut Pcg64) -> Position {
        let Starts(sets) = &self.starts;
        let (size, set) = &sets[number % sets.len()];
        if set.is_empty() {
            return judges[number / sets.len() % 2].opening(self.rule, *size, true, rng);
        }
        let offset = rng_for(self.seed, u64::MAX).random::<u32>() as usize;
        set[(offset + number) % set.len()].clone()
    }
}

fn play(players: [&Player; 2], effort: Effort, mut position: Position) -> Outcome {
    let mut seats = players.map(|player| player.seat(effort));
    let (mut adjudicator, mut last_score) = (DrawAdjudicator::default(), 0);
    loop {
        if let Some(outcome) = position.outcome() {
            return outcome;
        }
        let ScoredMove { point, score } = seats[position.to_move()].think(&position).best;
        if score >= score::FORCED || (score >= DECIDED && last_score <= -DECIDED) {
            return Outcome::Win(position.to_move());
        }
        last_score = score;
        if adjudicator.is_drawn(score, position.moves().len()) || position.play(point).is_err() {
            return Outcome::Draw;
        }
    }
}
