//! The architecture `threats` in floating point. [`layout`](crate::evaluate::threats::layout) draws it.

use std::array::from_fn;
use std::mem::take;

use super::link::Link;
use super::reader::Features;
use super::sparse::Gated;
use super::tape::{Matrix, Tape};
use crate::evaluate::Architecture;
use crate::evaluate::features::{BLOCKS, REGIONS, side};
use crate::evaluate::layout::*;
use crate::evaluate::rays::layout::*;
use crate::evaluate::tensor::Tensor;
use crate::evaluate::threats::layout::*;
use crate::game::Rule;
use crate::grid::Color;
use crate::platform::simd::Simd;

pub const ARCHITECTURE: Architecture = Architecture::Threats;
const CLIP: f32 = CELL_MAX as f32 / CELL_ONE as f32;
const REGION_SCALE: f32 = CELL_ONE as f32 / HEAD_ONE as f32;
const TOTAL_SCALE: f32 = 1.0 / (1 << TOTAL_SHIFT) as f32;

/// Logarithms of odds: of winning for each question, less `bias`, and of being best for each choice.
pub struct Outputs {
    pub values: Matrix,
    pub bias: usize,
    pub policies: Matrix,
}

/// The sum of the threats in each region of each question, and each question's sum and peak.
struct Threats {
    regions: Matrix,
    pooled: [Matrix; 2],
}

/// The network of one colour to move, on a tape that starts with the weights.
pub struct Model<'a, S> {
    pub tape: &'a mut Tape<S>,
    pub rule: Rule,
    pub us: Color,
}

