//! Fitting a network to samples by gradient descent.

use std::f32::consts::PI;
use std::fmt;

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::adam::Step;
use super::model::{Model, Pass, Verdict, add_scaled};
use super::parameters::Parameters;
use super::samples::{Reader, Sample, Samples};
use crate::evaluate::Weights;
use crate::simd::{Isa, Simd, dispatch};

const BATCH: usize = 1024;
const WARM_UP_STEPS: f32 = 50.0;
/// See [`Model::backward`].
const POLICY_GRAIN: f32 = 0.02;

/// Mean errors over some positions.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    count: u32,
    value: f64,
    policy: f64,
    hits: u32,
}

impl Loss {
    /// A soft target has a loss even when it is met. That floor is taken off.
    fn add(&mut self, verdict: &Verdict, target: f32) {
        let floor = [target, 1.0 - target].map(|p| -p * p.max(1e-9).ln());
        let (value, policy) =
            (f64::from(verdict.value_loss - floor[0] - floor[1]), verdict.policy_loss.into());
        *self = self.plus(Self { count: 1, value, policy, hits: verdict.hit.into() });
    }

    fn plus(self, other: Self) -> Self {
        let (value, policy) = (self.value + other.value, self.policy + other.policy);
        Self { count: self.count + other.count, value, policy, hits: self.hits + other.hits }
    }

    /// The value's divergence from its targets and the policy's cross-entropy, in nats.
    pub fn means(&self) -> [f64; 2] {
        [self.value, self.policy].map(|sum| sum / f64::from(self.count))
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([value, policy], hits) = (self.means(), 100.0 * f64::from(self.hits) / f64::from(self.count));
        write!(f, "value {value:.4}, policy {policy:.4}, first choice {hits:.1}%")
    }
}

/// One thread's share of a batch.
struct Lane<S> {
    reader: Reader<S>,
    pass: Pass,
    gradient: Model,
    loss: Loss,
}

/// The settings of one fit. It is repeatable for one number of threads.
pub struct Fit<'a> {
    pub start: Option<&'a Weights>,
    pub epochs: u32,
    /// The learning rate at the start. It falls to zero along a cosine.
    pub rate: f32,
    pub seed: u64,
}

impl Fit<'_> {
    /// `progress` hears the batches done and their total, and after each epoch its training and held-out loss.
    pub fn run(
        &self,
        samples: &Samples,
        progress: impl FnMut(u64, u64, Option<[Loss; 2]>),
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
        mut progress: impl FnMut(u64, u64, Option<[Loss; 2]>),
    ) -> Weights {
        let mut rng = Pcg64::seed_from_u64(self.seed);
        let mut parameters = Parameters::new(samples.rule, self.start, &mut rng);
        let mut model = Model::zeros(samples.rule);
        let lane = |_| Lane {
            reader: Reader::new(simd, samples.rule),
            pass: Pass::default(),
            gradient: model.clone(),
            loss: Loss::default(),
        };
        let mut lanes: Vec<Lane<S>> = (0..rayon::current_num_threads().min(8)).map(lane).collect();
        let take_loss = |lanes: &mut [Lane<S>]| {
            lanes.iter_mut().map(|l| std::mem::take(&mut l.loss)).fold(Loss::default(), Loss::plus)
        };

        let mut order = samples.training.clone();
        let (mut done, total) = (0, order.len().div_ceil(BATCH) as u64 * u64::from(self.epochs));
        parameters.write(&mut model);
        for _ in 0..self.epochs {
            order.shuffle(&mut rng);
            for batch in order.chunks(BATCH) {
                run_batch(simd, &model, samples, batch, &mut lanes, true);
                let fall = 0.5 + 0.5 * (PI * done as f32 / total as f32).cos();
                done += 1;
                let rate = self.rate * fall * (done as f32 / WARM_UP_STEPS).min(1.0);
                let step = Step { number: done as i32, rate, scale: 1.0 / BATCH as f32 };
                simd.enter(
                    #[inline(always)]
                    || {
                        let (first, others) = lanes.split_at_mut(1);
                        others.iter().for_each(|lane| {
                            add_scaled(&mut first[0].gradient.flat, 1.0, &lane.gradient.flat)
                        });
                        parameters.descend(&first[0].gradient.flat, step);
                        parameters.write(&mut model);
                    },
                );
                progress(done, total, None);
            }
            let training = take_loss(&mut lanes);
            run_batch(simd, &model, samples, &samples.held_out, &mut lanes, false);
            progress(done, total, Some([training, take_loss(&mut lanes)]));
        }
        parameters.to_weights()
    }
}

fn run_batch<S: Simd>(
    simd: S,
    model: &Model,
    samples: &Samples,
    batch: &[Sample],
    lanes: &mut [Lane<S>],
    learn: bool,
) {
    let share = batch.len().div_ceil(lanes.len());
    lanes.par_iter_mut().enumerate().for_each(|(index, lane)| {
        simd.enter(
            #[inline(always)]
            || {
                lane.gradient.flat.fill(0.0);
                for &sample in batch.iter().skip(index * share).take(share) {
                    let features = lane.reader.features(samples, sample);
                    lane.loss.add(&model.forward(features, &mut lane.pass), features.target);
                    if learn {
                        model.backward(features, &lane.pass, POLICY_GRAIN, &mut lane.gradient);
                    }
                }
                lane.gradient.fold();
            },
        );
    });
}
