//! What the fit adjusts. A pattern's row is the sum of parts that it shares with similar patterns and
//! of a remainder of its own, so that a rare pattern learns from common ones.

use std::collections::HashMap;

use rand::Rng;

use super::adam::{Adam, Step};
use super::floats::add_scaled;
use super::model::Model;
use crate::evaluate::Weights;
use crate::evaluate::features::{PATTERN_REACH, PATTERNS, pair_index, side_count};
use crate::evaluate::layout::{self, CONTEXT, PATTERN, SHAPES, Tensor, VIEW};
use crate::game::Rule;
use crate::grid::Color;
use crate::scan::{Arm, Window};

const PARTS: usize = 3;
/// Weight decay: strong for what one pattern owns, which overfits first.
const OWN_DECAY: f32 = 2.0;
const SHARED_DECAY: f32 = 0.2;
const LAYER_DECAY: f32 = 0.01;

pub struct Parameters {
    rule: Rule,
    /// As in a weight file, but `PATTERN` holds only the remainders.
    flat: Adam,
    /// Patterns that were learned under another rule. The fit adds to them, so that its decay pulls back
    /// to what they know and not to zero, and a few games are enough.
    inherited: Vec<f32>,
    shared: Adam,
    shared_gradient: Vec<f32>,
    /// For each row of `PATTERN`, where its parts start in `shared`.
    parts: Vec<[usize; PARTS]>,
}

/// The parts of each row, and the length of a list that holds them all.
fn share_out() -> (Vec<[usize; PARTS]>, usize) {
    let arms: Vec<Arm> = Window::arms(PATTERN_REACH).collect();
    let up_to = |color: Color| move |arm: &Arm| arm.iter().take_while(|&&cell| cell != Some(color)).count();
    let (mut parts, mut starts) = (vec![[0; PARTS]; 2 * PATTERNS], HashMap::new());
    for (a, b) in (0..arms.len()).flat_map(|b| (0..=b).map(move |a| (a, b))) {
        let cut = |length: &dyn Fn(&Arm) -> usize| {
            let [a, b] =
                [&arms[a], &arms[b]].map(|arm| Window::arm_index(arm[..length(arm)].iter().copied()));
            pair_index(a, b)
        };
        for diagonal in 0..2 {
            let keys = [
                (0, diagonal, cut(&up_to(Color::White))), // the viewer's stones, up to a blocker
                (1, diagonal, cut(&up_to(Color::Black))), // the opponent's
                (2, diagonal, cut(&|arm| arm.len().min(3))), // the nearest cells
            ];
            parts[2 * pair_index(a, b) + diagonal] = keys.map(|key| {
                let next = starts.len() * VIEW;
                *starts.entry(key).or_insert(next)
            });
        }
    }
    (parts, starts.len() * VIEW)
}

impl Parameters {
    /// Starts from earlier weights, which may be of another rule, or else from noise.
    pub fn new(rule: Rule, start: Option<&Weights>, rng: &mut impl Rng) -> Self {
        let mut flat = vec![0.0; layout::length(side_count(rule))];
        for (tensor, side) in layout::tensors(side_count(rule)) {
            let spread = match tensor {
                PATTERN => 0.0,
                SHAPES | CONTEXT => 0.1,
                _ => (3.0 / tensor.rows as f32).sqrt(),
            };
            for (index, value) in flat[tensor.range(side)].iter_mut().enumerate() {
                let known =
                    start.map(|weights| f32::from(weights.tensor(tensor, side)[index]) / tensor.one as f32);
                *value = known.unwrap_or_else(|| rng.random_range(-spread..=spread));
            }
        }
        let mut inherited = Vec::new();
        if start.is_some_and(|weights| weights.rule() != rule) {
            inherited.extend(flat[PATTERN.range(0)].iter_mut().map(std::mem::take));
        }
        // Each part takes the mean of what its rows still hold.
        let (parts, length) = share_out();
        let (mut shared, mut members) = (vec![0.0; length], vec![0.0; length / VIEW]);
        parts.iter().flatten().for_each(|start| members[start / VIEW] += 1.0);
        for part in 0..PARTS {
            for (row, starts) in flat.chunks(VIEW).zip(&parts) {
                add_scaled(&mut shared[starts[part]..][..VIEW], 1.0 / members[starts[part] / VIEW], row);
            }
            for (row, starts) in flat.chunks_mut(VIEW).zip(&parts) {
                add_scaled(row, -1.0, &shared[starts[part]..][..VIEW]);
            }
        }
        Self {
            rule,
            flat: Adam::new(flat),
            inherited,
            shared: Adam::new(shared),
            shared_gradient: vec![0.0; length],
            parts,
        }
    }

    /// Fills a model with the weights rounded as a file rounds them, so the fit sees what the engine will.
    #[inline(always)]
    pub fn write(&self, model: &mut Model) {
        model.flat.copy_from_slice(&self.flat.values);
        add_scaled(&mut model.flat[..self.inherited.len()], 1.0, &self.inherited);
        for (row, starts) in model.flat.as_chunks_mut::<VIEW>().0.iter_mut().zip(&self.parts) {
            starts.iter().for_each(|&start| add_scaled(row, 1.0, &self.shared.values[start..][..VIEW]));
        }
        for (tensor, side) in layout::tensors(side_count(self.rule)) {
            let (one, limit) = (tensor.one as f32, f32::from(tensor.limit));
            for value in &mut model.flat[tensor.range(side)] {
                *value = (*value * one).round_ties_even().clamp(-limit, limit) * one.recip();
            }
        }
        model.unfold();
    }

    pub fn to_weights(&self) -> Weights {
        let mut model = Model::zeros(self.rule);
        self.write(&mut model);
        Weights::from_fn(self.rule, |tensor, index| (model.flat[index] * tensor.one as f32).round() as i16)
    }

    /// Takes one step against a gradient in the layout of a weight file.
    #[inline(always)]
    pub fn descend(&mut self, gradient: &[f32], step: Step) {
        let limit = |tensor: Tensor| f32::from(tensor.limit) / tensor.one as f32;
        self.shared_gradient.fill(0.0);
        for (row, starts) in gradient.as_chunks::<VIEW>().0.iter().zip(&self.parts) {
            starts.iter().for_each(|&start| add_scaled(&mut self.shared_gradient[start..][..VIEW], 1.0, row));
        }
        self.shared.step(step, 0, &self.shared_gradient, SHARED_DECAY, limit(PATTERN));
        for (tensor, side) in layout::tensors(side_count(self.rule)) {
            let (range, decay) =
                (tensor.range(side), if tensor == PATTERN { OWN_DECAY } else { LAYER_DECAY });
            self.flat.step(step, range.start, &gradient[range], decay, limit(tensor));
        }
    }
}
