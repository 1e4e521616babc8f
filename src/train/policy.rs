//! The policy head, forwards and backwards. [`layout`](crate::evaluate::layout) draws it.

use super::floats::{add_scaled, apply, dot, gated, relu};
use super::model::Model;
use super::reader::{Choice, Question};
use super::value::{Views, facing};
use crate::evaluate::layout::*;
use crate::grid::Color;

/// The weight of the policy's loss beside the value's. The two share the cell vectors.
pub const POLICY_SHARE: f32 = 0.12;
const HIDDEN: usize = MOVE.columns;

/// For each cell of a game and each colour to move, a hidden layer if one was needed.
type ByCell = Vec<[Option<[f32; HIDDEN]>; 2]>;

/// The activations for one game.
#[derive(Default)]
pub struct Policy {
    /// What a cell gives the hidden layer, and the gradient of that.
    parts: ByCell,
    gradients: ByCell,
    hidden: Vec<[f32; HIDDEN]>,
    /// The probability of each choice of the last question.
    pub odds: Vec<f32>,
}

impl Policy {
    /// Starts a game with this many cells.
    pub fn reset(&mut self, cells: usize) {
        for list in [&mut self.parts, &mut self.gradients] {
            list.clear();
            list.resize(cells, [None; 2]);
        }
    }

    /// The loss, and whether the first choice is the searched move.
    #[inline(always)]
    pub fn forward(
        &mut self,
        model: &Model,
        cells: &[Views],
        asked: &Question,
        choices: &[Choice],
    ) -> (f32, bool) {
        let (us, mut top, mut searched) = (asked.us, f32::MIN, 0.0);
        let context = model.tensor(CONTEXT, us).as_chunks::<HIDDEN>().0;
        self.hidden.clear();
        self.odds.clear();
        for choice in choices {
            let part = &mut self.parts[choice.cell][us];
            let mut hidden = match *part {
                Some(known) => known,
                None => *part.insert(apply(model.tensor(MOVE, us), &facing(us, &cells[choice.cell]))),
            };
            for row in choice.context {
                add_scaled(&mut hidden, 1.0, &context[row]);
            }
            let hidden = relu(hidden);
            let odds = dot(&hidden, model.tensor(CHOICE, us));
            (top, searched) = (top.max(odds), if choice.point == asked.best { odds } else { searched });
            self.hidden.push(hidden);
            self.odds.push(odds);
        }
        self.odds.iter_mut().for_each(|odds| *odds = (*odds - top).max(-30.0).exp());
        let total: f32 = self.odds.iter().sum();
        self.odds.iter_mut().for_each(|odds| *odds /= total);
        (total.ln() + top - searched, searched == top)
    }

    /// Takes the last question's gradient as far as the cells' parts. Choices less likely than `grain` are
    /// pooled, and one of them takes the gradient of all: most of the work for moves that hardly matter is saved.
    #[inline(always)]
    pub fn backward(
        &mut self,
        model: &Model,
        asked: &Question,
        choices: &[Choice],
        grain: f32,
        gradient: &mut Model,
    ) {
        let (us, mut pooled) = (asked.us, grain / 2.0);
        for ((choice, hidden), &odds) in choices.iter().zip(&self.hidden).zip(&self.odds) {
            let mut error = odds - f32::from(choice.point == asked.best);
            if error.abs() < grain {
                pooled += error;
                if pooled < grain {
                    continue;
                }
                (error, pooled) = (grain, pooled - grain);
            }
            let hidden = gated(&model.back((CHOICE, us), hidden, &[POLICY_SHARE * error], gradient), hidden);
            let context = gradient.tensor_mut(CONTEXT, us).as_chunks_mut::<HIDDEN>().0;
            for row in choice.context {
                add_scaled(&mut context[row], 1.0, &hidden);
            }
            add_scaled(self.gradients[choice.cell][us].get_or_insert([0.0; _]), 1.0, &hidden);
        }
    }

    /// Once every question has been taken back: adds the gradient of one cell to `sum`.
    #[inline(always)]
    pub fn finish(&self, model: &Model, index: usize, cell: &Views, gradient: &mut Model, sum: &mut Views) {
        for us in Color::BOTH {
            if let Some(part) = &self.gradients[index][us] {
                add_scaled(sum, 1.0, &facing(us, &model.back((MOVE, us), &facing(us, cell), part, gradient)));
            }
        }
    }
}
