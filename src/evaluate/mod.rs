//! Step 3, evaluate: the value of a position, and the policy that says which moves look best.
//!
//! The network is an NNUE: its first layer is a sum that the `accumulator` updates stone by stone.

mod accumulator;
mod architecture;
mod batch;
mod cell;
pub mod classic;
mod coarse;
mod dense;
pub mod fading;
pub mod features;
mod first_layer;
pub mod layout;
mod network;
pub mod rays;
pub mod score;
pub mod tensor;
pub mod threats;
mod value;
mod weights;

use std::sync::Arc;

use accumulator::Accumulator;
pub use architecture::Architecture;
use architecture::Cache;
pub use network::Network;
pub use weights::Weights;

use crate::grid::{Bitboard, Point};
use crate::platform::simd::Simd;
use crate::sort::Board;

/// A policy is the logarithm of a move's odds, in units of this many to a factor of e.
pub const POLICY_UNIT: i32 = 256;

/// A move's odds, which mean something only beside those of the other moves. A sum of them is always finite.
pub fn policy_odds(policy: i32) -> f64 {
    (f64::from(policy) / f64::from(POLICY_UNIT)).clamp(-600.0, 600.0).exp()
}

/// The evaluation of one search thread. It follows its board by itself, and only when it is asked.
pub enum Evaluator {
    /// The hand-set tables, with which training starts from nothing.
    Classic,
    /// A network, and what it has worked out for the board.
    Learned(Arc<Network>, Box<Accumulator>, Cache),
}

impl Evaluator {
    /// An evaluator for a board that has just been set up.
    pub fn new<S: Simd>(network: Option<&Arc<Network>>, board: &Board<S>) -> Self {
        let Some(network) = network else { return Self::Classic };
        let sums = Accumulator::new(&network.first_layer, board);
        let cache = Cache::new(&sums);
        Self::Learned(Arc::clone(network), sums, cache)
    }

    /// The score for the side to move. The board is left as it was: only a test for a foul places stones.
    #[inline(never)]
    pub fn value<S: Simd>(&mut self, board: &mut Board<S>) -> i32 {
        let value = match self {
            Self::Classic => classic::value(board),
            Self::Learned(network, sums, cache) => board.simd().enter(
                #[inline(always)]
                || {
                    cache.keep(sums.follow(&network.first_layer, board));
                    network.head(board.to_move()).value(board, sums, cache)
                },
            ),
        };
        fading::apply(
            value.clamp(-score::MAX_VALUE, score::MAX_VALUE),
            board.rule(),
            board.size(),
            board.stones(),
        )
    }

    /// Calls `each` with the policy of every point given.
    #[inline(always)]
    pub fn policy<S: Simd>(
        &mut self,
        board: &mut Board<S>,
        points: &Bitboard,
        mut each: impl FnMut(Point, i32),
    ) {
        match self {
            Self::Classic => points.iter().for_each(|point| each(point, classic::policy(board, point))),
            Self::Learned(network, sums, cache) => board.simd().enter(
                #[inline(always)]
                || {
                    cache.keep(sums.follow(&network.first_layer, board));
                    network.head(board.to_move()).policy(board, sums, cache, points, each);
                },
            ),
        }
    }
}

#[cfg(test)]
mod tests;
