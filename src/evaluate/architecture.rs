//! The seam between the designs of network. Nothing else asks which one is in use.
//!
//! A design is a list of tensors and a head. All stand on the cells and regions of [`layout`](super::layout).

use std::ops::Range;

use super::accumulator::Accumulator;
use super::layout::{COMMON, PATTERN};
use super::tensor::Tensor;
use super::{Weights, cell, rays, threats};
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
    /// Its policy is that of `Rays`. Its value also hears the rays of each cell that would make a threat.
    Threats,
}

impl Architecture {
    /// Every design, oldest first.
    pub const ALL: [Self; 3] = [Self::Cell, Self::Rays, Self::Threats];

    /// Its name in a weight file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cell => "cell",
            Self::Rays => "rays",
            Self::Threats => "threats",
        }
    }

    /// The lists of the tensors that each side has.
    const fn lists(self) -> &'static [&'static [Tensor]] {
        match self {
            Self::Cell => &[&COMMON, &cell::TENSORS],
            Self::Rays => &[&COMMON, &rays::layout::TENSORS],
            Self::Threats => &[&COMMON, &rays::layout::TENSORS, &threats::layout::TENSORS],
        }
    }

    /// Each tensor with its side, in the order of the list.
    pub fn tensors(self, sides: usize) -> impl Iterator<Item = (Tensor, usize)> {
        let of_side = move |side| self.lists().iter().copied().flatten().map(move |&tensor| (tensor, side));
        std::iter::once((PATTERN, 0)).chain((0..sides).flat_map(of_side))
    }

    /// The number of weights with this many sides.
    pub const fn length(self, sides: usize) -> usize {
        let (shared, last) = (PATTERN.range().end, self.lists()[self.lists().len() - 1]);
        shared + sides * (last[last.len() - 1].range().end - shared)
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
    Threats(Box<threats::Head>),
}

/// What a thread's heads have worked out for each version of a cell.
pub type Cache = rays::Cache;

impl Head {
    pub fn new(weights: &Weights, side: usize) -> Self {
        match weights.architecture() {
            Architecture::Cell => Self::Cell(Box::new(cell::Head::new(weights, side))),
            Architecture::Rays => Self::Rays(Box::new(rays::Head::new(weights, side))),
            Architecture::Threats => Self::Threats(Box::new(threats::Head::new(weights, side))),
        }
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn value<S: Simd>(&self, board: &mut Board<S>, sums: &Accumulator, cache: &mut Cache) -> i32 {
        match self {
            Self::Cell(head) => head.value(board, sums),
            Self::Rays(head) => head.value(board, sums),
            Self::Threats(head) => head.value(board, sums, cache),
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
        let head = match self {
            Self::Cell(head) => return head.policy(board, sums, points, each),
            Self::Rays(head) => head,
            Self::Threats(head) => &head.rays,
        };
        head.policy(board, sums, cache, points, each);
    }
}
