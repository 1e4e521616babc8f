//! The tensors that `threats` adds to [those of `rays`](crate::evaluate::rays::layout). All serve the value.
//!
//! ```text
//! parts   = a cell's own part and its message, as in `rays`
//! heard   = relu(a row of THREAT_OWN * parts + a row of THREAT_RANKS
//!                + sum over the 32 cells on its rays of (a row of THREAT_GATES * their parts))
//! threat  = relu(heard + THREAT(heard))       for each cell where either side would make a three or more
//! pooled  = the sum of the threats, then their peak
//!
//! region += THREAT_REGION(sum of its threats)
//! trunk  += THREAT_TRUNK(pooled)
//! value  += TOP_VALUE . relu(TOP(trunk, sum of all cells, pooled))
//! ```
//!
//! A sum of cells says what each side can make. This says what each threat would lead to, which is most of what
//! decides a game, and it is needed on only about fifteen cells.

use crate::evaluate::features::RANK_PAIRS;
use crate::evaluate::layout::*;
use crate::evaluate::rays::layout::{GATES, HIDDEN, STEER, head};
use crate::evaluate::tensor::Tensor;

/// The width of a threat, which is that of a cell's two parts.
pub const PARTS: usize = 2 * HIDDEN;
pub const POOLED: usize = 2 * PARTS;
/// A part times a gate, less 15 bits, has the scale of the 16-bit layers.
const GATE_ONE: i32 = (HEAD_ONE << 15) / COARSE_SUM_ONE;

pub const THREAT_GATES: Tensor = STEER.then("threat gates", [GATES.rows, PARTS], GATE_ONE, i16::MAX);
pub const THREAT_OWN: Tensor = THREAT_GATES.then("threat own", [RANK_PAIRS, PARTS], GATE_ONE, i16::MAX);
pub const THREAT_RANKS: Tensor = head(THREAT_OWN, "threat ranks", [RANK_PAIRS, PARTS]);
pub const THREAT: Tensor = head(THREAT_RANKS, "threat", [PARTS + 1, PARTS]);
pub const THREAT_REGION: Tensor = head(THREAT, "threat region", [PARTS + 1, REGION.columns]);
pub const THREAT_TRUNK: Tensor = head(THREAT_REGION, "threat trunk", [POOLED + 1, TRUNK.columns]);
pub const TOP: Tensor = head(THREAT_TRUNK, "top", [TRUNK.columns + CELL + POOLED + 1, 32]);
pub const TOP_VALUE: Tensor = head(TOP, "top value", [TOP.columns, 1]);

pub const TENSORS: [Tensor; 8] =
    [THREAT_GATES, THREAT_OWN, THREAT_RANKS, THREAT, THREAT_REGION, THREAT_TRUNK, TOP, TOP_VALUE];
