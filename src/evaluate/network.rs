//! The integer network, ready to run under one rule. [`layout`](super::layout) draws it.

use std::array::from_fn;

use bytemuck::cast;

use super::dense::{Coarse, Dense, activate};
use super::features::{self, BLOCKS, Codebook, Context, Lines, REGIONS};
use super::layout::*;
use super::{POLICY_UNIT, Weights, score};
use crate::game::Rule;
use crate::grid::{Direction, Point};
use crate::simd::{Block, Lanes, Simd};
use crate::sort::Board;

/// One colour's view of a line, a cell or a region.
pub type View = Block;

/// Black's view and White's.
pub type Views = [View; 2];

/// The layers that depend on who is to move.
struct Head {
    region: Dense<{ CELL / 2 }, { REGION.columns / 16 }>,
    block: Dense<{ REGION.columns / 2 }, { BLOCK.columns / 16 }>,
    trunk: Dense<{ TRUNK.rows / 2 }, { TRUNK.columns / 16 }>,
    value: [Lanes; 2],
    value_bias: i32,
    moves: Coarse,
    context: [Lanes; CONTEXT.rows],
    choice: Lanes,
}

/// Weights, unfolded for the lines of one rule.
pub struct Network {
    rule: Rule,
    codebook: &'static Codebook,
    rows: Vec<View>,
    heads: Vec<Head>,
}

impl Network {
    /// Adds each line's pattern and shapes into one row, so that play needs one load for both.
    pub fn new(weights: &Weights, rule: Rule) -> Self {
        let codebook = Codebook::of(rule);
        let mut rows = vec![View::default(); 2 * codebook.lines().len()];
        let both_rows = bytemuck::cast_slice_mut::<_, [i16; 2 * VIEW]>(&mut rows);
        for (rows, line) in both_rows.iter_mut().zip(codebook.lines()).skip(usize::from(Codebook::BLANK) + 1)
        {
            let pattern = &weights.tensor(PATTERN, 0)[usize::from(line.pattern) * 2 * VIEW..];
            let shapes = &weights.tensor(SHAPES, line.side.into())[usize::from(line.shapes) * 2 * VIEW..];
            for ((sum, pattern), shapes) in rows.iter_mut().zip(pattern).zip(shapes) {
                *sum = shapes.wrapping_add(pattern * (SHAPES.one / PATTERN.one) as i16);
            }
        }
        let heads = (0..features::side_count(rule)).map(|side| Head::new(weights, side)).collect();
        Self { rule, codebook, rows, heads }
    }

