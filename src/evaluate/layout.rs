//! The tensors with which every architecture starts: the lines, and the value that is made of them.
//!
//! ```text
//! line   = PATTERN + SHAPES               for each direction, in each colour's view
//! cell   = clip(sum of its four lines)    the mover's view, then the opponent's
//! region = relu(REGION(sum of its cells))
//! block  = relu(BLOCK(sum of its four regions))
//! trunk  = relu(TRUNK(sum of all cells, sum of the blocks))
//! value  = VALUE(trunk)
//! ```

use super::features::PATTERNS;
use super::tensor::Tensor;
use crate::scan::Shape;

/// Channels in one colour's view of a cell.
pub const VIEW: usize = 32;
/// Channels in both views.
pub const CELL: usize = 2 * VIEW;

/// A cell's channels hold `CELL_ONE` for 1.0 and stop at `CELL_MAX`, so a region of 64 fits 16 bits.
pub const CELL_ONE: i32 = 128;
pub const CELL_MAX: i16 = 511;
/// The 16-bit layers hold `HEAD_ONE` for 1.0, in weights and activations alike.
pub const HEAD_BITS: i32 = 10;
pub const HEAD_ONE: i32 = 1 << HEAD_BITS;
pub const HEAD_LIMIT: i16 = 4 << HEAD_BITS;
/// The sum of all cells is shifted down by this, to fit 16 bits.
pub const TOTAL_SHIFT: i32 = 2;
/// An 8-bit layer reads a cell shifted down by this, and holds `COARSE_ONE` for a weight of 1.0.
pub const COARSE_SHIFT: i32 = 2;
pub const COARSE_ONE: i32 = 64;
/// What stands for 1.0 in the outputs of an 8-bit layer.
pub const COARSE_SUM_ONE: i32 = COARSE_ONE * (CELL_ONE >> COARSE_SHIFT);

/// Two rows for each pattern, straight and diagonal. The sides share it.
pub const PATTERN: Tensor = Tensor::START.then("pattern", [2 * PATTERNS, VIEW], CELL_ONE / 2, 127);
/// Two rows for each pair of shapes.
pub const SHAPES: Tensor = PATTERN.then("shapes", [2 * Shape::COUNT * Shape::COUNT, VIEW], CELL_ONE, 1024);
pub const REGION: Tensor = SHAPES.then("region", [CELL + 1, 16], HEAD_ONE, HEAD_LIMIT);
pub const BLOCK: Tensor = REGION.then("block", [REGION.columns + 1, 32], HEAD_ONE, HEAD_LIMIT);
pub const TRUNK: Tensor = BLOCK.then("trunk", [CELL + BLOCK.columns + 1, 32], HEAD_ONE, HEAD_LIMIT);
pub const VALUE: Tensor = TRUNK.then("value", [TRUNK.columns + 1, 1], HEAD_ONE, HEAD_LIMIT);

/// Those that each side has for itself, in order.
pub const COMMON: [Tensor; 5] = [SHAPES, REGION, BLOCK, TRUNK, VALUE];
