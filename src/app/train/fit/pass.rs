//! One colour's positions of a line through the network: its loss, and the gradient of that.

use super::model::Model;
use super::reader::Reader;
use super::tape::Tape;
use crate::app::train::loss::{Loss, sigmoid};
use crate::app::train::samples::{SideSamples, policy_target};
use crate::game::Rule;
use crate::platform::simd::Simd;

/// The weight of the policy's loss beside the value's. The two share the cell vectors.
pub const POLICY_SHARE: f32 = 0.12;

/// One thread's means of running the network.
pub struct Pass<S> {
    rule: Rule,
    reader: Reader<S>,
    pub tape: Tape<S>,
    pub loss: Loss,
}

impl<S: Simd> Pass<S> {
    pub fn new(simd: S, rule: Rule, weights: usize) -> Self {
        Self { rule, reader: Reader::new(simd, rule), tape: Tape::new(simd, weights), loss: Loss::default() }
    }

    /// Adds their loss and, given a [grain](coarsen), its gradient.
    pub fn run(&mut self, side: &SideSamples, grain: Option<f32>) {
        let mut features = self.tape.simd.enter(
            #[inline(always)]
            || self.reader.read(side),
        );
        let outputs =
            Model { tape: &mut self.tape, rule: self.rule, us: side.color() }.forward(&mut features);
        let Tape { values, gradients, .. } = &mut self.tape;
        for ((sample, question), at) in
            side.samples.iter().zip(&features.questions).zip(outputs.values.range())
        {
            if let Some(target) = sample.target {
                let odds = values[at] + values[outputs.bias];
                self.loss.add_value(odds, target);
                gradients[at] = sigmoid(odds) - target;
                gradients[outputs.bias] += gradients[at];
            }
            let (turn, points) =
                (side.line.turn(sample.ply.into()), &features.points[question.choices.clone()]);
            let place = |point| points.binary_search(&point).expect("every rated move is a choice");
            let range = outputs.policies.slice(question.choices.clone()).range();
            let errors = &mut gradients[range.clone()];
            errors.copy_from_slice(&values[range]);
            self.loss.add_policy(errors, place(turn.best.point));
            policy_target(turn).for_each(|(point, share)| errors[place(point)] -= share);
            coarsen(errors, grain.unwrap_or(0.0));
            errors.iter_mut().for_each(|error| *error *= POLICY_SHARE);
        }
        if grain.is_some() {
            self.tape.backward();
        }
        self.tape.rewind();
    }
}

/// Pools the errors that are smaller than `grain`, and gives each full grain to one choice. The others are
/// left with none, which saves most of the way back.
fn coarsen(errors: &mut [f32], grain: f32) {
    let mut pooled = grain / 2.0;
    for error in errors.iter_mut().filter(|error| (0.0..grain).contains(*error)) {
        pooled += *error;
        *error = if pooled < grain { 0.0 } else { grain };
        pooled -= *error;
    }
}
