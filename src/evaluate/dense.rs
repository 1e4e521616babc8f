//! Fully connected 16-bit layers, with weights laid out for the vector kernels.

use std::array::from_fn;

use bytemuck::{Pod, cast};

use super::features::REGIONS;
use super::layout::HEAD_BITS;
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

impl<const PAIRS: usize> Dense<PAIRS, 1> {
    /// Adds each region's sixteen outputs to its place. Of two blocks of inputs, `first` says which comes first.
    #[inline(always)]
    pub fn add_to_regions<S: Simd, const N: usize>(
        &self,
        s: S,
        places: &mut [Lanes; REGIONS],
        inputs: &[[Block; N]; REGIONS],
        first: usize,
    ) {
        const { assert!(PAIRS == 16 * N) };
        if S::HAS_MANY_REGISTERS {
            self.add_to_some::<S, REGIONS, N>(s, places, inputs, first);
        } else {
            self.add_to_some::<S, 3, N>(s, places, inputs, first);
        }
    }

    #[inline(always)]
    fn add_to_some<S: Simd, const BATCH: usize, const N: usize>(
        &self,
        s: S,
        places: &mut [Lanes; REGIONS],
        inputs: &[[Block; N]; REGIONS],
        first: usize,
    ) {
        for (places, inputs) in
            places.as_chunks_mut::<BATCH>().0.iter_mut().zip(inputs.as_chunks::<BATCH>().0)
        {
            let mut sums = [self.start(s); BATCH];
            for (block, order) in (first..first + N).enumerate() {
                self.add(s, &mut sums, 32 * (order % N), from_fn(|region| &inputs[region][block].0));
            }
            for (place, [sum]) in places.iter_mut().zip(sums) {
                *place = s.store(s.saturating_add_i16(s.load(*place), narrow(s, sum)));
            }
        }
    }
}

impl<const PAIRS: usize> Dense<PAIRS, 2> {
    /// The 32 outputs, for all the inputs.
    #[inline(always)]
    pub fn apply<S: Simd, const N: usize>(&self, s: S, inputs: &[Block; N]) -> S::Wide {
        const { assert!(PAIRS == 16 * N) };
        // A pair is spread more cheaply from memory than from a register.
        let (inputs, mut total) = (std::hint::black_box(inputs), self.start(s));
        for (index, input) in inputs.iter().enumerate() {
            // Separate sums make short chains of additions, which overlap.
            let mut sums = [[s.wide_splat_i32(0); 2]];
            self.add(s, &mut sums, 32 * index, [&input.0]);
            total = [s.wide_add_i32(total[0], sums[0][0]), s.wide_add_i32(total[1], sums[0][1])];
        }
        s.load_wide([narrow(s, total[0]), narrow(s, total[1])])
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

#[inline(always)]
pub fn wide_relu<S: Simd>(s: S, values: S::Wide) -> S::Wide {
    s.wide_max_i16(values, s.wide_splat_i32(0))
}

/// One row of a tensor whose rows fill `N` vectors.
pub fn lanes<const N: usize>(tensor: &[i16], row: usize) -> [Lanes; N] {
    from_fn(|vector| Lanes(from_fn(|lane| tensor[16 * (N * row + vector) + lane])))
}

/// A whole tensor as an array that is too large for the stack.
pub fn boxed<T: Pod>(tensor: &[i16]) -> Box<T> {
    let mut array = bytemuck::zeroed_box::<T>();
    bytemuck::bytes_of_mut(&mut *array).copy_from_slice(bytemuck::cast_slice(tensor));
    array
}
