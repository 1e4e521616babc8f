//! The architecture `rays`, which the trainer fits. [`layout`] draws it.

mod cache;
pub mod layout;
mod policy;

use std::array::from_fn;

pub use cache::Cache;
use layout::*;
use policy::Policy;

use super::accumulator::Accumulator;
use super::dense::lanes;
use super::value::{Offsets, Value};
use super::{Weights, features};
use crate::platform::simd::{Lanes, Simd};
use crate::sort::Board;

pub struct Head {
    value: Value,
    ranks: [[Lanes; 2]; RANKS.rows],
    phase: [[Lanes; 2]; PHASE.rows],
    phase_value: [[Lanes; 2]; PHASE_VALUE.rows],
    fouls: [[Lanes; 1]; FOUL_REGION.rows],
    pub policy: Policy,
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
            policy: Policy::new(weights, side),
        }
    }

    #[inline(always)]
    pub fn value<S: Simd>(&self, board: &mut Board<S>, sums: &Accumulator) -> i32 {
        let (s, phase) = (board.simd(), features::phase(board));
        let ranks = s.load_wide(self.ranks[features::best_ranks(board)]);
        let trunk = s.store_wide(s.wide_saturating_add_i16(ranks, s.load_wide(self.phase[phase])));
        let mut offsets = Offsets { trunk, value: self.phase_value[phase], ..Offsets::default() };
        features::fouls(
            board,
            #[inline(always)]
            |point, row| {
                let region = &mut offsets.regions[sums.region_of(point)];
                *region = s.store(s.saturating_add_i16(s.load(*region), s.load(self.fouls[row])));
            },
        );
        self.value.score(s, board.to_move(), sums.regions(), &offsets)
    }
}
