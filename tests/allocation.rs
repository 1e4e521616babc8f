//! What the engine allocates: nothing for a node, and no more in all than its limit.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use tengen::{Engine, Limits, Position, Rule, Size, Stop, WinKind};

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);
static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);
/// The counts are those of the whole process, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

thread_local! {
    /// The test harness allocates too, on threads of its own.
    static IS_COUNTED: Cell<bool> = const { Cell::new(false) };
}

struct Counting;

// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(u64::from(IS_COUNTED.get()), Relaxed);
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the pointer came from `System` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_long_iteration_allocates_no_more_than_a_short_one() {
    let _turn = TURN.lock();
    IS_COUNTED.set(true);
    let position = Position::from_moves(Rule::Renju, Size::default(), "c3 e4 d6 f5").unwrap();
    let (limits, mut counts) = (Limits::default().with_nodes(100_000), Vec::with_capacity(100));
    Engine::new()
        .search(&position, &limits, &Stop::default(), |_| counts.push(ALLOCATIONS.load(Relaxed)))
        .unwrap();
    // What is left is the report of each iteration.
    let each: Vec<u64> = counts.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(each.len() > 5 && each.iter().all(|&count| count == each[0]), "{each:?}");
}

#[test]
fn an_engine_keeps_within_its_own_limit() {
    let _turn = TURN.lock();
    let peak_mib = |limit_mib: usize, threads| {
        PEAK.store(0, Relaxed);
        let mut engine = Engine::new();
        engine.set_threads(threads).unwrap();
        engine.set_hash_size(Some(1 << 30));
        engine.set_engine_memory_limit(Some(limit_mib << 20));
        for rule in Rule::ALL {
            let position = Position::from_moves(rule, Size::new(22, 22).unwrap(), "c3 e4 d6 f5").unwrap();
            engine.best_move(&position, &Limits::default().with_nodes(3000)).unwrap();
            engine.solve(&position, WinKind::Vct, &Limits::default().with_nodes(3000)).unwrap();
        }
        PEAK.load(Relaxed).div_ceil(1 << 20)
    };
    let peaks = [peak_mib(0, 8), peak_mib(24, 1), peak_mib(64, 256)];
    assert!(peaks[0] <= 15 && (12..=24).contains(&peaks[1]) && (32..=64).contains(&peaks[2]), "{peaks:?}");
}
