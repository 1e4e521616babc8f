//! The value head, forwards and backwards. [`layout`](crate::evaluate::layout) draws it.

use super::floats::{add_scaled, apply, dot, gated, relu};
use super::model::Model;
use crate::evaluate::features::{BLOCKS, REGIONS};
use crate::evaluate::layout::*;
use crate::grid::Color;

const TOTAL_SCALE: f32 = 1.0 / (1 << TOTAL_SHIFT) as f32;
const LOCAL: usize = REGION.columns;

/// Both views of a cell or of a region.
pub type Views = [f32; CELL];
pub type Regions = [Views; REGIONS];

/// Turns Black's view and White's into the mover's and the opponent's, or back again.
#[inline(always)]
pub fn facing(us: Color, views: &Views) -> Views {
    let (views, mut faced) = (views.as_chunks::<VIEW>().0, [0.0; CELL]);
    faced[..VIEW].copy_from_slice(&views[us as usize]);
    faced[VIEW..].copy_from_slice(&views[!us as usize]);
    faced
}

/// The activations for one position.
pub struct Value {
    us: Color,
    regions: Regions,
    local: [[f32; LOCAL]; REGIONS],
    block_inputs: [[f32; LOCAL]; 4],
    blocks: [[f32; BLOCK.columns]; 4],
    pooled: [f32; TRUNK.rows - 1],
    trunk: [f32; TRUNK.columns],
    /// The logarithm of the odds of winning.
    pub odds: f32,
}

impl Value {
    #[inline(always)]
    pub fn forward(model: &Model, us: Color, sums: &Regions) -> Self {
        let (mut regions, mut local, mut pooled) = ([[0.0; _]; _], [[0.0; _]; _], [0.0; _]);
        for ((region, local), sum) in regions.iter_mut().zip(&mut local).zip(sums) {
            *region = facing(us, sum);
            *local = relu(apply(model.tensor(REGION, us), region));
            add_scaled(&mut pooled[..CELL], TOTAL_SCALE, region);
        }
        let (mut block_inputs, mut blocks) = ([[0.0; _]; _], [[0.0; _]; _]);
        for ((inputs, block), members) in block_inputs.iter_mut().zip(&mut blocks).zip(BLOCKS) {
            members.into_iter().for_each(|region| add_scaled(inputs, 1.0, &local[region]));
            *block = relu(apply(model.tensor(BLOCK, us), inputs));
            add_scaled(&mut pooled[CELL..], 1.0, block);
        }
        let trunk = relu(apply(model.tensor(TRUNK, us), &pooled));
        let odds = dot(&trunk, model.tensor(VALUE, us)) + model.tensor(VALUE, us)[TRUNK.columns];
        Self { us, regions, local, block_inputs, blocks, pooled, trunk, odds }
    }

    /// The cross-entropy against a target, in a form that cannot overflow.
    pub fn loss(&self, target: f32) -> f32 {
        self.odds.max(0.0) - self.odds * target + (-self.odds.abs()).exp().ln_1p()
    }

    /// Adds the loss's gradient to that of the head's weights, and to that of the region sums.
    #[inline(always)]
    pub fn backward(&self, model: &Model, target: f32, gradient: &mut Model, sums: &mut Regions) {
        let (us, error) = (self.us, 1.0 / (1.0 + (-self.odds).exp()) - target);
        let trunk = gated(&model.back((VALUE, us), &self.trunk, &[error], gradient), &self.trunk);
        let pooled = model.back((TRUNK, us), &self.pooled, &trunk, gradient);
        let mut local = [[0.0; LOCAL]; REGIONS];
        for ((inputs, block), members) in self.block_inputs.iter().zip(&self.blocks).zip(BLOCKS) {
            let inputs = model.back((BLOCK, us), inputs, &gated(&pooled[CELL..], block), gradient);
            members.into_iter().for_each(|region| add_scaled(&mut local[region], 1.0, &inputs));
        }
        for (index, sum) in sums.iter_mut().enumerate() {
            let outputs = gated(&local[index], &self.local[index]);
            let mut inputs = model.back((REGION, us), &self.regions[index], &outputs, gradient);
            add_scaled(&mut inputs, TOTAL_SCALE, &pooled[..CELL]);
            add_scaled(sum, 1.0, &facing(us, &inputs));
        }
    }
}
