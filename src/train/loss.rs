//! How wrong a network is, over many positions.

use std::fmt;

/// Sums of errors, and how many went into them.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub(super) value: f64,
    values: u32,
    pub(super) policy: f64,
    policies: u32,
    hits: u32,
}

impl Loss {
    /// A soft target has a loss even when it is met. That floor is taken off.
    pub(super) fn add_value(&mut self, loss: f32, target: f32) {
        let floor = [target, 1.0 - target].map(|p| -p * p.max(1e-9).ln());
        self.value += f64::from(loss - floor[0] - floor[1]);
        self.values += 1;
    }

    pub(super) fn add_policy(&mut self, (loss, hit): (f32, bool)) {
        self.policy += f64::from(loss);
        self.policies += 1;
        self.hits += u32::from(hit);
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            values: self.values + other.values,
            policy: self.policy + other.policy,
            policies: self.policies + other.policies,
            hits: self.hits + other.hits,
        }
    }

    /// The value's divergence from its targets and the policy's cross-entropy, in nats.
    pub fn means(&self) -> [f64; 2] {
        [self.value / f64::from(self.values), self.policy / f64::from(self.policies)]
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([value, policy], hits) = (self.means(), 100.0 * f64::from(self.hits) / f64::from(self.policies));
        write!(f, "value {value:.5}, policy {policy:.4}, first choice {hits:.1}%")
    }
}
