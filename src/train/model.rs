//! The network's weights in floating point, or a gradient in the same shape.

use super::floats::add_scaled;
use crate::evaluate::features::{Codebook, side, side_count};
use crate::evaluate::layout::*;
use crate::game::Rule;
use crate::grid::Color;

/// Aligned, so that it takes two cache lines and not three.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub [f32; VIEW]);

#[derive(Clone)]
pub struct Model {
    /// As in a weight file.
    pub flat: Vec<f32>,
    /// As in the codebook: a line's pattern and shapes together.
    pub rows: Vec<Row>,
    /// As `flat`, but with a row for each output of a layer, which is the order that a gradient wants.
    turned: Vec<f32>,
    rule: Rule,
}

impl Model {
    pub fn zeros(rule: Rule) -> Self {
        let rows = vec![Row::default(); 2 * Codebook::of(rule).lines().len()];
        let flat = vec![0.0; length(side_count(rule))];
        Self { turned: flat.clone(), flat, rows, rule }
    }

    /// The tensor that a colour to move uses.
    #[inline(always)]
    pub fn tensor(&self, tensor: Tensor, us: Color) -> &[f32] {
        &self.flat[tensor.range(side(self.rule, us))]
    }

    #[inline(always)]
    pub fn tensor_mut(&mut self, tensor: Tensor, us: Color) -> &mut [f32] {
        &mut self.flat[tensor.range(side(self.rule, us))]
    }

    /// Each row but the blank ones, with where its pattern and its shapes start in `flat`.
    #[inline(always)]
    fn sources(rule: Rule) -> impl Iterator<Item = (usize, [usize; 2])> {
        let lines = Codebook::of(rule).lines();
        (2 * (usize::from(Codebook::BLANK) + 1)..2 * lines.len()).map(move |row| {
            let (line, diagonal) = (lines[row / 2], row % 2);
            let shapes =
                SHAPES.range(line.side.into()).start + (2 * usize::from(line.shapes) + diagonal) * VIEW;
            (row, [(2 * usize::from(line.pattern) + diagonal) * VIEW, shapes])
        })
    }

    /// For weights: derives all else from `flat`.
    #[inline(always)]
    pub fn unfold(&mut self) {
        for (row, [pattern, shapes]) in Self::sources(self.rule) {
            self.rows[row].0.copy_from_slice(&self.flat[pattern..][..VIEW]);
            add_scaled(&mut self.rows[row].0, 1.0, &self.flat[shapes..][..VIEW]);
        }
        let is_layer = |(tensor, _): &(Tensor, usize)| ![PATTERN, SHAPES, CONTEXT].contains(tensor);
        for (layer, side) in tensors(side_count(self.rule)).filter(is_layer) {
            let turned = &mut self.turned[layer.range(side)];
            for (index, &weight) in self.flat[layer.range(side)].iter().enumerate() {
                turned[index % layer.columns * layer.rows + index / layer.columns] = weight;
            }
        }
    }

    /// For a gradient: moves that of the rows into `flat`.
    #[inline(always)]
    pub fn fold(&mut self) {
        for (row, starts) in Self::sources(self.rule) {
            let gradient = std::mem::take(&mut self.rows[row].0);
            starts.into_iter().for_each(|start| add_scaled(&mut self.flat[start..][..VIEW], 1.0, &gradient));
        }
    }

    /// Given the gradient of a layer's outputs, adds that of its weights and returns that of its inputs.
    #[inline(always)]
    pub fn back<const IN: usize, const OUT: usize>(
        &self,
        (layer, us): (Tensor, Color),
        inputs: &[f32; IN],
        outputs: &[f32; OUT],
        gradient: &mut Self,
    ) -> [f32; IN] {
        let rows = gradient.tensor_mut(layer, us).as_chunks_mut::<OUT>().0;
        for (row, &input) in rows.iter_mut().zip(inputs) {
            add_scaled(row, input, outputs);
        }
        if let Some(biases) = rows.get_mut(IN) {
            add_scaled(biases, 1.0, outputs);
        }
        let mut result = [0.0; IN];
        let turned = &self.turned[layer.range(side(self.rule, us))];
        for (weights, &output) in turned.chunks_exact(layer.rows).zip(outputs) {
            add_scaled(&mut result, output, &weights[..IN]);
        }
        result
    }
}
