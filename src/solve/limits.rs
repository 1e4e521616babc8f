//! The limits that end any search at once. The solver, the main search and the opening play all ask here.

use std::time::Duration;

use crate::platform::{Instant, Stop};

/// Time, nodes and a stop signal. The first that is reached ends the search, even within an iteration.
#[derive(Clone, Debug)]
pub struct HardLimits {
    /// When the request came.
    pub start: Instant,
    pub time: Option<Duration>,
    /// Over all threads.
    pub nodes: Option<u64>,
    pub stop: Stop,
}

impl HardLimits {
    /// These limits, counted from now, with a stop signal that nobody else holds.
    pub fn new(time: Option<Duration>, nodes: Option<u64>) -> Self {
        Self { start: Instant::now(), time, nodes, stop: Stop::default() }
    }

    /// How much is used up after this many nodes, from 0 to 1, by the limit that is nearest.
    pub fn share_used(&self, nodes: u64) -> f64 {
        // A limit of zero gives NaN or infinity, which `min` turns into 1.
        let by_time = self.time.map_or(0.0, |time| self.start.elapsed().div_duration_f64(time).min(1.0));
        let by_nodes = self.nodes.map_or(0.0, |most| (nodes as f64 / most as f64).min(1.0));
        if self.stop.is_raised() { 1.0 } else { by_time.max(by_nodes) }
    }

    pub fn are_reached(&self, nodes: u64) -> bool {
        self.share_used(nodes) >= 1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_is_reached_by_itself() {
        let by_nodes = HardLimits::new(Some(Duration::MAX), Some(1_000_000_000_000));
        assert!(!by_nodes.are_reached(999_999_999_999) && by_nodes.are_reached(1_000_000_000_000));
        assert!(HardLimits::new(Some(Duration::ZERO), None).are_reached(0));
        assert!(HardLimits::new(None, Some(0)).are_reached(0));

        let unlimited = HardLimits::new(None, None);
        assert!(!unlimited.are_reached(u64::MAX));
        unlimited.stop.raise();
        assert!(unlimited.are_reached(0));
    }
}
