//! The tensors that `rays` adds to the [common ones](crate::evaluate::layout).
//!
//! ```text
//! region      += a row of FOUL_REGION for each foul in it
//! trunk       += a row of RANKS + a row of PHASE;  VALUE += a row of PHASE_VALUE
//!
//! own, message = MOVE(cell) + a row of FOUL_MOVE
//! rays         = sum over the 32 cells on a move's rays of (a row of GATES * the cell's message)
//! bias, choice = STEER(relu(SURVEY(sum of all cells) + a row of SURVEY_RANKS))
//! policy       = (CHOICE + choice) . relu(own + rays + bias + three rows of CONTEXT)
//! ```
//!
//! A gate is chosen by the shapes that the move makes on that line and by the distance. So a move that makes a
//! three can ask what its follow-ups would also make, and one that makes nothing can ignore them.

use crate::evaluate::features::{Context, FOULS, GATE_KINDS, PATTERN_REACH, PHASES, RANK_PAIRS};
use crate::evaluate::layout::*;
use crate::evaluate::tensor::Tensor;

/// The width of a move's hidden layer, and of a message.
pub const HIDDEN: usize = 16;
/// What stands for 1.0 in a move's hidden layer.
pub const HIDDEN_ONE: i32 = 512;
/// A message times a gate, less 15 bits, has the hidden layer's scale.
const GATE_ONE: i32 = (HIDDEN_ONE << 15) / COARSE_SUM_ONE;

/// A tensor of the 16-bit layers.
pub const fn head(after: Tensor, name: &'static str, shape: [usize; 2]) -> Tensor {
    after.then(name, shape, HEAD_ONE, HEAD_LIMIT)
}

pub const RANKS: Tensor = head(VALUE, "ranks", [RANK_PAIRS, TRUNK.columns]);
pub const PHASE: Tensor = head(RANKS, "phase", [PHASES, TRUNK.columns]);
pub const PHASE_VALUE: Tensor = head(PHASE, "phase value", [PHASES, TRUNK.columns]);
pub const FOUL_REGION: Tensor = head(PHASE_VALUE, "foul region", [FOULS, REGION.columns]);

/// It has no biases, so that a stone, the edge and open space all send nothing.
pub const MOVE: Tensor = FOUL_REGION.then("move", [CELL, 2 * HIDDEN], COARSE_ONE, 127);
pub const FOUL_MOVE: Tensor = MOVE.then("foul move", [FOULS, 2 * HIDDEN], COARSE_SUM_ONE, 8192);
pub const GATES: Tensor = FOUL_MOVE.then("gates", [GATE_KINDS * PATTERN_REACH, HIDDEN], GATE_ONE, i16::MAX);
pub const CONTEXT: Tensor = GATES.then("context", [Context::ROWS, HIDDEN], HIDDEN_ONE, 4096);
pub const CHOICE: Tensor = head(CONTEXT, "choice", [1, HIDDEN]);
pub const SURVEY: Tensor = head(CHOICE, "survey", [CELL + 1, 32]);
pub const SURVEY_RANKS: Tensor = head(SURVEY, "survey ranks", [RANK_PAIRS, SURVEY.columns]);
pub const STEER: Tensor = head(SURVEY_RANKS, "steer", [SURVEY.columns + 1, 2 * HIDDEN]);

pub const TENSORS: [Tensor; 12] = [
    RANKS,
    PHASE,
    PHASE_VALUE,
    FOUL_REGION,
    MOVE,
    FOUL_MOVE,
    GATES,
    CONTEXT,
    CHOICE,
    SURVEY,
    SURVEY_RANKS,
    STEER,
];
