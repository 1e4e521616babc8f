//! How wrong a network is, over many positions.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How many of the policy's first choices are asked to hold the searched move.
const FIRST: [usize; 3] = [1, 3, 10];

/// Sums of errors, and how many went into them.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    value: f64,
    distance: f64,
    values: u32,
    policy: f64,
    hits: [u32; FIRST.len()],
    policies: u32,
}

/// The means of a [`Loss`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metrics {
    /// The divergence of the win rate from its target, in nats.
    pub value_loss: f64,
    /// The distance between the two.
    pub value_error: f64,
    /// The cross-entropy of the searched move, in nats.
    pub policy_loss: f64,
    /// How often that move is among the policy's first 1, 3 and 10.
    pub among_first: [f64; FIRST.len()],
}

pub fn sigmoid(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

impl Loss {
    /// `odds` is the logarithm of the odds of winning.
    pub(super) fn add_value(&mut self, odds: f32, target: f32) {
        // The cross-entropy in a form that cannot overflow, less what is left of it when the target is met.
        let loss = odds.max(0.0) - odds * target + (-odds.abs()).exp().ln_1p();
        let floor = [target, 1.0 - target].map(|p| -p * p.max(1e-9).ln());
        self.value += f64::from(loss - floor[0] - floor[1]);
        self.distance += f64::from((sigmoid(odds) - target).abs());
        self.values += 1;
    }

    /// Takes the logarithm of each choice's odds, and leaves its probability. A tie goes to the earlier choice.
    pub(super) fn add_policy(&mut self, odds: &mut [f32], searched: usize) {
        let (own, top) = (odds[searched], odds.iter().copied().fold(f32::MIN, f32::max));
        let place = odds.iter().filter(|&&other| other > own).count()
            + odds[..searched].iter().filter(|&&other| other == own).count();
        odds.iter_mut().for_each(|odds| *odds = (*odds - top).max(-30.0).exp());
        let total: f32 = odds.iter().sum();
        odds.iter_mut().for_each(|odds| *odds /= total);
        self.policy += f64::from(total.ln() + top - own);
        self.hits.iter_mut().zip(FIRST).for_each(|(hits, first)| *hits += u32::from(place < first));
        self.policies += 1;
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            distance: self.distance + other.distance,
            values: self.values + other.values,
            policy: self.policy + other.policy,
            hits: std::array::from_fn(|index| self.hits[index] + other.hits[index]),
            policies: self.policies + other.policies,
        }
    }

    pub fn metrics(&self) -> Metrics {
        let [values, policies] = [self.values, self.policies].map(|count| f64::from(count.max(1)));
        Metrics {
            value_loss: self.value / values,
            value_error: self.distance / values,
            policy_loss: self.policy / policies,
            among_first: self.hits.map(|hits| f64::from(hits) / policies),
        }
    }
}

impl fmt::Display for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value_loss, value_error, policy_loss, among_first } = self;
        let [one, three, ten] = among_first.map(|share| 100.0 * share);
        write!(f, "value {value_loss:.5} (off by {value_error:.4}), policy {policy_loss:.4}, ")?;
        write!(f, "first choice {one:.1}%, first three {three:.1}%, first ten {ten:.1}%")
    }
}
