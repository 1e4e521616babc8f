//! The architecture `cell`, which weight files of version 1 hold. It plays, and a fit can start from it.
//!
//! ```text
//! policy = CHOICE(relu(MOVE(cell) + three rows of CONTEXT))
//! ```

use std::array::from_fn;
use std::hint::black_box;

use super::accumulator::Accumulator;
use super::coarse::{self, Coarse};
use super::dense::{lanes, relu};
use super::features::Context;
use super::layout::*;
use super::tensor::Tensor;
use super::value::{Offsets, Value};
use super::{POLICY_UNIT, Weights};
use crate::grid::{Bitboard, Point};
use crate::platform::simd::{Lanes, Simd};
use crate::sort::Board;

/// It has no biases: `CONTEXT` supplies them.
const MOVE: Tensor = VALUE.then("move", [CELL, 16], COARSE_ONE, 127);
const CONTEXT: Tensor = MOVE.then("context", [Context::ROWS, MOVE.columns], COARSE_SUM_ONE, 8192);
/// It has no bias, which would change no move's odds.
const CHOICE: Tensor = CONTEXT.then("choice", [1, MOVE.columns], HEAD_ONE, HEAD_LIMIT);
pub const TENSORS: [Tensor; 3] = [MOVE, CONTEXT, CHOICE];

pub struct Head {
    value: Value,
    moves: Coarse<1>,
    context: [[Lanes; 1]; CONTEXT.rows],
    choice: [Lanes; 1],
}

impl Head {
    pub fn new(weights: &Weights, side: usize) -> Self {
        let tensor = |tensor| weights.tensor(tensor, side);
        Self {
            value: Value::new(weights, side),
            moves: Coarse::new(tensor(MOVE)),
            context: from_fn(|row| lanes(tensor(CONTEXT), row)),
            choice: lanes(tensor(CHOICE), 0),
        }
    }

    #[inline(always)]
    pub fn value<S: Simd>(&self, board: &Board<S>, sums: &Accumulator) -> i32 {
        self.value.score(board.simd(), board.to_move(), sums.regions(), &Offsets::default())
    }

    #[inline(always)]
    pub fn policy<S: Simd>(
        &self,
        board: &Board<S>,
        sums: &Accumulator,
        points: &Bitboard,
        mut each: impl FnMut(Point, i32),
    ) {
        let (s, us, context) = (board.simd(), board.to_move(), Context::new(board));
        for point in points.iter() {
            let cell = &sums.versions().0[sums.version(point)];
            // A word is spread more cheaply from memory than from a register.
            let mut hidden = s.load(self.moves.apply(s, black_box(&[coarse::inputs(s, us, cell)]))[0][0]);
            for row in context.rows(board, point) {
                hidden = s.saturating_add_i16(hidden, s.load(self.context[row]));
            }
            let odds = s.sum_i32(s.dot_i16(relu(s, hidden), s.load(self.choice)));
            each(point, odds >> (CONTEXT.one * CHOICE.one / POLICY_UNIT).ilog2());
        }
    }
}
