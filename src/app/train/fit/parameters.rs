//! What the fit adjusts.
//!
//! The large tables have rows that are seldom met. The fit leaves what they start with as it is, and adds
//! to each row parts that it shares with similar rows and a remainder of its own. So a rare row learns from
//! common ones, and weight decay pulls back to what earlier games taught and not to zero.

use std::collections::HashMap;

use rand::Rng;

use super::adam::{Adam, Step};
use super::floats::add_scaled;
use super::model::ARCHITECTURE;
use crate::evaluate::Weights;
use crate::evaluate::features::{PATTERN_REACH, pair_index, side_count};
use crate::evaluate::layout::*;
use crate::evaluate::rays::layout::*;
use crate::evaluate::tensor::Tensor;
use crate::evaluate::threats::layout::{THREAT_GATES, THREAT_OWN, TOP};
use crate::game::Rule;
use crate::grid::Color;
use crate::scan::{Arm, Shape, Window};

const PARTS: usize = 3;
/// Weight decay: strong for what one pattern owns, which overfits first.
const PATTERN_DECAY: f32 = 1.0;
const TABLE_DECAY: f32 = 0.2;
const LAYER_DECAY: f32 = 0.01;
/// The factor on the learning rate of the tensors of `rays`, where the start lacks them.
/// Trained ones go without: at this pace their policy gets worse, and a long fit can diverge.
const NEW_HEAD_PACE: f32 = 6.0;

/// One tensor of one side.
struct Group {
    tensor: Tensor,
    side: usize,
    /// The factor on its learning rate.
    pace: f32,
    own: Adam,
    table: Option<Factorisation>,
}

/// The rest of a tensor whose rows share parts.
struct Factorisation {
    start: Vec<f32>,
    shared: Adam,
    gradient: Vec<f32>,
    /// For each row, where its parts start in `shared`.
    parts: Vec<[usize; PARTS]>,
}

pub struct Parameters {
    rule: Rule,
    groups: Vec<Group>,
}

impl Parameters {
    /// Starts from earlier weights, which may be of another rule or architecture, or else from noise.
    pub fn new(rule: Rule, start: Option<&Weights>, rng: &mut impl Rng) -> Self {
        let group = |(tensor, side): (Tensor, usize)| {
            let mut values = untrained(tensor, rng);
            let is_trained = start.is_some_and(|weights| inherit(&mut values, tensor, side, weights));
            let pace = if !is_trained && TENSORS.contains(&tensor) { NEW_HEAD_PACE } else { 1.0 };
            let table = match tensor {
                PATTERN => Some(Factorisation::new(&mut values, pattern_kinds())),
                GATES | THREAT_GATES => Some(Factorisation::new(&mut values, gate_kinds())),
                _ => None,
            };
            Group { tensor, side, pace, own: Adam::new(values), table }
        };
        Self { rule, groups: ARCHITECTURE.tensors(side_count(rule)).map(group).collect() }
    }

    pub fn len(&self) -> usize {
        ARCHITECTURE.length(side_count(self.rule))
    }

    pub fn floats(&self) -> Vec<f32> {
        let mut weights = vec![0.0; self.len()];
        self.write(&mut weights);
        weights
    }

    /// Writes the weights rounded as a file rounds them, so the fit sees what the engine will.
    #[inline(always)]
    pub fn write(&self, weights: &mut [f32]) {
        for Group { tensor, side, own, table, .. } in &self.groups {
            let values = &mut weights[ARCHITECTURE.range(*tensor, *side)];
            values.copy_from_slice(&own.values);
            if let Some(Factorisation { start, shared, parts, .. }) = table {
                add_scaled(values, 1.0, start);
                for (row, parts) in values.chunks_exact_mut(tensor.columns).zip(parts) {
                    for &part in parts {
                        add_scaled(row, 1.0, &shared.values[part..][..tensor.columns]);
                    }
                }
            }
            let (one, limit) = (tensor.one as f32, f32::from(tensor.limit));
            for value in values {
                *value = (*value * one).round_ties_even().clamp(-limit, limit) * one.recip();
            }
        }
    }

    /// Takes one step against a gradient in the layout of a weight file.
    #[inline(always)]
    pub fn descend(&mut self, gradient: &[f32], step: Step) {
        for Group { tensor, side, pace, own, table } in &mut self.groups {
            let (gradient, limit) =
                (&gradient[ARCHITECTURE.range(*tensor, *side)], f32::from(tensor.limit) / tensor.one as f32);
            let step = Step { rate: step.rate * *pace, ..step };
            let Some(table) = table else {
                own.step(step, gradient, LAYER_DECAY, limit);
                continue;
            };
            table.gradient.fill(0.0);
            for (row, parts) in gradient.chunks_exact(tensor.columns).zip(&table.parts) {
                for &part in parts {
                    add_scaled(&mut table.gradient[part..][..tensor.columns], 1.0, row);
                }
            }
            table.shared.step(step, &table.gradient, TABLE_DECAY, limit);
            own.step(step, gradient, if *tensor == PATTERN { PATTERN_DECAY } else { TABLE_DECAY }, limit);
        }
    }
}