impl<S: Simd> Model<'_, S> {
    /// It uses up the features' links, and leaves their questions and points.
    pub fn forward(&mut self, features: &mut Features) -> Outputs {
        self.tape.rewind();
        let (count, cells) = (features.questions.len(), self.cells(features));
        let regions = self.tape.pool(cells, [count, REGIONS], REGION_SCALE, take(&mut features.cells));
        let total = self.sum_of(regions);
        let parts = self.tape.layer(cells, self.weights(MOVE));
        self.tape.add_rows(parts, self.weights(FOUL_MOVE), take(&mut features.foul_cells));
        let threats = self.threats(features, parts);
        let trunk = self.trunk(features, regions, total, &threats);
        let (values, bias) = self.value(features, trunk, total, &threats);
        Outputs { values, bias, policies: self.policy(features, parts, total) }
    }

    fn weights_of(&self, color: Color, tensor: Tensor) -> Matrix {
        let start = ARCHITECTURE.range(tensor, side(self.rule, color)).start;
        Matrix { start, rows: tensor.rows, columns: tensor.columns }
    }

    fn weights(&self, tensor: Tensor) -> Matrix {
        self.weights_of(self.us, tensor)
    }

    fn cells(&mut self, features: &mut Features) -> Matrix {
        let views = self.tape.zeros(2 * features.cells.len(), VIEW);
        self.tape.add_rows(views, self.weights(PATTERN), take(&mut features.patterns));
        for (links, color) in features.shapes.iter_mut().zip([self.us, !self.us]) {
            self.tape.add_rows(views, self.weights_of(color, SHAPES), take(links));
        }
        self.tape.clip(views, CLIP);
        views.with_columns(CELL)
    }

    fn threats(&mut self, features: &Features, parts: Matrix) -> Threats {
        let (count, all) = (features.questions.len(), &features.threats);
        let heard = self.tape.rows(self.weights(THREAT_RANKS), Link::each(all.len(), |at| [all[at].ranks]));
        let own = all.iter().map(|threat| [Gated { gate: threat.ranks as u16, from: [threat.cell, 0] }]);
        self.tape.add_gated(heard, parts, self.weights(THREAT_OWN), own.collect());
        self.tape.add_gated(
            heard,
            parts,
            self.weights(THREAT_GATES),
            all.iter().map(|threat| threat.rays).collect(),
        );
        self.tape.relu(heard);
        let threats = self.tape.layer(heard, self.weights(THREAT));
        self.tape.add_rows(threats, heard, Link::each(all.len(), |at| [at]));
        self.tape.relu(threats);

        let regions = self.tape.zeros(count * REGIONS, PARTS);
        let links = all.iter().enumerate().map(|(at, it)| Link::new(it.question * REGIONS + it.region, [at]));
        self.tape.add_rows(regions, threats, links.collect());
        let peak = self.tape.peaks(threats, count, all.iter().map(|threat| threat.question));
        Threats { regions, pooled: [self.sum_of(regions), peak] }
    }

    /// Each question's sum of its regions.
    fn sum_of(&mut self, regions: Matrix) -> Matrix {
        let links = Link::each(regions.rows / REGIONS, |now| from_fn::<_, REGIONS, _>(|i| now * REGIONS + i));
        self.tape.rows(regions, links)
    }

    /// Adds the last rows of a layer: those for the pooled threats, and the biases.
    fn add_pooled(&mut self, to: Matrix, threats: &Threats, layer: Tensor) {
        let (weights, peak) = (self.weights(layer), layer.rows - 1 - PARTS);
        self.tape.add_layer(to, 1.0, threats.pooled[0], weights.slice(peak - PARTS..peak));
        self.tape.add_layer(to, 1.0, threats.pooled[1], weights.slice(peak..layer.rows));
    }

    fn trunk(
        &mut self,
        features: &mut Features,
        regions: Matrix,
        total: Matrix,
        threats: &Threats,
    ) -> Matrix {
        let (count, questions) = (features.questions.len(), &features.questions);
        let local = self.tape.layer(regions, self.weights(REGION));
        self.tape.add_rows(local, self.weights(FOUL_REGION), take(&mut features.foul_regions));
        self.tape.add_layer(local, 1.0, threats.regions, self.weights(THREAT_REGION));
        self.tape.relu(local);

        let members = |block: usize| BLOCKS[block % BLOCKS.len()].map(|i| block / BLOCKS.len() * REGIONS + i);
        let blocks = self.tape.rows(local, Link::each(count * BLOCKS.len(), members));
        let blocks = self.tape.layer(blocks, self.weights(BLOCK));
        self.tape.relu(blocks);
        let pooled =
            self.tape.rows(blocks, Link::each(count, |now| [0, 1, 2, 3].map(|i| now * BLOCKS.len() + i)));

        let trunk = self.tape.layer(pooled, self.weights(TRUNK).slice(CELL..TRUNK.rows));
        self.tape.add_layer(trunk, TOTAL_SCALE, total, self.weights(TRUNK).slice(0..CELL));
        self.tape.add_rows(trunk, self.weights(RANKS), Link::each(count, |now| [questions[now].ranks]));
        self.tape.add_rows(trunk, self.weights(PHASE), Link::each(count, |now| [questions[now].phase]));
        self.add_pooled(trunk, threats, THREAT_TRUNK);
        self.tape.relu(trunk);
        trunk
    }

    fn value(
        &mut self,
        features: &Features,
        trunk: Matrix,
        total: Matrix,
        threats: &Threats,
    ) -> (Matrix, usize) {
        let (count, questions) = (features.questions.len(), &features.questions);
        let top = self.tape.layer(trunk, self.weights(TOP).slice(0..TRUNK.columns));
        self.tape.add_layer(
            top,
            TOTAL_SCALE,
            total,
            self.weights(TOP).slice(TRUNK.columns..TRUNK.columns + CELL),
        );
        self.add_pooled(top, threats, TOP);
        self.tape.relu(top);

        let plain = self.weights(VALUE).slice(0..TRUNK.columns).with_columns(TRUNK.columns);
        let output =
            self.tape.rows(self.weights(PHASE_VALUE), Link::each(count, |now| [questions[now].phase]));
        self.tape.add_rows(output, plain, Link::each(count, |_| [0]));
        let values = self.tape.dots(trunk, output, (0..count).collect());
        self.tape.add_layer(values, 1.0, top, self.weights(TOP_VALUE));
        (values, plain.range().end)
    }

    fn policy(&mut self, features: &mut Features, parts: Matrix, total: Matrix) -> Matrix {
        let (count, questions) = (features.questions.len(), &features.questions);
        let survey =
            self.tape.rows(self.weights(SURVEY_RANKS), Link::each(count, |now| [questions[now].ranks]));
        self.tape.add_layer(survey, TOTAL_SCALE, total, self.weights(SURVEY));
        self.tape.relu(survey);
        // Row `2n` holds question `n`'s biases, and the next its weights.
        let steering = self.tape.layer(survey, self.weights(STEER)).with_columns(HIDDEN);
        self.tape.add_rows(
            steering,
            self.weights(CHOICE),
            (0..count).map(|now| Link::new(2 * now + 1, [0])).collect(),
        );
        let asked: Vec<usize> = questions
            .iter()
            .enumerate()
            .flat_map(|(now, question)| question.choices.clone().map(move |_| now))
            .collect();

        let parts = parts.with_columns(HIDDEN);
        let hidden = self.tape.rows(parts, take(&mut features.own));
        self.tape.add_gated(hidden, parts, self.weights(GATES), take(&mut features.rays));
        self.tape.add_rows(hidden, self.weights(CONTEXT), take(&mut features.context));
        self.tape.add_rows(hidden, steering, Link::each(asked.len(), |choice| [2 * asked[choice]]));
        self.tape.relu(hidden);
        self.tape.dots(hidden, steering, asked.iter().map(|now| 2 * now + 1).collect())
    }
}
