//! The seam between the designs of network. Nothing else asks which one is in use.
//!
//! A design is a list of tensors and a head. All stand on the cells and regions of [`layout`](super::layout).

use std::ops::Range;

use super::accumulator::Accumulator;
use super::layout::{COMMON, PATTERN};
use super::tensor::Tensor;
use super::{Weights, cell, rays};
use crate::grid::{Bitboard, Point};
use crate::platform::simd::Simd;
use crate::sort::Board;

/// A design of network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    /// A move's policy comes from its own cell.
    Cell,
    /// A move's policy also hears the cells on its eight rays, and the whole board.
    Rays,
}

impl Architecture {
    /// Every design, oldest first.
    pub const ALL: [Self; 2] = [Self::Cell, Self::Rays];

    /// Its name in a weight file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cell => "cell",
            Self::Rays => "rays",
        }
    }

    /// The tensors that follow the common ones.
    const fn own(self) -> &'static [Tensor] {
        match self {
            Self::Cell => &cell::TENSORS,
            Self::Rays => &rays::layout::TENSORS,
        }
    }

    /// Each tensor with its side, in the order of the list.
    pub fn tensors(self, sides: usize) -> impl Iterator<Item = (Tensor, usize)> {
        let of_side = move |side| COMMON.iter().chain(self.own()).map(move |&tensor| (tensor, side));
        std::iter::once((PATTERN, 0)).chain((0..sides).flat_map(of_side))
    }

    /// The number of weights with this many sides.
    pub const fn length(self, sides: usize) -> usize {
        let (shared, own) = (PATTERN.range().end, self.own());
        shared + sides * (own[own.len() - 1].range().end - shared)
    }

    /// A tensor's place in the list.
    pub fn range(self, tensor: Tensor, side: usize) -> Range<usize> {
        let shift = if tensor == PATTERN { 0 } else { self.length(side) - self.length(0) };
        tensor.range().start + shift..tensor.range().end + shift
    }
}

/// The layers that depend on who is to move.
pub enum Head {
    Cell(Box<cell::Head>),
    Rays(Box<rays::Head>),
}

/// What a thread's heads have worked out for each version of a cell.
pub type Cache = rays::Cache;

impl Head {
    pub fn new(weights: &Weights, side: usize) -> Self {
        match weights.architecture() {
            Architecture::Cell => Self::Cell(Box::new(cell::Head::new(weights, side))),
            Architecture::Rays => Self::Rays(Box::new(rays::Head::new(weights, side))),
        }
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn value<S: Simd>(&self, board: &mut Board<S>, sums: &Accumulator) -> i32 {
        match self {
            Self::Cell(head) => head.value(board, sums),
            Self::Rays(head) => head.value(board, sums),
        }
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
        match self {
            Self::Cell(head) => head.policy(board, sums, points, each),
            Self::Rays(head) => head.policy.rate(board, sums, cache, points, each),
        }
    }
}
