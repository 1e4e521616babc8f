//! The policy of `rays`. [`layout`](super::layout) draws it.

use std::array::from_fn;

use arrayvec::ArrayVec;
use bytemuck::cast;

use super::cache::{Cache, Hidden, Parts, WIDTH};
use super::layout::*;
use crate::evaluate::accumulator::Accumulator;
use crate::evaluate::coarse::Coarse;
use crate::evaluate::dense::{Dense, lanes, narrow, relu};
use crate::evaluate::features::{self, Context, GATE_KINDS, PATTERN_REACH};
use crate::evaluate::layout::*;
use crate::evaluate::value::total;
use crate::evaluate::{POLICY_UNIT, Weights};
use crate::grid::{Bitboard, Direction, Point, Size};
use crate::platform::simd::{Lanes, Simd};
use crate::scan::{Plane, slot};
use crate::sort::Board;

pub struct Policy {
    moves: Coarse<{ 2 * WIDTH }>,
    fouls: [Parts; FOUL_MOVE.rows],
    gates: Box<[[Hidden; PATTERN_REACH]; GATE_KINDS]>,
    context: [Hidden; CONTEXT.rows],
    choice: Hidden,
    survey: Dense<{ CELL / 2 }, 2>,
    ranks: [[Lanes; 2]; SURVEY_RANKS.rows],
    steer: Dense<{ SURVEY.columns / 2 }, { 2 * WIDTH }>,
}

impl Policy {
    pub fn new(weights: &Weights, side: usize) -> Self {
        let tensor = |tensor| weights.tensor(tensor, side);
        let mut gates = bytemuck::zeroed_box::<[_; GATE_KINDS]>();
        bytemuck::cast_slice_mut(gates.as_mut_slice()).copy_from_slice(tensor(GATES));
        Self {
            moves: Coarse::new(tensor(MOVE)),
            fouls: from_fn(|row| from_fn(|part| lanes(tensor(FOUL_MOVE), 2 * row + part))),
            gates,
            context: from_fn(|row| lanes(tensor(CONTEXT), row)),
            choice: lanes(tensor(CHOICE), 0),
            survey: Dense::new(tensor(SURVEY)),
            ranks: from_fn(|row| lanes(tensor(SURVEY_RANKS), row)),
            steer: Dense::new(tensor(STEER)),
        }
    }

    /// Calls `each` with the policy of every point given.
    #[inline(always)]
    pub fn rate<S: Simd>(
        &self,
        board: &mut Board<S>,
        sums: &Accumulator,
        cache: &mut Cache,
        points: &Bitboard,
        mut each: impl FnMut(Point, i32),
    ) {
        let (s, us) = (board.simd(), board.to_move());
        let (sheet, mut replaced) = (&mut cache.0[us], ArrayVec::<_, { Size::MAX_CELLS }>::new());
        sheet.follow(s, us, sums, &self.moves);
        // A foul belongs to the position and not to the cell's version, so its part is added for this once.
        features::fouls(
            board,
            #[inline(always)]
            |point, row| {
                let mut parts = sheet.read().0[sums.version(point)];
                for (part, &foul) in parts.as_flattened_mut().iter_mut().zip(self.fouls[row].as_flattened()) {
                    *part = s.store(s.saturating_add_i16(s.load(*part), s.load(foul)));
                }
                replaced.push((point, sheet.replace(sums, point, parts)));
            },
        );

        let (board, (parts, messages)) = (&*board, sheet.read());
        let ([bias, choice], context) = (self.steering(board, sums), Context::new(board));
        for point in points.iter() {
            let (rows, mut rays) = (context.rows(board, point), [s.splat_i32(0); WIDTH]);
            // One call for each direction makes every offset a constant.
            self.listen(&mut rays, board, messages, point, Direction::Row);
            self.listen(&mut rays, board, messages, point, Direction::Column);
            self.listen(&mut rays, board, messages, point, Direction::Falling);
            self.listen(&mut rays, board, messages, point, Direction::Rising);
            let ([own, _], mut products) = (&parts[sums.version(point)], s.splat_i32(0));
            for lane in 0..WIDTH {
                let own = s.shift_right_i16::<{ shift(COARSE_SUM_ONE, HIDDEN_ONE) }>(s.load(own[lane]));
                let mut hidden = s.saturating_add_i16(own, bias[lane]);
                for row in rows {
                    hidden = s.saturating_add_i16(hidden, s.load(self.context[row][lane]));
                }
                let hidden = relu(s, s.saturating_add_i16(hidden, rays[lane]));
                products = s.add_i32(products, s.dot_i16(hidden, choice[lane]));
            }
            each(point, s.sum_i32(products) >> shift(HIDDEN_ONE * HEAD_ONE, POLICY_UNIT));
        }
        for &(point, plain) in &replaced {
            sheet.replace(sums, point, plain);
        }
    }

    /// What the whole board makes of the hidden layer's biases, and of its weights in the policy.
    #[inline(always)]
    fn steering<S: Simd>(&self, board: &Board<S>, sums: &Accumulator) -> [[S::Vector; WIDTH]; 2] {
        let s = board.simd();
        let totals: [Lanes; CELL / 16] = cast(total(s, board.to_move(), sums.regions()));
        let (mut sums, mut survey) = ([self.survey.start(s)], self.ranks[features::best_ranks(board)]);
        self.survey.add(s, &mut sums, 0, [&totals]);
        for (survey, sum) in survey.iter_mut().zip(sums[0]) {
            *survey = s.store(relu(s, s.saturating_add_i16(s.load(*survey), narrow(s, sum))));
        }
        let mut sums = [self.steer.start(s)];
        self.steer.add(s, &mut sums, 0, [&survey]);
        let [mut bias, mut choice] = [[s.splat_i32(0); WIDTH]; 2];
        for lane in 0..WIDTH {
            bias[lane] = s.shift_right_i16::<{ shift(HEAD_ONE, HIDDEN_ONE) }>(narrow(s, sums[0][lane]));
            choice[lane] = s.saturating_add_i16(s.load(self.choice[lane]), narrow(s, sums[0][WIDTH + lane]));
        }
        [bias, choice]
    }

    /// Adds the gated messages of the cells that a move sees along one line.
    #[inline(always)]
    fn listen<S: Simd>(
        &self,
        heard: &mut [S::Vector; WIDTH],
        board: &Board<S>,
        messages: &Plane<Hidden>,
        point: Point,
        direction: Direction,
    ) {
        let (s, gates) = (board.simd(), &self.gates[features::gate_kind(board, point, direction)]);
        for (index, gate) in gates.iter().enumerate() {
            let offset = (index as isize + 1) * direction.stride();
            let (back, forth) = (&messages[slot(point, -offset)], &messages[slot(point, offset)]);
            for lane in 0..WIDTH {
                let both = s.saturating_add_i16(s.load(back[lane]), s.load(forth[lane]));
                // A wrapping sum is the same in any order, and so under every symmetry.
                heard[lane] = s.add_i16(heard[lane], s.scale_i16(both, s.load(gate[lane])));
            }
        }
    }
}

/// The bits to drop to turn one scale into a coarser one.
const fn shift(from: i32, to: i32) -> i32 {
    (from / to).ilog2() as i32
}
