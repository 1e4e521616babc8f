//! Tuning the search's numbers by simultaneous perturbation (SPSA).
//!
//! Each pair of games is played between two settings that differ in every number at once, in opposite
//! directions. All numbers then move a little towards the winner.

use std::sync::{Mutex, PoisonError};

use rand::Rng;
use rayon::prelude::*;

use super::gate::Gate;
use super::player::{Player, rng_for};
use crate::search::Params;

pub struct Tune {
    pub gate: Gate,
    pub pairs: u64,
    /// The share of its step by which one game won moves a number at the start. It falls to a fifth.
    pub rate: f64,
}

impl Tune {
    /// The tuned numbers. `progress` hears them after each pair.
    pub fn run(&self, player: &Player, progress: impl Fn(&Params) + Sync) -> Params {
        let start: Vec<f64> =
            player.params.clone().entries().iter().map(|entry| f64::from(*entry.1)).collect();
        let values = Mutex::new(start.clone());
        let lock = || values.lock().unwrap_or_else(PoisonError::into_inner);
        let moved = |values: &[f64], pushes: &[f64], by: f64| {
            let mut params = Params::default();
            for (((_, number), value), push) in params.entries().into_iter().zip(values).zip(pushes) {
                *number = (value + by * push).round().max(0.0) as i32;
            }
            params
        };
        (0..self.pairs).par_bridge().for_each(|number| {
            let mut rng = rng_for(!self.gate.seed, number);
            let push = |&step: &i32| f64::from(if rng.random() { step } else { -step });
            let pushes: Vec<f64> = Params::STEPS.iter().map(push).collect();
            let now = lock().clone();
            let [up, down] =
                [1.0, -1.0].map(|by| Player { params: moved(&now, &pushes, by), ..player.clone() });
            let lead = self.gate.play_pair([&up, &down], number) as f64 / 2.0 - 1.0;
            let rate = self.rate * (1.0 - 0.8 * number as f64 / self.pairs as f64);
            let mut values = lock();
            values
                .iter_mut()
                .zip(&pushes)
                .for_each(|(value, push)| *value = (*value + rate * lead * push).max(0.0));
            progress(&moved(&values, &pushes, 0.0));
        });
        moved(&lock(), &start, 0.0)
    }
}
