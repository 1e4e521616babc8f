//! The 8-bit layer from a cell to its outputs. It runs very often, and precision matters little.
//!
//! Its sums wrap, so that they are the same in any order. An output would have to reach 16 to wrap,
//! and those of trained weights have stayed below 12.

use std::array::from_fn;

use bytemuck::{cast, cast_ref};

use super::accumulator::Views;
use super::batch::InPlace;
use super::dense::lanes;
use super::layout::{CELL, CELL_MAX, COARSE_SHIFT, VIEW};
use crate::grid::Color;
use crate::platform::simd::{Block, Lanes, Simd};

/// A layer with `16 * SUMS` outputs.
pub struct Coarse<const SUMS: usize> {
    /// The weights of each four inputs, as bytes.
    quads: [[Block; SUMS]; CELL / 4],
    /// The same weights for each input as 16-bit lanes.
    rows: [[Lanes; SUMS]; CELL],
}

/// A cell's clipped channels as bytes: eight of our view, then eight of the opponent's, and so on.
#[inline(always)]
pub fn inputs<S: Simd>(s: S, us: Color, cell: &Views) -> Block {
    let ours = s.wide_shift_right_i16::<COARSE_SHIFT>(s.load_wide(cell[us]));
    let theirs = s.wide_shift_right_i16::<COARSE_SHIFT>(s.load_wide(cell[!us]));
    let most = s.load_wide([(CELL_MAX >> COARSE_SHIFT) as u8; CELL]);
    s.store_wide(s.wide_min_u8(s.wide_narrow_i16(ours, theirs), most))
}

impl<const SUMS: usize> Coarse<SUMS> {
    pub fn new(tensor: &[i16]) -> Self {
        let channel = |input: usize| input / 8 % 2 * VIEW + input / 16 * 8 + input % 8;
        let as_bytes = |row: Lanes| Lanes(row.0.map(|weight| (weight as i8).into()));
        let rows: [[Lanes; SUMS]; CELL] = from_fn(|input| lanes(tensor, channel(input)).map(as_bytes));
        let at = |quad: usize, sum: usize, i: usize| rows[4 * quad + i % 4][sum].0[i / 4] as i8;
        Self { quads: from_fn(|quad| from_fn(|sum| cast(from_fn::<i8, 64, _>(|i| at(quad, sum, i))))), rows }
    }

    /// The outputs for the [`inputs`] of some cells, which share each load of the weights.
    #[inline(always)]
    pub fn apply<S: Simd, const BATCH: usize>(&self, s: S, cells: &[Block; BATCH]) -> [[Lanes; SUMS]; BATCH] {
        if S::MULTIPLIES_BYTES {
            self.apply_to_all(s, cells)
        } else {
            cells.map(|cell| self.apply_to_nonzero(s, cell))
        }
    }

    #[inline(always)]
    fn apply_to_all<S: Simd, const BATCH: usize>(
        &self,
        s: S,
        cells: &[Block; BATCH],
    ) -> [[Lanes; SUMS]; BATCH] {
        let mut sums = [[s.wide_splat_i32(0); SUMS]; BATCH];
        for (quad, weights) in self.quads.iter().enumerate() {
            for (sums, cell) in sums.iter_mut().zip(cells) {
                let quad = s.wide_splat_i32(cast_ref::<_, [i32; CELL / 4]>(cell)[quad]);
                for (sum, &weights) in sums.iter_mut().zip(weights) {
                    *sum = s.wide_add_dot_i8(*sum, quad, s.load_wide(weights));
                }
            }
        }
        let mut outputs = [[Lanes::default(); SUMS]; BATCH];
        for (output, &sum) in outputs.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
            *output = s.store(s.byte_sums(sum));
        }
        outputs
    }

    /// Three inputs in four are zero, and where a product is dear it pays to skip them.
    #[inline(always)]
    fn apply_to_nonzero<S: Simd>(&self, s: S, cell: Block) -> [Lanes; SUMS] {
        let [low, high] = cell.0.map(|half| u64::from(s.greater_i8(s.load(half), s.splat_i32(0))));
        let (inputs, mut nonzero, mut sums) =
            (cast::<_, [u8; CELL]>(cell), low | high << 32, [s.splat_i32(0); SUMS]);
        while nonzero != 0 {
            let index = nonzero.trailing_zeros() as usize % CELL;
            nonzero &= nonzero - 1;
            let input = s.splat_i16(inputs[index].into());
            for (sum, &weights) in sums.iter_mut().zip(&self.rows[index]) {
                *sum = s.add_i16(*sum, s.mul_i16(input, s.load(weights)));
            }
        }
        sums.map(|sum| s.store(sum))
    }
}

impl InPlace for Coarse<2> {
    #[inline(always)]
    fn transform<S: Simd, const BATCH: usize>(&self, s: S, batch: &mut [Block; BATCH]) {
        *batch = self.apply(s, batch).map(Block);
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::platform::new_rng;
    use crate::platform::simd::{Isa, dispatch};

    #[test]
    fn both_ways_give_the_plain_sums() {
        let mut rng = new_rng(Some(1));
        for _ in 0..200 {
            let tensor: [i16; 32 * CELL] = from_fn(|_| rng.random_range(-128..128));
            let cell: [i16; CELL] = from_fn(|_| rng.random_range(-2000..2000));
            let input = |channel: usize| i32::from(cell[channel].clamp(0, CELL_MAX) >> COARSE_SHIFT);
            let sum = |output| (0..CELL).map(|i| input(i) * i32::from(tensor[32 * i + output])).sum::<i32>();
            let (layer, plain) =
                (Coarse::<2>::new(&tensor), from_fn::<_, 32, _>(|output| sum(output) as i16));
            for isa in Isa::available() {
                let both = dispatch!(isa, |s| {
                    let inputs = inputs(s, Color::Black, &cast(cell));
                    [layer.apply_to_all(s, &[inputs])[0], layer.apply_to_nonzero(s, inputs)]
                });
                assert_eq!(both, cast::<_, [[Lanes; 2]; 2]>([plain; 2]));
            }
        }
    }
}
