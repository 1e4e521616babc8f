//! Fully connected layers, with weights laid out for the vector kernels.

use std::array::from_fn;

use bytemuck::cast;

use super::layout::{CELL, HEAD_BITS};
use crate::simd::{Lanes, Simd};

/// The output that a 32-bit lane of a sum holds. Two sums narrow into sixteen outputs in order.
const fn output_of(sum: usize, lane: usize) -> usize {
    sum / 2 * 16 + lane / 4 * 8 + sum % 2 * 4 + lane % 4
}

/// A 16-bit layer with `2 * PAIRS` inputs and `8 * SUMS` outputs.
pub struct Dense<const PAIRS: usize, const SUMS: usize> {
    weights: [[Lanes; SUMS]; PAIRS],
    biases: [Lanes; SUMS],
}

impl<const PAIRS: usize, const SUMS: usize> Dense<PAIRS, SUMS> {
    pub fn new(tensor: &[i16]) -> Self {
        let at = |input: usize, sum: usize, lane: usize| tensor[input * 8 * SUMS + output_of(sum, lane)];
        Self {
            weights: from_fn(|pair| from_fn(|sum| Lanes(from_fn(|i| at(2 * pair + i % 2, sum, i / 2))))),
            biases: from_fn(|sum| {
                cast(from_fn::<i32, 8, _>(|lane| i32::from(at(2 * PAIRS, sum, lane)) << HEAD_BITS))
            }),
        }
    }

    /// The sums before any input is added.
    #[inline(always)]
    pub fn start<S: Simd>(&self, s: S) -> [S::Vector; SUMS] {
        let mut sums = [s.splat_i32(0); SUMS];
        for (sum, &biases) in sums.iter_mut().zip(&self.biases) {
            *sum = s.load(biases);
        }
        sums
    }

    /// Adds the inputs from number `first` on. A batch of them shares each load of the weights.
    #[inline(always)]
    pub fn add<S: Simd, const BATCH: usize, const N: usize>(
        &self,
        s: S,
        sums: &mut [[S::Vector; SUMS]; BATCH],
        first: usize,
        inputs: [&[Lanes; N]; BATCH],
    ) {
        for (pair, weights) in self.weights[first / 2..][..8 * N].iter().enumerate() {
            for (sums, input) in sums.iter_mut().zip(inputs) {
                let pair = s.splat_i32(bytemuck::cast_slice(input)[pair]);
                for (sum, &weights) in sums.iter_mut().zip(weights) {
                    *sum = s.add_i32(*sum, s.dot_i16(pair, s.load(weights)));
                }
            }
        }
    }
}

/// Sixteen outputs from two sums, scaled back and cut off at zero.
#[inline(always)]
pub fn activate<S: Simd>(s: S, a: S::Vector, b: S::Vector) -> S::Vector {
    let narrow = s.narrow_i32(s.shift_right_i32::<HEAD_BITS>(a), s.shift_right_i32::<HEAD_BITS>(b));
    s.max_i16(narrow, s.splat_i32(0))
}

/// An 8-bit layer from a cell to sixteen outputs. It runs for every move, and precision matters little.
pub struct Coarse([[Lanes; 2]; CELL / 4]);

impl Coarse {
    pub fn new(tensor: &[i16]) -> Self {
        // Narrowing two vectors to bytes swaps the middle two of their four quarters.
        let input_of = |byte: usize| byte / 32 * 32 + [0, 16, 8, 24][byte % 32 / 8] + byte % 8;
        let at = |quad: usize, sum: usize, i: usize| {
            tensor[input_of(4 * quad + i % 4) * 16 + output_of(sum, i / 4)]
        };
        Self(from_fn(|quad| from_fn(|sum| cast(from_fn::<i8, 32, _>(|i| at(quad, sum, i) as i8)))))
    }

    /// The outputs for inputs that came from [`Simd::narrow_i16`], four to a word.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, s: S, inputs: [&[i32; CELL / 8]; 2]) -> S::Vector {
        // Each view has sums of its own, so that the two chains of additions overlap.
        let mut sums = [[s.splat_i32(0); 2]; 2];
        for ((sums, words), rows) in sums.iter_mut().zip(inputs).zip(self.0.as_chunks::<{ CELL / 8 }>().0) {
            for (&word, row) in words.iter().zip(rows) {
                let quad = s.splat_i32(word);
                for (sum, &weights) in sums.iter_mut().zip(row) {
                    *sum = s.saturating_add_i16(*sum, s.dot_u8_i8(quad, s.load(weights)));
                }
            }
        }
        s.pair_sums_i16(
            s.saturating_add_i16(sums[0][0], sums[1][0]),
            s.saturating_add_i16(sums[0][1], sums[1][1]),
        )
    }
}
