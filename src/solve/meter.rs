//! Counts a solver's nodes, and halts it at a limit.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

/// The nodes between two looks at the clock.
const INTERVAL: u64 = 256;

/// The limits of time and nodes, which all threads share.
pub struct Allowance {
    deadline: Option<Instant>,
    most_nodes: u64,
    stop: Arc<AtomicBool>,
    nodes: AtomicU64,
    halted: AtomicBool,
}

impl Allowance {
    pub fn new(deadline: Option<Instant>, most_nodes: u64) -> Self {
        Self {
            deadline,
            most_nodes,
            stop: Arc::default(),
            nodes: AtomicU64::new(0),
            halted: AtomicBool::new(false),
        }
    }

    /// Makes it end with this signal too.
    pub fn until(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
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

    fn spend(&self, nodes: u64) {
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if total >= self.most_nodes || is_late || self.stop.load(Relaxed) {
            self.halt();
        }
    }
}

/// One thread's count.
pub struct Meter<'a> {
    pub allowance: &'a Allowance,
    pub nodes: u64,
}

impl<'a> Meter<'a> {
    pub fn new(allowance: &'a Allowance) -> Self {
        Self { allowance, nodes: 0 }
    }

    #[inline(always)]
    pub fn count(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(INTERVAL) {
            self.allowance.spend(INTERVAL);
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.allowance.nodes.fetch_add(self.nodes % INTERVAL, Relaxed);
    }
}