    /// The rule for which it was unfolded.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    #[inline(always)]
    pub(super) fn codebook(&self) -> &'static Codebook {
        self.codebook
    }

    /// What a line adds to its cell in each view.
    #[inline(always)]
    pub(super) fn rows(&self, lines: Lines, direction: Direction) -> [&View; 2] {
        let [black, white] = Codebook::rows(lines, direction);
        [&self.rows[black], &self.rows[white]]
    }

    /// The score for the side to move.
    #[inline(always)]
    pub(super) fn value<S: Simd>(&self, board: &Board<S>, regions: &[Views; REGIONS]) -> i32 {
        let (s, us) = (board.simd(), board.to_move());
        let head = &self.heads[features::side(self.rule, us)];
        let zero = s.splat_i32(0);

        let mut local = [zero; REGIONS];
        for (local, [a, b, c]) in local.as_chunks_mut::<3>().0.iter_mut().zip(regions.as_chunks().0) {
            let mut sums = [head.region.start(s); 3];
            head.region.add(s, &mut sums, 0, [&a[us].0, &b[us].0, &c[us].0]);
            head.region.add(s, &mut sums, VIEW, [&a[!us].0, &b[!us].0, &c[!us].0]);
            for (local, [sum]) in local.iter_mut().zip(sums) {
                *local = activate(s, sum);
            }
        }

        let mut blocks = [[Lanes::default()]; 4];
        for (block, [a, b, c, d]) in blocks.iter_mut().zip(BLOCKS) {
            let halves = (s.saturating_add_i16(local[a], local[b]), s.saturating_add_i16(local[c], local[d]));
            *block = [s.store(s.saturating_add_i16(halves.0, halves.1))];
        }
        let mut pooled = [zero; 2];
        for [a, b] in blocks.as_chunks().0 {
            let mut sums = [head.block.start(s); 2];
            head.block.add(s, &mut sums, 0, [a, b]);
            for [low, high] in sums {
                pooled[0] = s.saturating_add_i16(pooled[0], activate(s, low));
                pooled[1] = s.saturating_add_i16(pooled[1], activate(s, high));
            }
        }
        let mut totals = [s.wide_splat_i32(0); 2];
        for region in regions {
            for (total, view) in totals.iter_mut().zip([region[us], region[!us]]) {
                let share = s.wide_shift_right_i16::<TOTAL_SHIFT>(s.load_wide(view));
                *total = s.wide_saturating_add_i16(*total, share);
            }
        }

        // Three separate sums make three short chains of additions, which overlap.
        let inputs: [Block; 3] = [s.store_wide(totals[0]), s.store_wide(totals[1]), cast(pooled)];
        let mut sums = [[head.trunk.start(s)], [[s.wide_splat_i32(0); 2]], [[s.wide_splat_i32(0); 2]]];
        for (index, (sums, input)) in sums.iter_mut().zip(&inputs).enumerate() {
            head.trunk.add(s, sums, index * VIEW, [&input.0]);
        }
        let [[[a, b]], [[c, d]], [[e, f]]] = sums;
        let low = s.dot_i16(activate(s, s.wide_add_i32(s.wide_add_i32(a, c), e)), s.load(head.value[0]));
        let high = s.dot_i16(activate(s, s.wide_add_i32(s.wide_add_i32(b, d), f)), s.load(head.value[1]));
        let odds = (s.sum_i32(s.add_i32(low, high)) >> HEAD_BITS) + head.value_bias;
        (odds * score::UNIT) >> HEAD_BITS
    }

    /// Calls `each` with the policy of every point given.
    #[inline(always)]
    pub(super) fn policy<'a, S: Simd>(
        &self,
        board: &Board<S>,
        cell_of: impl Fn(Point) -> &'a CoarseViews,
        points: impl Iterator<Item = Point>,
        mut each: impl FnMut(Point, i32),
    ) {
        let (s, us, context) = (board.simd(), board.to_move(), Context::new(board));
        let head = &self.heads[features::side(self.rule, us)];
        for point in points {
            let cell = cell_of(point);
            let mut hidden = head.moves.apply(s, [&cell[us], &cell[!us]]);
            for row in context.rows(board, point) {
                hidden = s.saturating_add_i16(hidden, s.load(head.context[row]));
            }
            let odds = s.sum_i32(s.dot_i16(s.max_i16(hidden, s.splat_i32(0)), s.load(head.choice)));
            each(point, odds >> (CONTEXT.one * CHOICE.one / POLICY_UNIT).ilog2());
        }
    }
}

/// A cell's two views as the bytes that the policy reads, four to a word.
pub type CoarseViews = [[i32; VIEW / 4]; 2];

/// A cell's vector, from the sums of its lines.
#[inline(always)]
pub fn clip<S: Simd>(s: S, [black, white]: &Views) -> [S::Wide; 2] {
    let (zero, most) = (s.wide_splat_i32(0), s.load_wide([CELL_MAX; VIEW]));
    let black = s.wide_min_i16(s.wide_max_i16(s.load_wide(*black), zero), most);
    [black, s.wide_min_i16(s.wide_max_i16(s.load_wide(*white), zero), most)]
}

/// Narrows a cell for the policy.
#[inline(always)]
pub fn coarse<S: Simd>(s: S, cell: [S::Wide; 2]) -> CoarseViews {
    let mut coarse = CoarseViews::default();
    for (coarse, view) in coarse.iter_mut().zip(cell) {
        let [low, high] = s.halves(s.wide_shift_right_i16::<MOVE_SHIFT>(view));
        *coarse = s.store(s.narrow_i16(low, high));
    }
    coarse
}

impl Head {
    fn new(weights: &Weights, side: usize) -> Self {
        let tensor = |tensor: Tensor| weights.tensor(tensor, side);
        let lanes = |values: &[i16], row: usize| Lanes(from_fn(|lane| values[16 * row + lane]));
        Self {
            region: Dense::new(tensor(REGION)),
            block: Dense::new(tensor(BLOCK)),
            trunk: Dense::new(tensor(TRUNK)),
            value: from_fn(|row| lanes(tensor(VALUE), row)),
            value_bias: tensor(VALUE)[TRUNK.columns].into(),
            moves: Coarse::new(tensor(MOVE)),
            context: from_fn(|row| lanes(tensor(CONTEXT), row)),
            choice: lanes(tensor(CHOICE), 0),
        }
    }
}
