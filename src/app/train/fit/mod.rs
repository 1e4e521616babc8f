//! Fitting a network to samples by gradient descent.

mod adam;
mod floats;
mod link;
mod model;
mod parameters;
mod pass;
mod reader;
mod sparse;
mod tape;
#[cfg(test)]
mod tests;

use std::f32::consts::PI;

use adam::Step;
use anyhow::{Result, ensure};
use floats::add_scaled;
pub use model::ARCHITECTURE;
use parameters::{Parameters, quantise};
use pass::Pass;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::loss::{Loss, Metrics};
use super::samples::{Samples, SideSamples};
use crate::evaluate::{Architecture, Weights};
use crate::game::Rule;
use crate::platform::simd::{Isa, Simd, dispatch};

/// About the positions in a batch. It holds whole lines, each as one colour saw it.
const BATCH: usize = 1400;
const WARM_UP_STEPS: f32 = 30.0;
/// See [`Pass::run`].
const POLICY_GRAIN: f32 = 0.02;

/// The settings of one fit. It is repeatable for one number of threads.
pub struct Fit<'a> {
    pub start: Option<&'a Weights>,
    pub epochs: u32,
    /// The learning rate at the start. It falls to zero along a cosine.
    pub rate: f32,
    /// The share of the start in the result. It holds on to what earlier games taught, which a fit forgets.
    /// A start of the architecture `cell`, or none, has no share: a fit does not start with its policy.
    pub keep: f32,
    pub seed: u64,
}

impl Fit<'_> {
    /// Whether [`Self::keep`] has any effect.
    pub fn can_keep(&self) -> bool {
        self.start.is_some_and(|start| start.architecture() != Architecture::Cell)
    }

    /// `progress` hears the batches done and their total, and after each epoch its training and held-out loss.
    pub fn run(
        &self,
        samples: &Samples,
        progress: impl FnMut(u64, u64, Option<[Metrics; 2]>),
    ) -> Result<Weights> {
        ensure!(
            !samples.training.is_empty() && !samples.held_out.is_empty(),
            "there are too few games to fit"
        );
        Ok(dispatch!(Isa::default(), |simd| self.descend(simd, samples, progress)))
    }

    fn descend<S: Simd>(
        &self,
        simd: S,
        samples: &Samples,
        mut progress: impl FnMut(u64, u64, Option<[Metrics; 2]>),
    ) -> Weights {
        let mut rng = Pcg64::seed_from_u64(self.seed);
        let mut parameters = Parameters::new(samples.rule, self.start, &mut rng);
        let lane = |_| Pass::new(simd, samples.rule, parameters.len());
        let mut lanes: Vec<Pass<S>> = (0..rayon::current_num_threads().min(8)).map(lane).collect();
        let take_marks = |lanes: &mut [Pass<S>]| {
            lanes
                .iter_mut()
                .map(|lane| std::mem::take(&mut lane.loss))
                .fold(Loss::default(), Loss::plus)
                .metrics()
        };

        let mut order: Vec<&SideSamples> = samples.training.iter().collect();
        let held_out: Vec<&SideSamples> = samples.held_out.iter().collect();
        let per_line = samples.counts()[0] as f32 / order.len() as f32;
        let lines = (BATCH as f32 / per_line).ceil() as usize;
        let scale = (lines as f32 * per_line).recip();
        let (mut done, total) = (0, order.len().div_ceil(lines) as u64 * u64::from(self.epochs));
        let mut weights = parameters.floats();
        let start = weights.clone();
        for _ in 0..self.epochs {
            order.shuffle(&mut rng);
            for batch in order.chunks(lines) {
                run_batch(&weights, batch, &mut lanes, Some(POLICY_GRAIN));
                let fall = 0.5 + 0.5 * (PI * done as f32 / total as f32).cos();
                done += 1;
                let rate = self.rate * fall * (done as f32 / WARM_UP_STEPS).min(1.0);
                let (first, others) = lanes.split_at_mut(1);
                let gradient = &mut first[0].tape.gradients;
                simd.enter(
                    #[inline(always)]
                    || {
                        others.iter().for_each(|lane| add_scaled(gradient, 1.0, &lane.tape.gradients));
                        parameters.descend(gradient, Step { number: done as i32, rate, scale });
                        parameters.write(&mut weights);
                    },
                );
                progress(done, total, None);
            }
            let training = take_marks(&mut lanes);
            run_batch(&weights, &held_out, &mut lanes, None);
            progress(done, total, Some([training, take_marks(&mut lanes)]));
        }
        let keep = if self.can_keep() { self.keep } else { 0.0 };
        weights.iter_mut().zip(start).for_each(|(weight, start)| *weight += keep * (start - *weight));
        quantise(samples.rule, &weights)
    }
}

/// What a fit for this rule starts with, given weights of any rule and architecture.
pub fn carried_over(rule: Rule, weights: &Weights) -> Weights {
    quantise(rule, &Parameters::new(rule, Some(weights), &mut Pcg64::seed_from_u64(1)).floats())
}

fn run_batch<S: Simd>(weights: &[f32], batch: &[&SideSamples], lanes: &mut [Pass<S>], grain: Option<f32>) {
    let share = batch.len().div_ceil(lanes.len());
    lanes.par_iter_mut().enumerate().for_each(|(index, lane)| {
        lane.tape.values.copy_from_slice(weights);
        lane.tape.gradients.fill(0.0);
        batch.iter().skip(index * share).take(share).for_each(|side_samples| lane.run(side_samples, grain));
    });
}
