//! The architecture `rays`. [`layout`] draws it.

mod cache;
pub mod layout;
mod policy;

use std::array::from_fn;

use cache::Sender;
pub use cache::{Cache, Parts};
use layout::*;
use policy::Policy;

use super::accumulator::Accumulator;
use super::dense::lanes;
use super::value::{Offsets, Value};
use super::{Weights, features};
use crate::grid::{Bitboard, Point};
use crate::platform::simd::{Lanes, Simd};
use crate::sort::Board;

pub struct Head {
    pub value: Value,
    ranks: [[Lanes; 2]; RANKS.rows],
    phase: [[Lanes; 2]; PHASE.rows],
    phase_value: [[Lanes; 2]; PHASE_VALUE.rows],
    fouls: [[Lanes; 1]; FOUL_REGION.rows],
    pub sender: Sender,
    policy: Policy,
}

impl Head {
    pub fn new(weights: &Weights, side: usize) -> Self {
        let tensor = |tensor| weights.tensor(tensor, side);
        Self {
            value: Value::new(weights, side),
            ranks: from_fn(|row| lanes(tensor(RANKS), row)),
            phase: from_fn(|row| lanes(tensor(PHASE), row)),
            phase_value: from_fn(|row| lanes(tensor(PHASE_VALUE), row)),
            fouls: from_fn(|row| lanes(tensor(FOUL_REGION), row)),
            sender: Sender::new(weights, side),
            policy: Policy::new(weights, side),
        }
    }

    #[inline(always)]
    pub fn value<S: Simd>(&self, board: &mut Board<S>, sums: &Accumulator) -> i32 {
        let (s, mut offsets) = (board.simd(), self.offsets(board));
        features::fouls(
            board,
            #[inline(always)]
            |point, row| self.add_foul(s, &mut offsets, sums.region_of(point), row),
        );
        self.value.score(s, board.to_move(), sums.regions(), &offsets)
    }

    /// What the best ranks and the phase add to the value's layers.
    #[inline(always)]
    pub fn offsets<S: Simd>(&self, board: &Board<S>) -> Offsets {
        let (s, phase) = (board.simd(), features::phase(board));
        let ranks = s.load_wide(self.ranks[features::best_ranks(board)]);
        let trunk = s.store_wide(s.wide_saturating_add_i16(ranks, s.load_wide(self.phase[phase])));
        Offsets { trunk, value: self.phase_value[phase], ..Offsets::default() }
    }

    #[inline(always)]
    pub fn add_foul<S: Simd>(&self, s: S, offsets: &mut Offsets, region: usize, row: usize) {
        let region = &mut offsets.regions[region];
        *region = s.store(s.saturating_add_i16(s.load(*region), s.load(self.fouls[row])));
    }

    /// Calls `each` with the policy of every point given.
    #[inline(always)]
    pub fn policy<S: Simd>(
        &self,
        board: &mut Board<S>,
        sums: &Accumulator,
        cache: &mut Cache,
        points: &Bitboard,
        each: impl FnMut(Point, i32),
    ) {
        self.sender.with_parts(
            board,
            sums,
            cache,
            #[inline(always)]
            |board, parts, _| self.policy.rate(board, sums, parts, points, each),
        );
    }
}
