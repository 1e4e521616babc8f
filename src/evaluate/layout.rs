//! The network's tensors, and where each lies in one flat list of weights.
//!
//! ```text
//! line   = PATTERN + SHAPES               for each direction, in each colour's view
//! cell   = clip(sum of its four lines)    the mover's view, then the opponent's
//! region = relu(REGION(sum of its cells))
//! block  = relu(BLOCK(sum of its four regions))
//! value  = VALUE(relu(TRUNK(sum of all cells, sum of the blocks)))
//! policy = CHOICE(relu(MOVE(cell) + three rows of CONTEXT))
//! ```

use std::ops::Range;

use super::features::{OFFSETS, PATTERNS};
use crate::scan::Shape;
use crate::sort::Rank;

/// Channels in one colour's view of a cell.
pub const VIEW: usize = 32;
/// Channels in both views.
pub const CELL: usize = 2 * VIEW;

/// A cell's channels hold `CELL_ONE` for 1.0 and stop at `CELL_MAX`, so a region of 64 fits 16 bits.
pub const CELL_ONE: i32 = 128;
pub const CELL_MAX: i16 = 511;
/// The value head holds `1 << HEAD_BITS` for 1.0, in weights and activations alike.
pub const HEAD_BITS: i32 = 10;
/// The sum of all cells is shifted down by this, to fit 16 bits.
pub const TOTAL_SHIFT: i32 = 2;
/// The policy reads a cell shifted down by this, to fit 7 bits.
pub const MOVE_SHIFT: i32 = 2;

/// A matrix of integers, stored row by row. A layer has a row for each input and then one of biases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tensor {
    start: usize,
    pub rows: usize,
    pub columns: usize,
    /// The integer that stands for 1.0.
    pub one: i32,
    /// The greatest magnitude allowed.
    pub limit: i16,
}

impl Tensor {
    const fn then(self, rows: usize, columns: usize, one: i32, limit: i16) -> Self {
        Self { start: self.start + self.rows * self.columns, rows, columns, one, limit }
    }

    /// The tensor's place in the list. All but [`PATTERN`] are repeated for each side.
    pub const fn range(self, side: usize) -> Range<usize> {
        let start = self.start + if self.start == 0 { 0 } else { side * (length(1) - SHAPES.start) };
        start..start + self.rows * self.columns
    }
}

const HEAD_ONE: i32 = 1 << HEAD_BITS;
const HEAD_LIMIT: i16 = 4 << HEAD_BITS;

/// Two rows for each pattern, straight and diagonal.
pub const PATTERN: Tensor =
    Tensor { start: 0, rows: 2 * PATTERNS, columns: VIEW, one: CELL_ONE / 2, limit: 127 };
/// Two rows for each pair of shapes.
pub const SHAPES: Tensor = PATTERN.then(2 * Shape::COUNT * Shape::COUNT, VIEW, CELL_ONE, 1024);
pub const REGION: Tensor = SHAPES.then(CELL + 1, 16, HEAD_ONE, HEAD_LIMIT);
pub const BLOCK: Tensor = REGION.then(REGION.columns + 1, 32, HEAD_ONE, HEAD_LIMIT);
pub const TRUNK: Tensor = BLOCK.then(CELL + BLOCK.columns + 1, 32, HEAD_ONE, HEAD_LIMIT);
pub const VALUE: Tensor = TRUNK.then(TRUNK.columns + 1, 1, HEAD_ONE, HEAD_LIMIT);
/// It has no biases: `CONTEXT` supplies them.
pub const MOVE: Tensor = VALUE.then(CELL, 16, 64, 127);
pub const CONTEXT: Tensor = MOVE.then(
    Rank::COUNT * Rank::COUNT + 2 * OFFSETS,
    MOVE.columns,
    MOVE.one * (CELL_ONE >> MOVE_SHIFT),
    8192,
);
/// It has no bias, which would change no move's odds.
pub const CHOICE: Tensor = CONTEXT.then(MOVE.columns, 1, HEAD_ONE, HEAD_LIMIT);

/// Each tensor with its side, in the order of the list.
pub fn tensors(sides: usize) -> impl Iterator<Item = (Tensor, usize)> {
    let of_side =
        |side| [SHAPES, REGION, BLOCK, TRUNK, VALUE, MOVE, CONTEXT, CHOICE].map(|tensor| (tensor, side));
    std::iter::once((PATTERN, 0)).chain((0..sides).flat_map(of_side))
}

/// The number of weights in a network with this many sides.
pub const fn length(sides: usize) -> usize {
    SHAPES.start + sides * (CHOICE.start + CHOICE.rows - SHAPES.start)
}
