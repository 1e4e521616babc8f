//! Step 3, evaluate: the value of a position, and the policy that says which moves look best.

mod accumulator;
pub mod classic;
mod dense;
pub mod features;
pub mod layout;
mod network;
pub mod score;
mod weights;

use std::sync::Arc;

use accumulator::Accumulator;
pub use network::Network;
pub use weights::Weights;

use crate::grid::Point;
use crate::simd::Simd;
use crate::sort::Board;

/// A policy is the logarithm of a move's odds, in units of this many to a factor of e.
pub const POLICY_UNIT: i32 = 256;

/// A move's odds, which mean something only beside those of the other moves.
pub fn policy_odds(policy: i32) -> f64 {
    (f64::from(policy) / f64::from(POLICY_UNIT)).exp()
}

/// The evaluation of one search thread. It follows its board by itself, and only when it is asked.
pub enum Evaluator {
    /// The hand-set tables, with which training starts from nothing.
    Classic,
    /// A network, and its sums for the board.
    Learned(Arc<Network>, Box<Accumulator>),
}

impl Evaluator {
    /// An evaluator for a board that has just been set up.
    pub fn new<S: Simd>(network: Option<&Arc<Network>>, board: &Board<S>) -> Self {
        match network {
            Some(network) => Self::Learned(Arc::clone(network), Accumulator::new(network, board)),
            None => Self::Classic,
        }
    }

    /// The score for the side to move.
    #[inline(never)]
    pub fn value<S: Simd>(&mut self, board: &Board<S>) -> i32 {
        let value = match self {
            Self::Classic => classic::value(board),
            Self::Learned(network, sums) => board.simd().enter(
                #[inline(always)]
                || {
                    sums.follow(network, board);
                    network.value(board, sums.regions())
                },
            ),
        };
        value.clamp(-score::MAX_VALUE, score::MAX_VALUE)
    }

    /// Calls `each` with the policy of every point given.
    #[inline(always)]
    pub fn policy<S: Simd>(
        &mut self,
        board: &Board<S>,
        points: impl Iterator<Item = Point>,
        mut each: impl FnMut(Point, i32),
    ) {
        match self {
            Self::Classic => points.for_each(|point| each(point, classic::policy(board, point))),
            Self::Learned(network, sums) => board.simd().enter(
                #[inline(always)]
                || {
                    sums.follow(network, board);
                    network.policy(board, |point| sums.cell(point), points, each);
                },
            ),
        }
    }
}

#[cfg(test)]
mod tests;
