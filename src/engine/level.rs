//! Levels of play, and the chance that enters a choice.

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::evaluate::{classic, score};
use crate::game::{Error, Position};
use crate::grid::{Bitboard, Color, Point};
use crate::platform::simd::Portable;
use crate::search::{SearchResult, root_moves};
use crate::sort::{Board, Rank};

/// Below this many stones every level varies its play, so that one winning line cannot be replayed.
const OPENING_STONES: usize = 3;

/// A strength from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

/// How a searching level chooses: among its best `lines`, each score raised at random by up to `noise`.
pub struct Style {
    pub nodes: Option<u64>,
    pub lines: usize,
    noise: i32,
}

impl Level {
    pub const CLASSIC: Self = Self(1);
    pub const FULL: Self = Self(10);

    pub fn new(level: u8) -> Result<Self, Error> {
        let known = (Self::CLASSIC.0..=Self::FULL.0).contains(&level);
        known.then_some(Self(level)).ok_or(Error::NoSuchLevel(level))
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub fn style(self, position: &Position, is_analysis: bool) -> Style {
        let (nodes, lines, noise) = match self.0 {
            ..=2 => (1, 16, 2000),
            3 => (1, 8, 600),
            4 => (300, 3, 150),
            5 => (800, 3, 100),
            6 => (2000, 3, 70),
            7 => (5000, 2, 50),
            8 => (15_000, 2, 30),
            9 => (50_000, 2, 15),
            _ => (u64::MAX, 1, 0),
        };
        let nodes = (self != Self::FULL).then_some(nodes);
        let opening = !is_analysis && position.moves().len() < OPENING_STONES;
        if opening { Style { nodes, lines: 8, noise: noise.max(40) } } else { Style { nodes, lines, noise } }
    }
}

impl Style {
    /// Moves the chosen line to the front. A forced result is never left to chance.
    pub fn choose(&self, result: &mut SearchResult, rng: &mut impl Rng) {
        let lines = &mut result.lines;
        if !score::is_forced(lines[0].0) {
            let noisy = lines.iter().take(self.lines).map(|line| line.0 + rng.random_range(0..=self.noise));
            let chosen = noisy.enumerate().min_by_key(|&(_, score)| -score).map_or(0, |(index, _)| index);
            lines[..=chosen].rotate_right(1);
        }
    }
}

/// Level 1: the pipeline with no search. It attacks at its best cell unless the opponent's is better.
pub fn play_classic(position: &Position, barred: Bitboard, rng: &mut impl Rng) -> SearchResult {
    let mut board = Board::new(Portable, position);
    let us = board.to_move();
    // Only a four narrows its choice: anything slower it must notice by the scores.
    let sharp = board.best(us).max(board.best(!us));
    let cells = root_moves(&mut board, barred, if sharp == Rank::Five { 1 } else { usize::MAX });
    let near_last =
        |&point: &Point| match position.moves().iter().rfind(|&&stone| position.stone(stone) == Some(!us)) {
            Some(last) => point.distance(*last) == 1,
            None => point == position.size().centre(),
        };
    let opening = position.stones(us).len() < 2 && sharp < Rank::FourThree;
    let casual = cells.iter().filter(near_last).choose(rng).filter(|_| opening);

    let mut best_for = |color: Color| {
        let scores = |point: Point| [color, !color].map(|color| classic::cell_score(&board, point, color));
        cells.iter().map(|point| (scores(point), rng.random::<u32>(), point)).max().unwrap_or_default()
    };
    let (([attack, _], _, ours), ([danger, _], _, theirs)) = (best_for(us), best_for(!us));
    let point = casual.unwrap_or(if danger > attack && board.rank(ours, us) < Rank::OpenFour {
        theirs
    } else {
        ours
    });
    let score = if position.wins(point, us) { score::win_at(1) } else { (attack - danger).clamp(-500, 500) };
    SearchResult { lines: vec![(score, vec![point])], depth: 1, ..SearchResult::default() }
}
