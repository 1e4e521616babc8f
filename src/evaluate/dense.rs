//! Fully connected layers, with weights laid out for the vector kernels.

use std::array::from_fn;

use bytemuck::cast;

use super::layout::{CELL, COARSE_SHIFT, HEAD_BITS};
use crate::platform::simd::{Block, Lanes, Simd};

/// The output that a 32-bit lane of a wide sum holds, such that its halves narrow into sixteen outputs in order.
const fn output_of(lane: usize) -> usize {
    [0, 8, 4, 12][lane / 4] + lane % 4
}

/// A 16-bit layer with `2 * PAIRS` inputs and `16 * SUMS` outputs.
pub struct Dense<const PAIRS: usize, const SUMS: usize> {
    weights: [[Block; SUMS]; PAIRS],
    biases: [Block; SUMS],
}

impl<const PAIRS: usize, const SUMS: usize> Dense<PAIRS, SUMS> {
    pub fn new(tensor: &[i16]) -> Self {
        let at = |input: usize, sum: usize, lane: usize| tensor[(input * SUMS + sum) * 16 + output_of(lane)];
        Self {
            weights: from_fn(|pair| {
                from_fn(|sum| cast(from_fn::<i16, 32, _>(|i| at(2 * pair + i % 2, sum, i / 2))))
            }),
            biases: from_fn(|sum| {
                cast(from_fn::<i32, 16, _>(|lane| i32::from(at(2 * PAIRS, sum, lane)) << HEAD_BITS))
            }),
        }
    }

    /// The sums before any input is added.
    #[inline(always)]
    pub fn start<S: Simd>(&self, s: S) -> [S::Wide; SUMS] {
        let mut sums = [s.wide_splat_i32(0); SUMS];
        for (sum, &biases) in sums.iter_mut().zip(&self.biases) {
            *sum = s.load_wide(biases);
        }
        sums
    }

    /// Adds the inputs from number `first` on. A batch of them shares each load of the weights.
    #[inline(always)]
    pub fn add<S: Simd, const BATCH: usize, const N: usize>(
        &self,
        s: S,
        sums: &mut [[S::Wide; SUMS]; BATCH],
        first: usize,
        inputs: [&[Lanes; N]; BATCH],
    ) {
        for (pair, weights) in self.weights[first / 2..][..8 * N].iter().enumerate() {
            for (sums, input) in sums.iter_mut().zip(inputs) {
                let pair = s.wide_splat_i32(bytemuck::cast_slice(input)[pair]);
                for (sum, &weights) in sums.iter_mut().zip(weights) {
                    *sum = s.wide_add_dot_i16(*sum, pair, s.load_wide(weights));
                }
            }
        }
    }
}

/// The sixteen outputs of a sum, scaled back.
#[inline(always)]
pub fn narrow<S: Simd>(s: S, sum: S::Wide) -> S::Vector {
    let [low, high] = s.halves(sum);
    s.narrow_i32(s.shift_right_i32::<HEAD_BITS>(low), s.shift_right_i32::<HEAD_BITS>(high))
}

#[inline(always)]
pub fn relu<S: Simd>(s: S, values: S::Vector) -> S::Vector {
    s.max_i16(values, s.splat_i32(0))
}

/// One row of a tensor whose rows fill `N` vectors.
pub fn lanes<const N: usize>(tensor: &[i16], row: usize) -> [Lanes; N] {
    from_fn(|vector| Lanes(from_fn(|lane| tensor[16 * (N * row + vector) + lane])))
}

/// An 8-bit layer from a cell to `16 * SUMS` outputs. It runs very often, and precision matters little.
pub struct Coarse<const SUMS: usize>([[Block; SUMS]; CELL / 4]);

impl<const SUMS: usize> Coarse<SUMS> {
    pub fn new(tensor: &[i16]) -> Self {
        // Narrowing two vectors to bytes swaps the middle two of their four quarters.
        let input_of = |byte: usize| byte / 32 * 32 + [0, 16, 8, 24][byte % 32 / 8] + byte % 8;
        let at = |quad: usize, sum: usize, i: usize| {
            tensor[(input_of(4 * quad + i % 4) * SUMS + sum) * 16 + output_of(i / 4)]
        };
        Self(from_fn(|quad| from_fn(|sum| cast(from_fn::<i8, 64, _>(|i| at(quad, sum, i) as i8)))))
    }

    /// The outputs for the two views of a cell.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, s: S, views: [S::Wide; 2]) -> [S::Vector; SUMS] {
        let mut inputs = [[0; CELL / 8]; 2];
        for (words, view) in inputs.iter_mut().zip(views) {
            let [low, high] = s.halves(s.wide_shift_right_i16::<COARSE_SHIFT>(view));
            *words = s.store(s.narrow_i16(low, high));
        }
        // A word is spread more cheaply from memory than from a register.
        let inputs = std::hint::black_box(&inputs);
        // Each view has sums of its own, so that the chains of additions overlap.
        let mut sums = [[s.wide_splat_i32(0); SUMS]; 2];
        for ((sums, words), rows) in sums.iter_mut().zip(inputs).zip(self.0.as_chunks::<{ CELL / 8 }>().0) {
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
}
