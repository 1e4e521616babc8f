//! The network's cell vectors and region sums, brought up to date only when a score is needed.
//!
//! Most moves in a search are fours and blocks that are taken back unevaluated, and cost nothing here.
//! A changed cell gets a new version on a stack, so that going back copies no vector.

use arrayvec::ArrayVec;

use super::features::{self, REGIONS};
use super::network::{CoarseViews, Network, Views, coarse};
use crate::grid::{Bitboard, Point};
use crate::simd::{Block, Lanes, Simd};
use crate::sort::Board;

/// The most cells that one move changes.
const CHANGES: usize = 41;

/// One version of one cell.
struct Version {
    cell: Views,
    coarse: CoarseViews,
}

/// A position on the way to the board's own for which the sums are known.
#[derive(Clone, Copy)]
struct Frame {
    regions: [Views; REGIONS],
    ply: usize,
    key: u64,
    /// How many changes lead up to it.
    changes: usize,
}

pub struct Accumulator {
    /// Version 0 is all zeros, and change `n` made version `n + 1`.
    versions: Vec<Version>,
    /// The cell that each change touched, and the version that it had before.
    changes: Vec<(Point, u16)>,
    current: [u16; Point::COUNT],
    region_of: [u8; Point::COUNT],
    /// Never empty: the first is the position that the board was set up with.
    frames: Vec<Frame>,
}

impl Accumulator {
    pub fn new<S: Simd>(network: &Network, board: &Board<S>) -> Box<Self> {
        let room = board.empty().len();
        let mut sums = Box::new(Self {
            versions: Vec::with_capacity(room * (CHANGES + 1) + 1),
            changes: Vec::with_capacity(room * (CHANGES + 1)),
            current: [0; Point::COUNT],
            region_of: [0; Point::COUNT],
            frames: Vec::with_capacity(room + 1),
        });
        for point in board.size().points() {
            sums.region_of[point.index()] = features::region(point, board.size()) as u8;
        }
        sums.versions.push(Version { cell: Views::default(), coarse: CoarseViews::default() });
        sums.frames.push(Frame { regions: Default::default(), ply: 0, key: board.key(), changes: 0 });
        board.simd().enter(
            #[inline(always)]
            || sums.refresh(network, board, board.empty()),
        );
        sums
    }

    /// Goes back to the last known position on the board's path, then forward over the moves since.
    #[inline(always)]
    pub fn follow<S: Simd>(&mut self, network: &Network, board: &Board<S>) {
        let on_path = |frame: &Frame| frame.ply <= board.ply() && frame.key == board.history(frame.ply).0;
        let known = self.frames.iter().rposition(on_path).unwrap_or(0);
        let (ply, changes) = (self.frames[known].ply, self.frames[known].changes);
        self.frames.truncate(known + 1);
        self.versions.truncate(changes + 1);
        for (point, before) in self.changes.drain(changes..).rev() {
            self.current[point.index()] = before;
        }
        if ply == board.ply() {
            return;
        }
        let (mut seen, mut played) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for point in (ply + 1..board.ply() + 1).filter_map(|ply| board.history(ply).1) {
            seen |= features::seen_by(board.scan(), point);
            played.insert(point);
        }
        self.frames.extend_from_within(known..);
        self.refresh(network, board, seen & board.empty() | played);
    }

    /// Makes the last frame the board's position, in which only `cells` have changed.
    #[inline(always)]
    fn refresh<S: Simd>(&mut self, network: &Network, board: &Board<S>, cells: Bitboard) {
        let s = board.simd();
        let Some(frame) = self.frames.last_mut() else { return };
        let blank = [[&const { Block([Lanes([0; 16]); 2]) }; 2]; 4];
        // Finding all the rows first lets their cache misses overlap. A stone has blank rows.
        let (mut cells, mut changed) = (cells.iter().peekable(), ArrayVec::<_, CHANGES>::new());
        while cells.peek().is_some() {
            changed.clear();
            for point in cells.by_ref().take(CHANGES) {
                let rows = if board.scan().is_empty(point) {
                    network.find_rows(s, board.scan(), point)
                } else {
                    blank
                };
                self.versions[usize::from(self.current[point.index()])]
                    .cell
                    .iter()
                    .for_each(|old| s.prefetch(old));
                changed.push((point, rows));
            }
            for &(point, ref rows) in &changed {
                let cell = Network::cell(s, rows);
                let before = std::mem::replace(&mut self.current[point.index()], self.versions.len() as u16);
                let old = &self.versions[usize::from(before)].cell;
                let region = &mut frame.regions[usize::from(self.region_of[point.index()])];
                for (view, sum) in region.iter_mut().enumerate() {
                    let change = s.wide_sub_i16(s.load_wide(cell[view]), s.load_wide(old[view]));
                    *sum = s.store_wide(s.wide_add_i16(s.load_wide(*sum), change));
                }
                self.versions.push(Version { cell, coarse: coarse(s, &cell) });
                self.changes.push((point, before));
            }
        }
        (frame.ply, frame.key, frame.changes) = (board.ply(), board.key(), self.changes.len());
    }

    #[inline(always)]
    pub fn regions(&self) -> &[Views; REGIONS] {
        &self.frames[self.frames.len() - 1].regions
    }

    #[inline(always)]
    pub fn cell(&self, point: Point) -> &CoarseViews {
        &self.versions[usize::from(self.current[point.index()])].coarse
    }
}
