//! The network in floating point, forwards and backwards. [`layout`](crate::evaluate::layout) draws it.

use std::array::from_fn;

use super::samples::Features;
use crate::evaluate::features::{BLOCKS, Codebook, REGIONS, side_count};
use crate::evaluate::layout::*;
use crate::game::Rule;

/// The weight of the policy's loss beside the value's. The two share the cell vectors.
pub const POLICY_SHARE: f32 = 0.12;
const CLIP: f32 = CELL_MAX as f32 / CELL_ONE as f32;
const REGION_SCALE: f32 = CELL_ONE as f32 / (1 << HEAD_BITS) as f32;
const TOTAL_SCALE: f32 = 1.0 / (1 << TOTAL_SHIFT) as f32;
const LOCAL: usize = REGION.columns;
const POOLED: usize = TRUNK.rows - 1;
const HIDDEN: usize = MOVE.columns;

/// Aligned, so that it takes two cache lines and not three.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([f32; VIEW]);

/// Numbers in the shape of a network: its weights, or the gradient of a loss.
#[derive(Clone)]
pub struct Model {
    /// As in a weight file.
    pub flat: Vec<f32>,
    /// As in the codebook: a line's pattern and shapes together.
    rows: Vec<Row>,
    rule: Rule,
}

/// How wrong the network is about one position.
pub struct Verdict {
    pub value_loss: f32,
    pub policy_loss: f32,
    /// Whether the policy's first choice is the searched move.
    pub hit: bool,
}

/// The activations of the last forward pass.
pub struct Pass {
    cells: Vec<[f32; CELL]>,
    regions: [[f32; CELL]; REGIONS],
    local: [[f32; LOCAL]; REGIONS],
    block_inputs: [[f32; LOCAL]; 4],
    blocks: [[f32; BLOCK.columns]; 4],
    pooled: [f32; POOLED],
    trunk: [f32; TRUNK.columns],
    /// The logarithm of the odds of winning.
    pub value: f32,
    hidden: Vec<[f32; HIDDEN]>,
    /// The probability of each choice.
    pub policy: Vec<f32>,
}

impl Default for Pass {
    fn default() -> Self {
        Self {
            cells: Vec::new(),
            regions: [[0.0; _]; _],
            local: [[0.0; _]; _],
            block_inputs: [[0.0; _]; _],
            blocks: [[0.0; _]; _],
            pooled: [0.0; _],
            trunk: [0.0; _],
            value: 0.0,
            hidden: Vec::new(),
            policy: Vec::new(),
        }
    }
}

/// `sum += factor * values`.
#[inline(always)]
pub fn add_scaled(sum: &mut [f32], factor: f32, values: &[f32]) {
    // Copying eight of each first spares the compiler a proof that the slices do not overlap.
    let ((sums, sums_left), (values, values_left)) = (sum.as_chunks_mut::<8>(), values.as_chunks::<8>());
    for (sum, &values) in sums.iter_mut().zip(values) {
        let mut lanes = *sum;
        lanes.iter_mut().zip(values).for_each(|(lane, value)| *lane += factor * value);
        *sum = lanes;
    }
    sums_left.iter_mut().zip(values_left).for_each(|(sum, value)| *sum += factor * value);
}

#[inline(always)]
fn relu<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    values.iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
    values
}

/// A gradient, passed back through the [`relu`] that gave `outputs`.
#[inline(always)]
fn gated<const N: usize>(gradient: &[f32], outputs: &[f32; N]) -> [f32; N] {
    let mut gated = [0.0; N];
    for ((gated, &gradient), &output) in gated.iter_mut().zip(gradient).zip(outputs) {
        *gated = if output > 0.0 { gradient } else { 0.0 };
    }
    gated
}

/// A layer's outputs. It has biases if it has a row more than it has inputs.
#[inline(always)]
fn apply<const IN: usize, const OUT: usize>(layer: &[f32], inputs: &[f32; IN]) -> [f32; OUT] {
    let rows = layer.as_chunks::<OUT>().0;
    // Two sums halve the chain of dependent additions.
    let mut sums = [rows.get(IN).copied().unwrap_or([0.0; OUT]), [0.0; OUT]];
    for ([a, b], [row_a, row_b]) in inputs.as_chunks().0.iter().zip(rows.as_chunks().0) {
        add_scaled(&mut sums[0], *a, row_a);
        add_scaled(&mut sums[1], *b, row_b);
    }
    let [mut sum, other] = sums;
    add_scaled(&mut sum, 1.0, &other);
    sum
}

