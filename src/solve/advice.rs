//! A second opinion for the search by threats. It orders the attacks, and has no say in the verdict.
//!
//! Proof numbers find a strange move that soon wins, and alpha-beta finds a long win of natural moves. So the two
//! take turns.

use super::HardLimits;
use crate::grid::Point;

/// A move for the side to move.
#[derive(Clone, Copy)]
pub struct Advice {
    pub cell: Point,
    /// What the move scores at least.
    pub score: i32,
}

/// Another search of the same problem.
pub trait Adviser: Sync {
    /// The nodes that each thread of the solver takes before the first turn. The later rounds double.
    fn patience(&self) -> u64;

    /// Goes on within these limits, and returns the nodes that it took.
    fn think(&self, limits: HardLimits) -> u64;

    /// What it has found so far for the position of this key.
    fn advice(&self, key: u64) -> Option<Advice>;
}
