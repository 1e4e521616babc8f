//! The search allocates nothing for a node.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tengen::{Engine, Limits, Position, Rule, Size, Stop};

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

struct Counting;

// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_long_iteration_allocates_no_more_than_a_short_one() {
    let position = Position::from_moves(Rule::Renju, Size::default(), "c3 e4 d6 f5").unwrap();
    let (limits, mut counts) = (Limits::default().with_nodes(100_000), Vec::with_capacity(100));
    Engine::new()
        .search(&position, &limits, &Stop::default(), |_| counts.push(ALLOCATIONS.load(Relaxed)))
        .unwrap();
    // What is left is the report of each iteration.
    let each: Vec<u64> = counts.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(each.len() > 5 && each.iter().all(|&count| count == each[0]), "{each:?}");
}
