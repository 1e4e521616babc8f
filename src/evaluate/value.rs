//! The layers from the regions to the value. [`layout`](super::layout) draws them.

use bytemuck::cast;

use super::accumulator::Views;
use super::dense::{Dense, lanes, narrow, relu, wide_relu};
use super::features::{BLOCKS, REGIONS};
use super::layout::*;
use super::{Weights, score};
use crate::grid::Color;
use crate::platform::simd::{Block, Lanes, Simd};

/// What an architecture adds to each region and to the trunk before their activations, and to [`VALUE`].
#[derive(Default)]
pub struct Offsets {
    pub regions: [Lanes; REGIONS],
    pub trunk: [Lanes; 2],
    pub value: [Lanes; 2],
}

pub struct Value {
    region: Dense<{ CELL / 2 }, { REGION.columns / 16 }>,
    block: Dense<{ REGION.columns / 2 }, { BLOCK.columns / 16 }>,
    trunk: Dense<{ TRUNK.rows / 2 }, { TRUNK.columns / 16 }>,
    value: [Lanes; 2],
    bias: i32,
}

impl Value {
    pub fn new(weights: &Weights, side: usize) -> Self {
        let tensor = |tensor| weights.tensor(tensor, side);
        Self {
            region: Dense::new(tensor(REGION)),
            block: Dense::new(tensor(BLOCK)),
            trunk: Dense::new(tensor(TRUNK)),
            value: lanes(tensor(VALUE), 0),
            bias: tensor(VALUE)[TRUNK.columns].into(),
        }
    }

    /// The score for `us`, who are to move.
    #[inline(always)]
    pub fn score<S: Simd>(&self, s: S, us: Color, regions: &[Views; REGIONS], offsets: &Offsets) -> i32 {
        self.output(s, self.trunk(s, us, regions, offsets)[0], offsets, s.wide_splat_i32(0))
    }

    /// The trunk, then the [`total`] that it has read.
    #[inline(always)]
    pub fn trunk<S: Simd>(
        &self,
        s: S,
        us: Color,
        regions: &[Views; REGIONS],
        offsets: &Offsets,
    ) -> [Block; 3] {
        let [ours, theirs] = total(s, us, regions);
        let sums =
            self.trunk.apply(s, &[ours, theirs, self.blocks(s, &self.regions(s, us, regions, offsets))]);
        let trunk = wide_relu(s, s.wide_saturating_add_i16(sums, s.load_wide(offsets.trunk)));
        [s.store_wide(trunk), ours, theirs]
    }

    /// The score that a trunk gives, with any further products of activations and weights.
    #[inline(always)]
    pub fn output<S: Simd>(&self, s: S, trunk: Block, offsets: &Offsets, products: S::Wide) -> i32 {
        let weights = s.wide_saturating_add_i16(s.load_wide(self.value), s.load_wide(offsets.value));
        let [low, high] = s.halves(s.wide_add_dot_i16(products, s.load_wide(trunk), weights));
        let odds = (s.sum_i32(s.add_i32(low, high)) >> HEAD_BITS) + self.bias;
        (odds * score::UNIT) >> HEAD_BITS
    }

    #[inline(always)]
    fn regions<S: Simd>(
        &self,
        s: S,
        us: Color,
        regions: &[Views; REGIONS],
        offsets: &Offsets,
    ) -> [S::Vector; REGIONS] {
        let mut local = offsets.regions;
        self.region.add_to_regions(s, &mut local, regions, us as usize);
        let mut local: [S::Vector; REGIONS] = cast(local);
        for local in &mut local {
            *local = relu(s, *local);
        }
        local
    }

    /// The sum of the blocks.
    #[inline(always)]
    fn blocks<S: Simd>(&self, s: S, local: &[S::Vector; REGIONS]) -> Block {
        let mut blocks = [[Lanes::default()]; 4];
        for (block, [a, b, c, d]) in blocks.iter_mut().zip(BLOCKS) {
            let halves = (s.saturating_add_i16(local[a], local[b]), s.saturating_add_i16(local[c], local[d]));
            *block = [s.store(s.saturating_add_i16(halves.0, halves.1))];
        }
        let mut pooled = [s.splat_i32(0); 2];
        for [a, b] in blocks.as_chunks().0 {
            let mut sums = [self.block.start(s); 2];
            self.block.add(s, &mut sums, 0, [a, b]);
            for [low, high] in sums {
                pooled[0] = s.saturating_add_i16(pooled[0], relu(s, narrow(s, low)));
                pooled[1] = s.saturating_add_i16(pooled[1], relu(s, narrow(s, high)));
            }
        }
        cast(pooled)
    }
}

/// The sum of all cells, in our view and then the opponent's.
#[inline(always)]
pub fn total<S: Simd>(s: S, us: Color, regions: &[Views; REGIONS]) -> Views {
    let mut totals = [s.wide_splat_i32(0); 2];
    for region in regions {
        for (total, view) in totals.iter_mut().zip([region[us], region[!us]]) {
            let share = s.wide_shift_right_i16::<TOTAL_SHIFT>(s.load_wide(view));
            *total = s.wide_saturating_add_i16(*total, share);
        }
    }
    cast(totals)
}
