//! Counts a solver's nodes, and halts it at a limit.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::HardLimits;

/// The nodes between two looks at the clock.
const INTERVAL: u64 = 256;

/// The count of all threads, and whether they have been told to give up.
pub struct SharedCount {
    limits: HardLimits,
    nodes: AtomicU64,
    halted: AtomicBool,
}

impl SharedCount {
    pub fn new(limits: HardLimits) -> Self {
        Self { limits, nodes: AtomicU64::new(0), halted: AtomicBool::new(false) }
    }

    /// The nodes searched so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// From here on a search gives up everywhere, so that its failures prove nothing.
    #[inline(always)]
    pub(super) fn is_halted(&self) -> bool {
        self.halted.load(Relaxed)
    }

    /// Halts every thread, and tells whether this call was the first to do so.
    pub(super) fn halt(&self) -> bool {
        !self.halted.swap(true, Relaxed)
    }

    pub(super) fn resume(&self) {
        self.halted.store(false, Relaxed);
    }

    /// The limits for another search of at most this many nodes. They leave a third of the time and the nodes.
    pub(super) fn lend(&self, nodes: u64) -> HardLimits {
        let HardLimits { start, time, nodes: most, .. } = self.limits;
        let spare_nodes = most.map_or(u64::MAX, |most| most.saturating_sub(self.nodes()) / 3 * 2);
        let time = time.map(|time| time - time.saturating_sub(start.elapsed()) / 3);
        HardLimits { time, nodes: Some(nodes.min(spare_nodes)), ..self.limits.clone() }
    }

    pub(super) fn spend(&self, nodes: u64) {
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        if self.limits.are_reached(total) {
            self.halt();
        }
    }
}

/// One thread's count.
pub struct NodeCounter<'a> {
    pub shared: &'a SharedCount,
    pub nodes: u64,
}

impl<'a> NodeCounter<'a> {
    pub fn new(shared: &'a SharedCount) -> Self {
        Self { shared, nodes: 0 }
    }

    #[inline(always)]
    pub fn count(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(INTERVAL) {
            self.shared.spend(INTERVAL);
        }
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.shared.nodes.fetch_add(self.nodes % INTERVAL, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_loan_leaves_a_third_of_the_rest() {
        let shared = SharedCount::new(HardLimits::new(Some(Duration::from_secs(3000)), Some(1000)));
        shared.spend(400);
        assert_eq!([100, 900].map(|nodes| shared.lend(nodes).nodes), [Some(100), Some(400)]);
        assert!((2000..2500).contains(&shared.lend(1).time.unwrap().as_secs()));
    }
}
