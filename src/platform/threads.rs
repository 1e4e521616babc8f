//! The threads that search beside the caller's, and the signal that stops them all.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// The stack of a thread that searches. A search recurses deeply, and only the pages that it touches take memory.
pub const STACK_BYTES: usize = 16 << 20;

/// Ends a search from another thread. Clones share one signal, which stays raised.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    is_raised: Arc<AtomicBool>,
    condition: Option<fn() -> bool>,
}

impl Stop {
    /// A signal that also rises once `condition` is true. A search asks it every few hundred nodes, on each of its
    /// threads. This is for where no other thread can raise one, as in WebAssembly.
    pub fn when(condition: fn() -> bool) -> Self {
        Self { condition: Some(condition), ..Self::default() }
    }

    /// Makes the search return its best move so far.
    pub fn raise(&self) {
        self.is_raised.store(true, Ordering::Relaxed);
    }

    /// Whether any clone has been raised.
    pub fn is_raised(&self) -> bool {
        if self.condition.is_some_and(|condition| condition()) {
            self.raise();
        }
        self.is_raised.load(Ordering::Relaxed)
    }
}

/// Threads that sleep between searches. By default there are none, which is all that a browser allows.
#[derive(Default)]
pub struct Helpers(Option<ThreadPool>);

impl Helpers {
    pub fn new(count: usize) -> Result<Self, ThreadPoolBuildError> {
        let start = || ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build();
        (count > 0).then(start).transpose().map(Self)
    }

    pub fn count(&self) -> usize {
        self.0.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Runs `lead` on this thread while each helper runs `help` on one of the `states`, and waits for them all.
    pub fn run<State: Send, R>(
        &self,
        states: &mut [State],
        help: impl Fn(&mut State) + Sync,
        lead: impl FnOnce() -> R,
    ) -> R {
        let Some(pool) = &self.0 else { return lead() };
        pool.in_place_scope(|scope| {
            states.iter_mut().for_each(|state| scope.spawn(|_| help(state)));
            lead()
        })
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;

    #[test]
    fn a_condition_raises_a_stop_for_good() {
        static IS_TRUE: AtomicBool = AtomicBool::new(false);
        let stop = Stop::when(|| IS_TRUE.swap(false, Ordering::Relaxed));
        assert!(!stop.is_raised());
        IS_TRUE.store(true, Ordering::Relaxed);
        assert!(stop.clone().is_raised() && stop.is_raised());
    }

    /// On a thread's default stack of 2 MiB this would abort the process.
    #[test]
    fn a_helper_has_a_deep_stack() {
        fn fill(frames: usize) -> usize {
            let mut frame = [0_u8; 64 << 10];
            black_box(&mut frame);
            if frames == 0 { 0 } else { fill(frames - 1) + black_box(&frame).len() }
        }
        let mut bytes = [0];
        Helpers::new(1).unwrap().run(&mut bytes, |bytes| *bytes = fill(96), || ());
        assert_eq!(bytes, [6 << 20]);
    }
}
