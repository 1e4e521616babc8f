//! The integer network, ready to run under one rule.

use super::Weights;
use super::architecture::Head;
use super::features::{self, Codebook};
use super::layout::*;
use crate::game::Rule;
use crate::grid::Color;
use crate::platform::simd::Block;

/// One colour's view of a line, a cell or a region.
pub type View = Block;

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
        let (patterns, shapes) =
            (weights.tensor(PATTERN, 0), [0, 1].map(|side| weights.tensor(SHAPES, side)));
        for (rows, line) in both_rows.iter_mut().zip(codebook.lines()).skip(usize::from(Codebook::BLANK) + 1)
        {
            let pattern = &patterns[usize::from(line.pattern) * 2 * VIEW..];
            let shapes = &shapes[usize::from(line.side)][usize::from(line.shapes) * 2 * VIEW..];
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

    /// What each line adds to its cell, in the order of [`Codebook::rows`].
    #[inline(always)]
    pub(super) fn rows(&self) -> &[View] {
        &self.rows
    }

    /// The head of the colour to move.
    #[inline(always)]
    pub(super) fn head(&self, us: Color) -> &Head {
        &self.heads[features::side(self.rule, us)]
    }
}
