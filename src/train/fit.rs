//! Fitting a network to samples by gradient descent.

use std::f32::consts::PI;

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::adam::Step;
use super::floats::add_scaled;
use super::loss::Loss;
use super::model::Model;
use super::parameters::Parameters;
use super::pass::Pass;
use super::reader::Reader;
use super::samples::{Lesson, Samples};
use crate::evaluate::Weights;
use crate::simd::{Isa, Simd, dispatch};

/// The games in a batch.
const BATCH: usize = 64;
const WARM_UP_STEPS: f32 = 50.0;
/// See [`Policy::backward`](super::policy::Policy::backward).
const POLICY_GRAIN: f32 = 0.02;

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

        let mut order: Vec<&Lesson> = samples.training.iter().collect();
        let held_out: Vec<&Lesson> = samples.held_out.iter().collect();
        let scale = order.len() as f32 / (BATCH * samples.counts()[0]) as f32;
        let (mut done, total) = (0, order.len().div_ceil(BATCH) as u64 * u64::from(self.epochs));
        parameters.write(&mut model);
        for _ in 0..self.epochs {
            order.shuffle(&mut rng);
            for batch in order.chunks(BATCH) {
                run_batch(simd, &model, batch, &mut lanes, true);
                let fall = 0.5 + 0.5 * (PI * done as f32 / total as f32).cos();
                done += 1;
                let rate = self.rate * fall * (done as f32 / WARM_UP_STEPS).min(1.0);
                let step = Step { number: done as i32, rate, scale };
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
            run_batch(simd, &model, &held_out, &mut lanes, false);
            progress(done, total, Some([training, take_loss(&mut lanes)]));
        }
        parameters.to_weights()
    }
}

fn run_batch<S: Simd>(simd: S, model: &Model, batch: &[&Lesson], lanes: &mut [Lane<S>], learn: bool) {
    let share = batch.len().div_ceil(lanes.len());
    lanes.par_iter_mut().enumerate().for_each(|(index, lane)| {
        simd.enter(
            #[inline(always)]
            || {
                lane.gradient.flat.fill(0.0);
                for lesson in batch.iter().skip(index * share).take(share) {
                    let learn = learn.then_some((&mut lane.gradient, POLICY_GRAIN));
                    lane.pass.run(model, lane.reader.read(lesson), &mut lane.loss, learn, |_, _| {});
                }
                lane.gradient.fold();
            },
        );
    });
}
