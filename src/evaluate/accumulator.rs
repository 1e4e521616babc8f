//! The network's cell vectors and region sums, brought up to date only when a score is needed.
//!
//! Most moves in a search are fours and blocks that are taken back unevaluated, and cost nothing here.
//! A changed cell gets a new version on a stack, so that going back copies no vector.

use super::features::{self, Codebook, Lines, REGIONS};
use super::network::{CoarseViews, Network, Views, clip, coarse};
use crate::grid::{Direction, Point};
use crate::simd::Simd;
use crate::sort::Board;

/// The most lines that one move changes: five cells each way, in four directions.
const CHANGES: usize = 40;

/// One version of one cell.
#[derive(Default)]
struct Version {
    /// The sum of its four lines, before it is clipped.
    sums: Views,
    coarse: CoarseViews,
}

/// How a version came about. It is kept apart from the vectors, which fill whole cache lines.
#[derive(Clone, Copy)]
struct Change {
    point: Point,
    /// The cell's version until then.
    before: u16,
    lines: [Lines; 4],
}

const BLANK: [Lines; 4] = [[Codebook::BLANK; 2]; 4];

/// One line of one cell, and what it has become.
#[derive(Clone, Copy)]
struct Update {
    point: Point,
    direction: Direction,
    lines: Lines,
}

const NO_UPDATE: Update = Update { point: Point::at(0, 0), direction: Direction::ALL[0], lines: BLANK[0] };

/// A position on the way to the board's own for which the sums are known.
#[derive(Clone, Copy)]
struct Frame {
    regions: [Views; REGIONS],
    ply: usize,
    key: u64,
    /// How many versions lead up to it.
    versions: usize,
}

pub struct Accumulator {
    /// Version 0 is all zeros.
    versions: Vec<Version>,
    /// One for each version.
    changes: Vec<Change>,
    current: [u16; Point::COUNT],
    region_of: [u8; Point::COUNT],
    /// Never empty: the first is the position that the board was set up with.
    frames: Vec<Frame>,
}

impl Accumulator {
    pub fn new<S: Simd>(network: &Network, board: &Board<S>) -> Box<Self> {
        let room = board.empty().len();
        let most = room * (Direction::ALL.len() + CHANGES + 1) + 1;
        let mut sums = Box::new(Self {
            versions: Vec::with_capacity(most),
            changes: Vec::with_capacity(most),
            current: [0; Point::COUNT],
            region_of: [0; Point::COUNT],
            frames: Vec::with_capacity(room + 1),
        });
        for point in board.size().points() {
            sums.region_of[point.index()] = features::region(point, board.size()) as u8;
        }
        sums.versions.push(Version::default());
        sums.changes.push(Change { point: Point::at(0, 0), before: 0, lines: BLANK });
        sums.frames.push(Frame { regions: Default::default(), ply: 0, key: board.key(), versions: 1 });
        board.simd().enter(
            #[inline(always)]
            || {
                for point in board.empty().iter() {
                    let mut updates =
                        Direction::ALL.map(|direction| Update { point, direction, ..NO_UPDATE });
                    sums.update(network, board, &mut updates);
                }
            },
        );
        sums.frames[0].versions = sums.versions.len();
        sums
    }

    /// Goes back to the last known position on the board's path, then forward over the moves since.
    #[inline(always)]
    pub fn follow<S: Simd>(&mut self, network: &Network, board: &Board<S>) {
        let on_path = |frame: &Frame| frame.ply <= board.ply() && frame.key == board.history(frame.ply).0;
        let known = self.frames.iter().rposition(on_path).unwrap_or(0);
        let (ply, versions) = (self.frames[known].ply, self.frames[known].versions);
        self.frames.truncate(known + 1);
        self.versions.truncate(versions);
        for change in self.changes.drain(versions..).rev() {
            self.current[change.point.index()] = change.before;
        }
        if ply == board.ply() {
            return;
        }
        self.frames.extend_from_within(known..);
        for stone in (ply + 1..board.ply() + 1).filter_map(|ply| board.history(ply).1) {
            self.place(network, board, stone);
        }
        let frame = &mut self.frames[known + 1];
        (frame.ply, frame.key, frame.versions) = (board.ply(), board.key(), self.versions.len());
    }

    /// Takes in one of the board's stones. Its cell counts for nothing from now on.
    #[inline(always)]
    fn place<S: Simd>(&mut self, network: &Network, board: &Board<S>, stone: Point) {
        let (mut updates, mut count) = ([NO_UPDATE; CHANGES], 0);
        for distance in 1..board.scan().reach() as isize + 1 {
            for direction in Direction::ALL {
                for point in [stone.step(direction, -distance), stone.step(direction, distance)] {
                    // Which cells are empty is too hard to guess for a branch.
                    (updates[count].point, updates[count].direction) = (point, direction);
                    count += usize::from(board.scan().is_empty(point));
                }
            }
        }
        self.update(network, board, &mut updates[..count]);
        self.replace(board.simd(), stone, Views::default(), BLANK);
    }

    /// Reads these lines from the board, and swaps the rows of those that have changed.
    #[inline(always)]
    fn update<S: Simd>(&mut self, network: &Network, board: &Board<S>, updates: &mut [Update]) {
        let (s, mut count) = (board.simd(), 0);
        // Finding all the rows first lets their cache misses overlap.
        for index in 0..updates.len() {
            let Update { point, direction, .. } = updates[index];
            let lines = network.codebook().lines_at(board.scan(), point, direction);
            network.rows(lines, direction).into_iter().for_each(|row| s.prefetch(row));
            updates[count] = Update { point, direction, lines };
            count += usize::from(lines != self.changes[self.version(point)].lines[direction as usize]);
        }
        for &Update { point, direction, lines } in &updates[..count] {
            let before = self.version(point);
            let (mut sums, known) = (self.versions[before].sums, self.changes[before].lines);
            let (old, new) =
                (network.rows(known[direction as usize], direction), network.rows(lines, direction));
            for (view, sum) in sums.iter_mut().enumerate() {
                let change = s.wide_sub_i16(s.load_wide(*new[view]), s.load_wide(*old[view]));
                *sum = s.store_wide(s.wide_add_i16(s.load_wide(*sum), change));
            }
            self.replace(s, point, sums, known).lines[direction as usize] = lines;
        }
    }

    /// Gives a cell a new version, and its region the difference.
    #[inline(always)]
    fn replace<S: Simd>(&mut self, s: S, point: Point, sums: Views, lines: [Lines; 4]) -> &mut Change {
        let (number, last) = (self.versions.len(), self.frames.len() - 1);
        let before = std::mem::replace(&mut self.current[point.index()], number as u16);
        let (old, new) = (clip(s, &self.versions[usize::from(before)].sums), clip(s, &sums));
        let region = &mut self.frames[last].regions[usize::from(self.region_of[point.index()])];
        for (view, sum) in region.iter_mut().enumerate() {
            *sum = s.store_wide(s.wide_add_i16(s.load_wide(*sum), s.wide_sub_i16(new[view], old[view])));
        }
        self.versions.push(Version { sums, coarse: coarse(s, new) });
        self.changes.push(Change { point, before, lines });
        &mut self.changes[number]
    }

    #[inline(always)]
    fn version(&self, point: Point) -> usize {
        self.current[point.index()].into()
    }

    #[inline(always)]
    pub fn regions(&self) -> &[Views; REGIONS] {
        &self.frames[self.frames.len() - 1].regions
    }

    #[inline(always)]
    pub fn cell(&self, point: Point) -> &CoarseViews {
        &self.versions[self.version(point)].coarse
    }
}
