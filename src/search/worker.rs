//! The state of one search thread.

use std::num::NonZeroU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use arrayvec::ArrayVec;

use super::transposition::Entry;
use super::{Budget, Histories, MAX_PLY, Params, Search, TranspositionTable};
use crate::evaluate::Evaluator;
use crate::grid::Point;
use crate::platform::simd::Simd;
use crate::sort::Board;

/// Nodes between looks at the clock: about a fifth of a millisecond.
const CHECK_EVERY: u64 = 256;

pub type Pv = ArrayVec<Point, MAX_PLY>;

/// What the threads of one search tell each other. It has a cache line to itself.
#[derive(Default)]
#[repr(align(128))]
pub struct Shared {
    pub nodes: AtomicU64,
    pub done: AtomicBool,
}

/// What a position leaves for those below it.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// Its corrected value, if one was needed.
    pub value: Option<i32>,
    /// The policy gap of the move that is being tried from it.
    pub gap: i32,
}

/// Aligned so that no two threads write to one cache line.
#[repr(align(128))]
pub struct Worker<'a, S> {
    pub board: Box<Board<S>>,
    pub evaluator: Evaluator,
    pub histories: &'a mut Histories,
    pub table: &'a TranspositionTable,
    pub params: &'a Params,
    /// The line being searched, by ply.
    pub stack: [Frame; MAX_PLY + 1],
    /// The best line from each ply.
    pub pvs: Vec<Pv>,
    /// The depth of the running iteration, in plies.
    pub iteration: u32,
    pub deepest: usize,
    pub nodes: u64,
    pub four_nodes: u64,
    /// Once set, every score returned is meaningless.
    pub aborted: bool,
    /// The lines to some of the positions that the network was asked about.
    pub noted: Vec<Vec<Point>>,
    note_every: u64,
    until_note: u64,
    /// How many of `nodes` the shared count includes.
    reported: u64,
    next_check: u64,
    budget: &'a Budget,
    shared: &'a Shared,
}

impl<'a, S: Simd> Worker<'a, S> {
    pub fn new(simd: S, search: &Search<'a>, histories: &'a mut Histories, shared: &'a Shared) -> Self {
        let board = Board::new(simd, search.position);
        let note_every = search.note_every.map_or(u64::MAX, NonZeroU64::get);
        Self {
            evaluator: Evaluator::new(search.network, &board),
            board,
            histories,
            table: search.table,
            params: search.params,
            pvs: vec![Pv::new(); MAX_PLY + 1],
            stack: [Frame::default(); _],
            iteration: 0,
            deepest: 0,
            nodes: 0,
            four_nodes: 0,
            aborted: false,
            noted: Vec::new(),
            note_every,
            until_note: note_every,
            reported: 0,
            next_check: 0,
            budget: search.budget,
            shared,
        }
    }

    #[inline(always)]
    pub fn make(&mut self, point: Point) {
        self.table.prefetch(self.board.simd(), self.board.key_after(point));
        self.board.make(point);
        self.deepest = self.deepest.max(self.board.ply());
        self.pvs[self.board.ply()].clear();
        self.stack[self.board.ply()].value = None;
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check_limits();
        }
    }

    /// The network's value of the position, before correction. Its entry in the table saves asking.
    #[inline(always)]
    pub fn raw_value(&mut self, entry: Option<Entry>) -> i32 {
        if let Some(entry) = entry {
            return entry.value;
        }
        self.until_note -= 1;
        if self.until_note == 0 {
            self.note_position();
        }
        self.evaluator.value(&mut self.board)
    }

    #[cold]
    fn note_position(&mut self) {
        self.until_note = self.note_every;
        self.noted.push((1..=self.board.ply()).filter_map(|ply| self.board.history(ply).1).collect());
    }

    /// The nodes of all threads so far.
    pub fn total_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    fn check_limits(&mut self) {
        let total = self.total_nodes();
        // Early nodes can be slow, while the system hands out the table's pages.
        let interval = (self.nodes / 64).clamp(2, CHECK_EVERY);
        self.next_check = self.nodes
            + self.budget.hard.nodes.map_or(interval, |most| most.saturating_sub(total).clamp(1, interval));
        // The first iteration always ends, so that there is a searched move to play.
        self.aborted |=
            self.iteration > 1 && (self.shared.done.load(Relaxed) || self.budget.hard.are_reached(total));
    }

    /// Makes this ply's best line the move followed by the next ply's.
    pub fn extend_pv(&mut self, point: Point) {
        let (here, next) = self.pvs[self.board.ply()..].split_at_mut(1);
        here[0].clear();
        here[0].extend(std::iter::once(point).chain(next[0].iter().copied()).take(MAX_PLY));
    }

    /// Makes this ply's best line one move alone.
    pub fn end_pv(&mut self, point: Point) {
        let pv = &mut self.pvs[self.board.ply()];
        pv.clear();
        pv.push(point);
    }
}
