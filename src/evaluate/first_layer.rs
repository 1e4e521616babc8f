//! The network's first layer: the vector that each line adds to its cell.

use super::Weights;
use super::features::Codebook;
use super::layout::*;
use crate::game::Rule;
use crate::platform::simd::Block;

/// One colour's view of a line, a cell or a region.
pub type View = Block;

/// A row for every line that can occur under one rule.
pub struct FirstLayer {
    pub codebook: &'static Codebook,
    /// In the order of [`Codebook::rows`].
    pub rows: Vec<View>,
}

impl FirstLayer {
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
        Self { codebook, rows }
    }
}
