//! The placing rule: what becomes of a side's stones when it adds one.

use arrayvec::ArrayVec;

use crate::grid::{Bitboard, Point};

/// The most stones that a side has under [`Placing::KeepFive`].
const KEPT: usize = 5;

/// The first digit of a mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Placing {
    /// Stones stay.
    #[default]
    Stay,
    /// A sixth stone lifts its side's oldest.
    KeepFive,
}

/// The stones of one side.
#[derive(Clone, Debug, Default)]
pub struct Side {
    pub stones: Bitboard,
    /// Those that will be lifted one day, the oldest first.
    queue: ArrayVec<Point, KEPT>,
}

impl Side {
    /// The stone that the next one lifts.
    pub fn doomed(&self) -> Option<Point> {
        self.queue.is_full().then(|| self.queue[0])
    }

    pub fn place(&mut self, point: Point, placing: Placing) {
        if self.queue.is_full() {
            self.stones.remove(self.queue.remove(0));
        }
        if placing == Placing::KeepFive {
            self.queue.push(point);
        }
        self.stones.insert(point);
    }
}
