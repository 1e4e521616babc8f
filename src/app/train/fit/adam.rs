//! The AdamW optimiser.

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;
/// Larger than is usual, so that a rare pattern does not leap at each sighting.
const EPSILON: f32 = 3e-6;

/// Weights with their running moments.
pub struct Adam {
    pub values: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

/// The settings of one step.
#[derive(Clone, Copy)]
pub struct Step {
    /// Counted from 1.
    pub number: i32,
    pub rate: f32,
    /// Turns a summed gradient into a mean one.
    pub scale: f32,
}

impl Adam {
    pub fn new(values: Vec<f32>) -> Self {
        Self { means: vec![0.0; values.len()], squares: vec![0.0; values.len()], values }
    }

    /// Moves the values against their gradient, and keeps them within `limit`.
    #[inline(always)]
    pub fn step(&mut self, step: Step, gradient: &[f32], decay: f32, limit: f32) {
        let rate = step.rate * (1.0 - MEMORY.powi(step.number)).sqrt() / (1.0 - MOMENTUM.powi(step.number));
        let keep = 1.0 - step.rate * decay;
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, (mean, square)), gradient) in self.values.iter_mut().zip(moments).zip(gradient) {
            // The tiny terms keep an idle weight's moments from decaying into slow subnormal numbers.
            let gradient = gradient * step.scale + 1e-16;
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * gradient;
            *square = MEMORY * *square + (1.0 - MEMORY) * gradient * gradient;
            let moved = *value * keep - rate * *mean / (square.sqrt() + EPSILON);
            *value = if moved > limit {
                limit
            } else if moved < -limit {
                -limit
            } else {
                moved
            };
        }
    }
}