impl Model {
    pub fn zeros(rule: Rule) -> Self {
        let rows = vec![Row::default(); 2 * Codebook::of(rule).lines().len()];
        Self { flat: vec![0.0; length(side_count(rule))], rows, rule }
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

    /// For weights: fills the rows from `flat`.
    #[inline(always)]
    pub fn unfold(&mut self) {
        for (row, [pattern, shapes]) in Self::sources(self.rule) {
            self.rows[row].0.copy_from_slice(&self.flat[pattern..][..VIEW]);
            add_scaled(&mut self.rows[row].0, 1.0, &self.flat[shapes..][..VIEW]);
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

    #[inline(always)]
    pub fn forward(&self, features: &Features, pass: &mut Pass) -> Verdict {
        let tensor = |tensor: Tensor| &self.flat[tensor.range(features.side)];
        pass.cells.clear();
        pass.regions = [[0.0; CELL]; REGIONS];
        for cell in &features.cells {
            let mut sums = [0.0; CELL];
            for (sum, rows) in sums.as_chunks_mut::<VIEW>().0.iter_mut().zip(&cell.rows) {
                for &row in rows {
                    add_scaled(sum, 1.0, &self.rows[row as usize].0);
                }
            }
            let mut clipped = relu(sums);
            clipped.iter_mut().for_each(|value| *value = if *value < CLIP { *value } else { CLIP });
            add_scaled(&mut pass.regions[cell.region], REGION_SCALE, &clipped);
            pass.cells.push(clipped);
        }

        pass.pooled = [0.0; POOLED];
        for (region, local) in pass.regions.iter().zip(&mut pass.local) {
            *local = relu(apply(tensor(REGION), region));
            add_scaled(&mut pass.pooled[..CELL], TOTAL_SCALE, region);
        }
        for (block, regions) in BLOCKS.into_iter().enumerate() {
            pass.block_inputs[block] = from_fn(|i| regions.iter().map(|&region| pass.local[region][i]).sum());
            pass.blocks[block] = relu(apply(tensor(BLOCK), &pass.block_inputs[block]));
            add_scaled(&mut pass.pooled[CELL..], 1.0, &pass.blocks[block]);
        }
        pass.trunk = relu(apply(tensor(TRUNK), &pass.pooled));
        [pass.value] = apply(tensor(VALUE), &pass.trunk);

        pass.hidden.clear();
        pass.policy.clear();
        for choice in &features.choices {
            let mut hidden: [f32; HIDDEN] = apply(tensor(MOVE), &pass.cells[choice.cell]);
            for row in choice.context {
                add_scaled(&mut hidden, 1.0, &tensor(CONTEXT)[row * HIDDEN..][..HIDDEN]);
            }
            let hidden = relu(hidden);
            pass.policy.push(dot(&tensor(CHOICE).as_chunks().0[0], &hidden));
            pass.hidden.push(hidden);
        }
        let (top, searched) =
            (pass.policy.iter().copied().fold(f32::MIN, f32::max), pass.policy[features.best]);
        pass.policy.iter_mut().for_each(|odds| *odds = (*odds - top).max(-30.0).exp());
        let total: f32 = pass.policy.iter().sum();
        pass.policy.iter_mut().for_each(|odds| *odds /= total);

        // Cross-entropy against the target, in a form that cannot overflow.
        let value = pass.value;
        let value_loss = value.max(0.0) - value * features.target + (-value.abs()).exp().ln_1p();
        Verdict { value_loss, policy_loss: total.ln() + top - searched, hit: searched == top }
    }

    /// Adds the gradient of the last forward pass. Choices less likely than `grain` are pooled, and one
    /// of them takes the gradient of all: most of the work for moves that hardly matter is saved.
    #[inline(always)]
    pub fn backward(&self, features: &Features, pass: &Pass, grain: f32, gradient: &mut Self) {
        let mut back = Backward { weights: &self.flat, gradient: &mut gradient.flat, side: features.side };
        let value = 1.0 / (1.0 + (-pass.value).exp()) - features.target;
        let trunk = gated(&back.through(VALUE, &pass.trunk, &[value]), &pass.trunk);
        let pooled = back.through(TRUNK, &pass.pooled, &trunk);
        let mut local = [[0.0; LOCAL]; REGIONS];
        for (block, regions) in BLOCKS.into_iter().enumerate() {
            let inputs =
                back.through(BLOCK, &pass.block_inputs[block], &gated(&pooled[CELL..], &pass.blocks[block]));
            regions.into_iter().for_each(|region| add_scaled(&mut local[region], 1.0, &inputs));
        }
        let mut regions = [[0.0; CELL]; REGIONS];
        for (index, region) in regions.iter_mut().enumerate() {
            let inputs =
                back.through(REGION, &pass.regions[index], &gated(&local[index], &pass.local[index]));
            add_scaled(region, REGION_SCALE, &inputs);
            add_scaled(region, REGION_SCALE * TOTAL_SCALE, &pooled[..CELL]);
        }

        let (mut choices, mut pooled_odds) = (features.choices.iter().enumerate().peekable(), grain / 2.0);
        for (index, (cell, outputs)) in features.cells.iter().zip(&pass.cells).enumerate() {
            let mut sums = regions[cell.region];
            if let Some((place, choice)) = choices.next_if(|(_, choice)| choice.cell == index) {
                let mut odds = pass.policy[place] - f32::from(place == features.best);
                if odds.abs() < grain {
                    pooled_odds += odds;
                    odds = if pooled_odds >= grain { grain } else { 0.0 };
                    pooled_odds -= odds;
                }
                if odds != 0.0 {
                    let hidden = &pass.hidden[place];
                    let hidden = gated(&back.through(CHOICE, hidden, &[POLICY_SHARE * odds]), hidden);
                    let context = &mut back.gradient[CONTEXT.range(features.side)];
                    choice
                        .context
                        .iter()
                        .for_each(|row| add_scaled(&mut context[row * HIDDEN..][..HIDDEN], 1.0, &hidden));
                    add_scaled(&mut sums, 1.0, &back.through(MOVE, outputs, &hidden));
                }
            }
            for (sum, &output) in sums.iter_mut().zip(outputs) {
                // A product, since a choice compiles to a masked store, which is slow on AMD processors.
                *sum *= if (output > 0.0) & (output < CLIP) { 1.0 } else { 0.0 };
            }
            for (sum, rows) in sums.as_chunks::<VIEW>().0.iter().zip(&cell.rows) {
                // The blank rows are fixed, and so common that adding to them would stall on itself.
                for &row in rows.iter().filter(|&&row| row / 2 != u32::from(Codebook::BLANK)) {
                    add_scaled(&mut gradient.rows[row as usize].0, 1.0, sum);
                }
            }
        }
    }
}

struct Backward<'a> {
    weights: &'a [f32],
    gradient: &'a mut [f32],
    side: usize,
}

impl Backward<'_> {
    /// Adds the gradient of a layer's weights, given that of its outputs, and returns that of its inputs.
    #[inline(always)]
    fn through<const IN: usize, const OUT: usize>(
        &mut self,
        layer: Tensor,
        inputs: &[f32; IN],
        outputs: &[f32; OUT],
    ) -> [f32; IN] {
        let rows = self.gradient[layer.range(self.side)].as_chunks_mut::<OUT>().0;
        for (row, &input) in rows.iter_mut().zip(inputs) {
            add_scaled(row, input, outputs);
        }
        if let Some(biases) = rows.get_mut(IN) {
            add_scaled(biases, 1.0, outputs);
        }
        let mut result = [0.0; IN];
        for (result, row) in result.iter_mut().zip(self.weights[layer.range(self.side)].as_chunks::<OUT>().0)
        {
            *result = dot(row, outputs);
        }
        result
    }
}

/// Summed in eight lanes and then as a tree, which the compiler can vectorise.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for i in 0..N {
        lanes[i % 8] += a[i] * b[i];
    }
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}
