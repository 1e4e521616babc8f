//! The network in floating point over one game: from the lines to the two heads, and back.

use super::floats::{add_scaled, relu};
use super::loss::Loss;
use super::model::Model;
use super::policy::Policy;
use super::reader::{Cell, Features};
use super::value::{Regions, Value, Views};
use crate::evaluate::features::Codebook;
use crate::evaluate::layout::*;

const CLIP: f32 = CELL_MAX as f32 / CELL_ONE as f32;
const REGION_SCALE: f32 = CELL_ONE as f32 / (1 << HEAD_BITS) as f32;

/// Room for the activations of a game.
#[derive(Default)]
pub struct Pass {
    cells: Vec<Views>,
    /// How the region sums change just before each question.
    changes: Vec<Regions>,
    /// The gradient of the region sums, added up over the questions before each one.
    totals: Vec<Regions>,
    policy: Policy,
}

impl Pass {
    /// Adds the game's loss, and its gradient if asked: see [`Policy::backward`] for the grain.
    /// `each` hears every question's value and policy.
    #[inline(always)]
    pub fn run(
        &mut self,
        model: &Model,
        features: &Features,
        loss: &mut Loss,
        mut learn: Option<(&mut Model, f32)>,
        mut each: impl FnMut(f32, &[f32]),
    ) {
        self.sum_lines(model, features);
        self.policy.reset(features.cells.len());
        let (mut sums, mut total): (Regions, Regions) = ([[0.0; _]; _], [[0.0; _]; _]);
        self.totals.clear();
        self.totals.push(total);
        for (asked, change) in features.questions.iter().zip(&self.changes) {
            add_scaled(sums.as_flattened_mut(), REGION_SCALE, change.as_flattened());
            let (value, choices) =
                (Value::forward(model, asked.us, &sums), &features.choices[asked.choices.clone()]);
            loss.add_policy(self.policy.forward(model, &self.cells, asked, choices));
            if let Some(target) = asked.target {
                loss.add_value(value.loss(target), target);
            }
            each(value.odds, &self.policy.odds);
            if let Some((gradient, grain)) = &mut learn {
                if let Some(target) = asked.target {
                    value.backward(model, target, gradient, &mut total);
                }
                self.policy.backward(model, asked, choices, *grain, gradient);
                self.totals.push(total);
            }
        }
        if let Some((gradient, _)) = learn {
            self.share_back(model, features, gradient);
        }
    }

    #[inline(always)]
    fn sum_lines(&mut self, model: &Model, features: &Features) {
        self.cells.clear();
        self.changes.clear();
        self.changes.resize(features.questions.len() + 1, [[0.0; _]; _]);
        for Cell { rows, region, life } in &features.cells {
            let mut sums = [0.0; CELL];
            for rows in rows {
                for (sum, &row) in sums.as_chunks_mut::<VIEW>().0.iter_mut().zip(rows) {
                    add_scaled(sum, 1.0, &model.rows[row as usize].0);
                }
            }
            let mut cell = relu(sums);
            cell.iter_mut().for_each(|value| *value = if *value < CLIP { *value } else { CLIP });
            add_scaled(&mut self.changes[life.start][*region], 1.0, &cell);
            add_scaled(&mut self.changes[life.end][*region], -1.0, &cell);
            self.cells.push(cell);
        }
    }

    /// Gives each cell's lines the gradient of all the questions that saw it.
    #[inline(always)]
    fn share_back(&self, model: &Model, features: &Features, gradient: &mut Model) {
        for (index, (Cell { rows, region, life }, cell)) in features.cells.iter().zip(&self.cells).enumerate()
        {
            let mut sums = [0.0; CELL];
            add_scaled(&mut sums, REGION_SCALE, &self.totals[life.end][*region]);
            add_scaled(&mut sums, -REGION_SCALE, &self.totals[life.start][*region]);
            self.policy.finish(model, index, cell, gradient, &mut sums);
            for (sum, &output) in sums.iter_mut().zip(cell) {
                // A product, since a choice compiles to a masked store, which is slow on AMD processors.
                *sum *= if (output > 0.0) & (output < CLIP) { 1.0 } else { 0.0 };
            }
            // The blank rows are fixed, and so common that adding to them would stall on itself.
            for rows in rows.iter().filter(|rows| rows[0] / 2 != u32::from(Codebook::BLANK)) {
                for (sum, &row) in sums.as_chunks::<VIEW>().0.iter().zip(rows) {
                    add_scaled(&mut gradient.rows[row as usize].0, 1.0, sum);
                }
            }
        }
    }
}