/// The integers of a file, from floats in its layout.
pub fn quantise(rule: Rule, floats: &[f32]) -> Weights {
    Weights::from_fn(ARCHITECTURE, rule, |tensor, index| {
        (floats[index] * tensor.one as f32).round_ties_even() as i16
    })
}

/// The layers that read the threats start as zeros, so that weights of `rays` start with the value that they had.
fn untrained(tensor: Tensor, rng: &mut impl Rng) -> Vec<f32> {
    let mut noise = |rows: usize, spread: f32| -> Vec<f32> {
        let block: Vec<f32> =
            (0..rows * tensor.columns).map(|_| rng.random_range(-spread..=spread)).collect();
        block.repeat(tensor.rows / rows)
    };
    match tensor {
        GATES => vec![0.05; tensor.range().len()],
        // Every kind of line or rank starts alike, so that a rare one is not left with noise of its own.
        THREAT_GATES => noise(PATTERN_REACH, 0.2),
        THREAT_OWN => noise(1, 0.4),
        SHAPES | CONTEXT => noise(tensor.rows, 0.1),
        CHOICE => noise(tensor.rows, 0.3),
        REGION | BLOCK | TRUNK | VALUE | MOVE | SURVEY => {
            noise(tensor.rows, (3.0 / tensor.rows as f32).sqrt())
        }
        TOP => noise(tensor.rows, 0.05),
        _ => vec![0.0; tensor.range().len()],
    }
}

/// Copies as much as fits of the tensor of the same name, and says whether the weights have one.
fn inherit(values: &mut [f32], tensor: Tensor, side: usize, weights: &Weights) -> bool {
    let Some((old, _)) = weights.architecture().tensors(1).find(|(old, _)| old.name == tensor.name) else {
        return false;
    };
    for (row, known) in values.chunks_mut(tensor.columns).zip(weights.tensor(old, side).chunks(old.columns)) {
        row.iter_mut().zip(known).for_each(|(value, &known)| *value = f32::from(known) / old.one as f32);
    }
    true
}

impl Factorisation {
    /// Takes the values as its start, and leaves zeros. Rows of one kind in some respect share that part.
    fn new(values: &mut [f32], kinds: Vec<[usize; PARTS]>) -> Self {
        let (columns, mut places) = (values.len() / kinds.len(), HashMap::new());
        let mut place = |key: (usize, usize)| {
            let next = places.len() * columns;
            *places.entry(key).or_insert(next)
        };
        let parts =
            kinds.iter().map(|kinds| std::array::from_fn(|part| place((part, kinds[part])))).collect();
        let zeros = vec![0.0; places.len() * columns];
        Self {
            start: values.iter_mut().map(std::mem::take).collect(),
            shared: Adam::new(zeros.clone()),
            gradient: zeros,
            parts,
        }
    }
}

/// For each row of `PATTERN`: the viewer's stones up to a blocker, the opponent's, and the nearest cells.
fn pattern_kinds() -> Vec<[usize; PARTS]> {
    let arms: Vec<Arm> = Window::arms(PATTERN_REACH).collect();
    let cuts = |arm: &Arm| {
        let up_to = |color: Color| arm.iter().take_while(|&&cell| cell != Some(color)).count();
        [up_to(Color::White), up_to(Color::Black), arm.len().min(3)]
            .map(|length| Window::arm_index(arm[..length].iter().copied()))
    };
    let pairs = (0..arms.len()).flat_map(|b| (0..=b).map(move |a| (a, b)));
    let rows = |(a, b): (usize, usize)| {
        let (a, b) = (cuts(&arms[a]), cuts(&arms[b]));
        [0, 1].map(|diagonal| std::array::from_fn(|part| 2 * pair_index(a[part], b[part]) + diagonal))
    };
    pairs.flat_map(rows).collect()
}

/// For each row of `GATES`: its slope and distance, and its distance with each of the two shapes.
fn gate_kinds() -> Vec<[usize; PARTS]> {
    let kinds = |row: usize| {
        let (shapes, distance) = (row / (2 * PATTERN_REACH), row % PATTERN_REACH);
        let with = |shape: usize| shape * PATTERN_REACH + distance;
        [row % (2 * PATTERN_REACH), with(shapes / Shape::COUNT), with(shapes % Shape::COUNT)]
    };
    (0..GATES.rows).map(kinds).collect()
}
