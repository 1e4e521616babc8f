//! The 8-bit layer from a cell to its outputs. It runs very often, and precision matters little.

use std::array::from_fn;

use bytemuck::cast;

use super::dense::{lanes, output_of};
use super::layout::{CELL, COARSE_SHIFT, VIEW};
use crate::platform::simd::{Block, Lanes, Simd};

/// A layer with `16 * SUMS` outputs.
pub struct Coarse<const SUMS: usize> {
    /// The weights of each four inputs, as bytes.
    quads: [[Block; SUMS]; CELL / 4],
    /// The same weights for each input as 16-bit lanes, and the greatest of them, without its sign.
    rows: [[Lanes; SUMS]; CELL],
    greatest: [Block; 2],
}

impl<const SUMS: usize> Coarse<SUMS> {
    pub fn new(tensor: &[i16]) -> Self {
        let row = |input| lanes(tensor, input).map(|row| Lanes(row.0.map(|weight| (weight as i8).into())));
        let rows: [[Lanes; SUMS]; CELL] = from_fn(row);
        // Narrowing two vectors to bytes swaps the middle two of their four quarters.
        let input_of = |byte: usize| byte / 32 * 32 + [0, 16, 8, 24][byte % 32 / 8] + byte % 8;
        let at = |quad: usize, sum: usize, i: usize| {
            rows[input_of(4 * quad + i % 4)][sum].0[output_of(i / 4)] as i8
        };
        let greatest =
            |row: [Lanes; SUMS]| row.iter().flat_map(|lanes| lanes.0).map(i16::abs).fold(0, i16::max);
        Self {
            quads: from_fn(|quad| from_fn(|sum| cast(from_fn::<i8, 64, _>(|i| at(quad, sum, i))))),
            rows,
            greatest: cast(rows.map(greatest)),
        }
    }

    /// The outputs for the two views of a clipped cell.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, s: S, views: [S::Wide; 2]) -> [S::Vector; SUMS] {
        if !S::MULTIPLIES_BYTES
            && let Some(outputs) = self.apply_to_nonzero(s, views)
        {
            return outputs;
        }
        self.apply_to_all(s, views)
    }

    #[inline(always)]
    fn apply_to_all<S: Simd>(&self, s: S, views: [S::Wide; 2]) -> [S::Vector; SUMS] {
        let mut inputs = [[0; CELL / 8]; 2];
        for (words, view) in inputs.iter_mut().zip(views) {
            let [low, high] = s.halves(s.wide_shift_right_i16::<COARSE_SHIFT>(view));
            *words = s.store(s.narrow_i16(low, high));
        }
        // A word is spread more cheaply from memory than from a register.
        let inputs = std::hint::black_box(&inputs);
        // Each view has sums of its own, so that the chains of additions overlap.
        let mut sums = [[s.wide_splat_i32(0); SUMS]; 2];
        for ((sums, words), rows) in sums.iter_mut().zip(inputs).zip(self.quads.as_chunks::<{ CELL / 8 }>().0)
        {
            for (&word, weights) in words.iter().zip(rows) {
                for (sum, &weights) in sums.iter_mut().zip(weights) {
                    let products = s.wide_dot_u8_i8(s.wide_splat_i32(word), s.load_wide(weights));
                    *sum = s.wide_saturating_add_i16(*sum, products);
                }
            }
        }
        let mut outputs = [s.splat_i32(0); SUMS];
        for (index, output) in outputs.iter_mut().enumerate() {
            let [low, high] = s.halves(s.wide_saturating_add_i16(sums[0][index], sums[1][index]));
            *output = s.pair_sums_i16(low, high);
        }
        outputs
    }

    /// Four inputs in five are zero, and where a product is dear it pays to skip them. That adds in another order, so it
    /// gives nothing for the rare cell whose sums might saturate.
    #[inline(always)]
    fn apply_to_nonzero<S: Simd>(&self, s: S, views: [S::Wide; 2]) -> Option<[S::Vector; SUMS]> {
        let (mut inputs, mut nonzero, mut bound) = ([[0_i16; VIEW]; 2], 0_u64, s.wide_splat_i32(0));
        for view in 0..2 {
            let shifted = s.wide_shift_right_i16::<COARSE_SHIFT>(views[view]);
            bound = s.wide_add_dot_i16(bound, shifted, s.load_wide(self.greatest[view]));
            inputs[view] = s.store_wide(shifted);
            // In this order the quarters narrow to bytes that are in order. If the compiler sees their range, it
            // turns the narrowing into three times the instructions.
            let [a, b, c, d]: [[i16; 8]; 4] = cast(*std::hint::black_box(&inputs[view]));
            let bytes = s.narrow_i16(s.load([a, c]), s.load([b, d]));
            nonzero |= u64::from(s.greater_i8(bytes, s.splat_i32(0))) << (VIEW * view);
        }
        let [low, high] = s.halves(bound);
        if s.sum_i32(s.add_i32(low, high)) > i16::MAX.into() {
            return None;
        }
        let mut sums = [s.splat_i32(0); SUMS];
        while nonzero != 0 {
            let index = nonzero.trailing_zeros() as usize % CELL;
            nonzero &= nonzero - 1;
            let input = s.splat_i16(inputs.as_flattened()[index]);
            for (sum, &weights) in sums.iter_mut().zip(&self.rows[index]) {
                *sum = s.add_i16(*sum, s.mul_i16(input, s.load(weights)));
            }
        }
        Some(sums)
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::evaluate::layout::CELL_MAX;
    use crate::platform::new_rng;
    use crate::platform::simd::Portable;

    #[test]
    fn skipping_zeros_gives_the_same_sums_or_none() {
        let (mut rng, mut skipped, mut saturated) = (new_rng(Some(1)), 0, 0);
        for _ in 0..1000 {
            let layer = Coarse::<2>::new(&from_fn::<i16, { 32 * CELL }, _>(|_| rng.random_range(-128..128)));
            let share = rng.random::<f64>().powi(3);
            let cell: [i16; CELL] =
                from_fn(|_| if rng.random_bool(share) { rng.random_range(0..=CELL_MAX) } else { 0 });
            let outputs = layer.apply_to_all(Portable, cast(cell));
            assert_eq!(layer.apply(Portable, cast(cell)), outputs);
            skipped += usize::from(layer.apply_to_nonzero(Portable, cast(cell)).is_some());
            saturated += usize::from(outputs[0].0.contains(&i16::MAX));
        }
        assert!(skipped > 100 && saturated > 100, "{skipped} {saturated}");
    }
}
