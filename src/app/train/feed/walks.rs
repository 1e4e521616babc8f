//! New positions for a teacher to label, as many as it can take.
//!
//! A walk starts in one of our games and goes on by moves drawn from the teacher's policy. When a poor move has
//! decided the game, it soon returns to the last open position and tries another. So it sees what a search sees: level
//! play, and the refutations beside it.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rand::Rng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::record::{self, record_bytes};
use super::{CHUNK, Lessons};
use crate::app::train::player::rng_for;
use crate::app::train::samples::{Leaf, considered};
use crate::game::Position;
use crate::grid::{Point, Size};
use crate::platform::simd::{Isa, Simd, dispatch};
use crate::search::Params;
use crate::sort::Board;

/// The different moves that a teacher draws for each position.
pub const DRAWS: usize = 3;
/// A position is open while the logarithm of its odds is within this.
const OPEN: f32 = 2.0;
/// The chance of going on from a position that is not.
const PERSISTENCE: f64 = 0.5;
/// The chance of starting afresh after any position. It ends the walks that lead to a draw.
const RESTART: f64 = 0.07;
/// A start is taken back by up to this many moves, or walks would see later positions than games do.
const TAKEN_BACK: usize = 10;

/// Many walks on boards of one size, which take their steps together.
pub struct Walks {
    starts: Arc<Lessons>,
    size: Size,
    walks: Vec<Walk>,
}

struct Walk {
    rng: Pcg64,
    moves: Vec<Point>,
    valued: bool,
    /// The last open position, or the start. There is none until the start has its answer.
    anchor: Option<Anchor>,
}

struct Anchor {
    ply: usize,
    untried: ArrayVec<Point, DRAWS>,
}

impl Walks {
    /// The starts may be from a smaller board.
    pub fn new(starts: Arc<Lessons>, size: Size, count: usize, seed: u64) -> Self {
        let walk =
            |number| Walk { rng: rng_for(seed, number), moves: Vec::new(), valued: false, anchor: None };
        Self { starts, size, walks: (0..count as u64).map(walk).collect() }
    }

    /// Writes each walk's next position. An answer to its last is the logarithm of the odds and then the places
    /// of the drawn moves, with -1 for none. The first step takes answers that have no move.
    pub fn step(&mut self, answers: &[[f32; 1 + DRAWS]], records: &mut [u8]) {
        let (starts, size, bytes) = (&*self.starts, self.size, record_bytes(self.size));
        let chunks = self.walks.par_chunks_mut(CHUNK).zip(answers.par_chunks(CHUNK));
        chunks.zip(records.par_chunks_mut(CHUNK * bytes)).for_each(|((walks, answers), records)| {
            dispatch!(Isa::default(), |simd| {
                let mut board = Board::new(simd, &Position::new(starts.rule, size));
                for ((walk, [odds, places @ ..]), record) in
                    walks.iter_mut().zip(answers).zip(records.chunks_mut(bytes))
                {
                    let places = places.iter().filter(|&&place| place >= 0.0).map(|&place| place as usize);
                    let mut next = walk.hear(
                        *odds,
                        places.map(|at| Point::at(at % size.width(), at / size.width())).collect(),
                    );
                    loop {
                        walk.go(next.take(), starts, size);
                        if walk.show(&mut board, record) {
                            break;
                        }
                    }
                }
            })
        });
    }
}

impl Walk {
    /// Takes the teacher's answer, and returns the move by which to go deeper into a decided game, if any.
    fn hear(&mut self, odds: f32, drawn: ArrayVec<Point, DRAWS>) -> Option<Point> {
        if self.rng.random_bool(RESTART) {
            self.anchor = None;
        } else if self.valued && (self.anchor.is_none() || odds.abs() < OPEN) {
            self.anchor = Some(Anchor { ply: self.moves.len(), untried: drawn });
        } else if self.valued && self.rng.random_bool(PERSISTENCE) {
            return drawn.first().copied();
        }
        None
    }

    /// Plays that move, or else the anchor's next. Without either it starts afresh.
    fn go(&mut self, deeper: Option<Point>, starts: &Lessons, size: Size) {
        match (deeper, &mut self.anchor) {
            (Some(point), _) => self.moves.push(point),
            (None, Some(Anchor { ply, untried })) if !untried.is_empty() => {
                self.moves.truncate(*ply);
                self.moves.push(untried.remove(0));
            }
            _ => self.restart(starts, size),
        }
    }

    fn restart(&mut self, starts: &Lessons, size: Size) {
        let rng = &mut self.rng;
        let right = rng.random_range(0..=size.width() - starts.size.width());
        let down = rng.random_range(0..=size.height() - starts.size.height());
        let mut moves = starts.any_moves(rng);
        moves.iter_mut().for_each(|point| *point = Point::at(point.x() + right, point.y() + down));
        moves.truncate(moves.len() - rng.random_range(0..=TAKEN_BACK.min(moves.len() / 2)));
        (self.moves, self.anchor) = (moves, None);
    }

    /// Plays out forced blocks and writes the position, unless a search would never ask the network about it.
    fn show<S: Simd>(&mut self, board: &mut Board<S>, record: &mut [u8]) -> bool {
        let leaf_fours = Params::default().leaf_fours as u32;
        record::set_up(board, &self.moves);
        while board.quick_win().is_none() {
            let (leaf, choices) = (Leaf::of(board, leaf_fours), considered(board));
            if choices.is_empty() {
                break;
            }
            if leaf != Leaf::Block {
                self.valued = leaf == Leaf::Valued;
                record::write(board, choices, self.valued, record);
                return true;
            }
            self.moves.extend(choices.iter().choose(&mut self.rng));
            record::set_up(board, &self.moves);
        }
        false
    }
}
