//! The policy of `rays`. [`layout`](super::layout) draws it.

use std::array::from_fn;

use bytemuck::cast;

use super::cache::Parts;
use super::layout::*;
use crate::evaluate::accumulator::Accumulator;
use crate::evaluate::dense::{Dense, boxed, lanes, narrow, relu};
use crate::evaluate::features::{self, Context, GATE_KINDS, PATTERN_REACH};
use crate::evaluate::layout::*;
use crate::evaluate::value::total;
use crate::evaluate::{POLICY_UNIT, Weights};
use crate::grid::{Bitboard, Direction, Point};
use crate::platform::simd::{Lanes, Simd};
use crate::scan::{Plane, slot};
use crate::sort::Board;

pub struct Policy {
    gates: Box<[[Lanes; PATTERN_REACH]; GATE_KINDS]>,
    context: [Lanes; CONTEXT.rows],
    choice: Lanes,
    survey: Dense<{ CELL / 2 }, 2>,
    ranks: [[Lanes; 2]; SURVEY_RANKS.rows],
    steer: Dense<{ SURVEY.columns / 2 }, 2>,
}

impl Policy {
    pub fn new(weights: &Weights, side: usize) -> Self {
        let tensor = |tensor| weights.tensor(tensor, side);
        Self {
            gates: boxed(tensor(GATES)),
            context: from_fn(|row| lanes::<1>(tensor(CONTEXT), row)[0]),
            choice: lanes::<1>(tensor(CHOICE), 0)[0],
            survey: Dense::new(tensor(SURVEY)),
            ranks: from_fn(|row| lanes(tensor(SURVEY_RANKS), row)),
            steer: Dense::new(tensor(STEER)),
        }
    }

    /// Calls `each` with the policy of every point given.
    #[inline(always)]
    pub fn rate<S: Simd>(
        &self,
        board: &Board<S>,
        sums: &Accumulator,
        parts: &Plane<Parts>,
        points: &Bitboard,
        mut each: impl FnMut(Point, i32),
    ) {
        let (s, [bias, choice], context) = (board.simd(), self.steering(board, sums), Context::new(board));
        for point in points.iter() {
            let mut rays = s.splat_i32(0);
            // One call for each direction makes every offset a constant.
            self.listen(&mut rays, board, parts, point, Direction::Row);
            self.listen(&mut rays, board, parts, point, Direction::Column);
            self.listen(&mut rays, board, parts, point, Direction::Falling);
            self.listen(&mut rays, board, parts, point, Direction::Rising);
            let own = s
                .shift_right_i16::<{ shift(COARSE_SUM_ONE, HIDDEN_ONE) }>(s.load(parts[slot(point, 0)].0[0]));
            let mut hidden = s.saturating_add_i16(own, bias);
            for row in context.rows(board, point) {
                hidden = s.saturating_add_i16(hidden, s.load(self.context[row]));
            }
            let hidden = relu(s, s.saturating_add_i16(hidden, rays));
            each(point, s.sum_i32(s.dot_i16(hidden, choice)) >> shift(HIDDEN_ONE * HEAD_ONE, POLICY_UNIT));
        }
    }

    /// What the whole board makes of the hidden layer's biases, and of its weights in the policy.
    #[inline(always)]
    fn steering<S: Simd>(&self, board: &Board<S>, sums: &Accumulator) -> [S::Vector; 2] {
        let s = board.simd();
        let totals: [Lanes; CELL / 16] = cast(total(s, board.to_move(), sums.regions()));
        let (mut sums, mut survey) = ([self.survey.start(s)], self.ranks[features::best_ranks(board)]);
        self.survey.add(s, &mut sums, 0, [&totals]);
        for (survey, sum) in survey.iter_mut().zip(sums[0]) {
            *survey = s.store(relu(s, s.saturating_add_i16(s.load(*survey), narrow(s, sum))));
        }
        let mut sums = [self.steer.start(s)];
        self.steer.add(s, &mut sums, 0, [&survey]);
        let [[bias, choice]] = sums;
        [
            s.shift_right_i16::<{ shift(HEAD_ONE, HIDDEN_ONE) }>(narrow(s, bias)),
            s.saturating_add_i16(s.load(self.choice), narrow(s, choice)),
        ]
    }

    /// Adds the gated messages of the cells that a move sees along one line.
    #[inline(always)]
    fn listen<S: Simd>(
        &self,
        heard: &mut S::Vector,
        board: &Board<S>,
        parts: &Plane<Parts>,
        point: Point,
        direction: Direction,
    ) {
        let (s, gates) = (board.simd(), &self.gates[features::gate_kind(board, point, direction)]);
        for (index, &gate) in gates.iter().enumerate() {
            let offset = (index as isize + 1) * direction.stride();
            let (back, forth) = (parts[slot(point, -offset)].0[1], parts[slot(point, offset)].0[1]);
            let both = s.saturating_add_i16(s.load(back), s.load(forth));
            // A wrapping sum is the same in any order, and so under every symmetry.
            *heard = s.add_i16(*heard, s.scale_i16(both, s.load(gate)));
        }
    }
}

/// The bits to drop to turn one scale into a coarser one.
const fn shift(from: i32, to: i32) -> i32 {
    (from / to).ilog2() as i32
}
