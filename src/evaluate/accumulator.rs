//! The network's cell vectors and region sums, brought up to date only when a score is needed.
//!
//! Most moves in a search are fours and blocks that are taken back unevaluated, and cost nothing here.
//! A changed cell gets a new version on a stack, so that going back copies no vector.

use arrayvec::ArrayVec;

use super::features::{self, Codebook, Lines, REGIONS};
use super::first_layer::{FirstLayer, View};
use super::layout::{CELL_MAX, VIEW};
use crate::grid::{Direction, Point};
use crate::platform::simd::Simd;
use crate::scan::{Scan, slot};
use crate::sort::Board;

/// The most lines that one move changes: five cells each way, in four directions.
const CHANGES: usize = 40;
/// The main search goes no deeper, so it never allocates. The solver may.
const RESERVED_PLIES: usize = 128;
const BLANK: Lines = [Codebook::BLANK; 2];

/// Black's view and White's.
pub type Views = [View; 2];

/// One line of one cell, as a number below [`Self::COUNT`].
#[derive(Clone, Copy, Default)]
struct Place(u16);

impl Place {
    const COUNT: usize = Direction::ALL.len() * Point::COUNT;

    #[inline(always)]
    fn new(point: Point, direction: Direction) -> Self {
        Self((direction as usize * Point::COUNT + point.index()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    #[inline(always)]
    fn point(self) -> Point {
        Point::from_index(self.index())
    }

    #[inline(always)]
    fn direction(self) -> Direction {
        Direction::ALL[self.index() / Point::COUNT]
    }
}

/// How a version came about. It is kept apart from the vectors, which fill whole cache lines.
#[derive(Clone, Copy, Default)]
pub struct Change {
    place: Place,
    /// The cell's version until then, and what the line was.
    before: u16,
    lines: Lines,
}

impl Change {
    #[inline(always)]
    pub fn point(self) -> Point {
        self.place.point()
    }

    #[inline(always)]
    pub fn before(self) -> usize {
        self.before.into()
    }
}

/// All that a new version is made of.
struct Recipe<'a> {
    before: &'a Views,
    old: [&'a View; 2],
    new: [&'a View; 2],
    region: u8,
}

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
    /// The sum of a cell's four lines, before it is clipped. Version 0 is all zeros. The list grows ahead of
    /// need and never shrinks, so that writing a version takes no test.
    versions: Vec<Views>,
    /// One for each version.
    changes: Vec<Change>,
    current: [u16; Point::COUNT],
    lines: [Lines; Place::COUNT],
    region_of: [u8; Point::COUNT],
    /// Never empty: the first is the position that the board was set up with.
    frames: Vec<Frame>,
}

impl Accumulator {
    pub fn new<S: Simd>(layer: &FirstLayer, board: &Board<S>) -> Box<Self> {
        let room = board.empty().len();
        let plies = room.min(RESERVED_PLIES) + 1;
        let most = room + plies * (CHANGES + 1);
        let mut sums = Box::new(Self {
            versions: Vec::with_capacity(most),
            changes: Vec::with_capacity(most),
            current: [0; _],
            lines: [BLANK; _],
            region_of: [0; _],
            frames: Vec::with_capacity(plies),
        });
        sums.versions.push(Views::default());
        sums.changes.push(Change::default());
        sums.frames.push(Frame { regions: Default::default(), ply: 0, key: board.key(), versions: room + 1 });
        board.simd().enter(
            #[inline(always)]
            || {
                for point in board.empty().iter() {
                    sums.set_up(layer, board, point);
                }
            },
        );
        sums
    }

    /// Gives a cell its first version.
    #[inline(always)]
    fn set_up<S: Simd>(&mut self, layer: &FirstLayer, board: &Board<S>, point: Point) {
        let (s, mut sums, region) = (board.simd(), Views::default(), features::region(point, board.size()));
        for direction in Direction::ALL {
            let lines = layer.codebook.lines_at(board.scan(), point, direction);
            self.lines[Place::new(point, direction).index()] = lines;
            for (sum, row) in sums.iter_mut().zip(Codebook::rows(lines, direction)) {
                *sum = s.store_wide(s.wide_add_i16(s.load_wide(*sum), s.load_wide(layer.rows[row])));
            }
        }
        exchange(s, &mut self.frames[0].regions[region], &Views::default(), &sums);
        (self.region_of[point.index()], self.current[point.index()]) =
            (region as u8, self.versions.len() as u16);
        self.versions.push(sums);
        self.changes.push(Change { place: Place::new(point, Direction::Row), ..Change::default() });
    }

    /// Goes back to the last known position on the board's path, then forward over the moves since.
    /// Returns how many versions stayed as they were.
    #[inline(always)]
    pub fn follow<S: Simd>(&mut self, layer: &FirstLayer, board: &mut Board<S>) -> usize {
        let on_path = |frame: &Frame| frame.ply <= board.ply() && frame.key == board.history(frame.ply).0;
        let known = self.frames.iter().rposition(on_path).unwrap_or(0);
        let Frame { ply, versions: kept, .. } = self.frames[known];
        for change in self.changes[kept..self.count()].iter().rev() {
            self.current[change.point().index()] = change.before;
            self.lines[change.place.index()] = change.lines;
        }
        self.frames.truncate(known + 1);
        // The positions on the way get frames too, since the next question is often about another of their children.
        board.retrace(
            ply,
            #[inline(always)]
            |board, plies| {
                let (last, ply) = (self.frames.len() - 1, plies.end - 1);
                self.frames.extend_from_within(last..);
                (self.frames[last + 1].ply, self.frames[last + 1].key) = (ply, board.history(ply).0);
                for stone in plies.filter_map(|ply| board.history(ply).1) {
                    self.place(layer, board, stone);
                }
            },
        );
        kept
    }

    /// Takes in one of the board's stones. Its cell counts for nothing from now on.
    #[inline(always)]
    fn place<S: Simd>(&mut self, layer: &FirstLayer, board: &Board<S>, stone: Point) {
        let (s, first, last) = (board.simd(), self.count(), self.frames.len() - 1);
        if self.versions.len() <= first + CHANGES {
            self.grow();
        }
        let (rows, codebook, frame) = (&layer.rows[..], layer.codebook, &mut self.frames[last]);
        let (known, fresh) = self.versions.split_at_mut(first);
        let (changes, mut recipes) =
            (&mut self.changes[first..][..=CHANGES], ArrayVec::<Recipe, CHANGES>::new());

        // Finding all the vectors first lets their cache misses overlap.
        let (places, count) = places_seen(board.scan(), stone);
        for &place in &places[..count] {
            let (point, direction) = (place.point(), place.direction());
            let (old, new) = (self.lines[place.index()], codebook.lines_at(board.scan(), point, direction));
            if old == new {
                continue;
            }
            let before = std::mem::replace(&mut self.current[point.index()], (first + recipes.len()) as u16);
            (self.lines[place.index()], changes[recipes.len()]) = (new, Change { place, before, lines: old });
            let ([a, b], [c, d]) = (Codebook::rows(old, direction), Codebook::rows(new, direction));
            let (before, region) = (&known[usize::from(before)], self.region_of[point.index()]);
            s.prefetch(&rows[c]);
            s.prefetch(&rows[d]);
            recipes.push(Recipe { before, old: [&rows[a], &rows[b]], new: [&rows[c], &rows[d]], region });
        }
        for (Recipe { before, old, new, region }, version) in recipes.iter().zip(&mut *fresh) {
            let (region, before, mut sums) =
                (&mut frame.regions[usize::from(*region)], **before, Views::default());
            for view in 0..2 {
                let change = s.wide_sub_i16(s.load_wide(*new[view]), s.load_wide(*old[view]));
                sums[view] = s.store_wide(s.wide_add_i16(s.load_wide(before[view]), change));
            }
            *version = sums;
            exchange(s, region, &before, &sums);
        }

        let (place, count) = (Place::new(stone, Direction::Row), recipes.len());
        let before = std::mem::replace(&mut self.current[stone.index()], (first + count) as u16);
        (fresh[count], changes[count]) =
            (Views::default(), Change { place, before, lines: self.lines[place.index()] });
        let region = &mut frame.regions[usize::from(self.region_of[stone.index()])];
        exchange(s, region, &known[usize::from(before)], &Views::default());
        frame.versions = first + count + 1;
    }

    /// Makes room for the versions of one more move.
    #[cold]
    fn grow(&mut self) {
        let room = self.count() + CHANGES + 1;
        self.versions.resize(room, Views::default());
        self.changes.resize(room, Change::default());
    }

    /// How many versions lead up to the present position.
    #[inline(always)]
    fn count(&self) -> usize {
        self.frames[self.frames.len() - 1].versions
    }

    /// Those versions, and how each came about.
    #[inline(always)]
    pub fn versions(&self) -> (&[Views], &[Change]) {
        (&self.versions[..self.count()], &self.changes[..self.count()])
    }

    /// The versions for which memory is reserved.
    pub fn room(&self) -> usize {
        self.versions.capacity()
    }

    /// The present version of an empty cell.
    #[inline(always)]
    pub fn version(&self, point: Point) -> usize {
        self.current[point.index()].into()
    }

    #[inline(always)]
    pub fn regions(&self) -> &[Views; REGIONS] {
        &self.frames[self.frames.len() - 1].regions
    }

    #[inline(always)]
    pub fn region_of(&self, point: Point) -> usize {
        self.region_of[point.index()].into()
    }
}

/// The lines of empty cells that a stone lies on, nearest first, and their number.
#[inline(always)]
fn places_seen(scan: &Scan, stone: Point) -> ([Place; CHANGES], usize) {
    let mut seen = ([Place::default(); CHANGES], 0);
    add_ring(&mut seen, scan, stone, 1);
    add_ring(&mut seen, scan, stone, 2);
    add_ring(&mut seen, scan, stone, 3);
    add_ring(&mut seen, scan, stone, 4);
    if scan.reach() > 4 {
        add_ring(&mut seen, scan, stone, 5);
    }
    seen
}

/// The eight cells at one distance. With that a constant, so is every offset.
#[inline(always)]
fn add_ring((places, count): &mut ([Place; CHANGES], usize), scan: &Scan, stone: Point, distance: isize) {
    for direction in Direction::ALL {
        for way in 0..2 {
            let steps = distance * (2 * way - 1);
            // Which cells are empty is too hard to guess for a branch.
            places[*count] = Place::new(stone.step(direction, steps), direction);
            *count += usize::from(scan.planes().1[slot(stone, steps * direction.stride())] & 1);
        }
    }
}

/// Puts one version of a cell into its region in place of another.
#[inline(always)]
fn exchange<S: Simd>(s: S, region: &mut Views, old: &Views, new: &Views) {
    for view in 0..2 {
        let change = s.wide_sub_i16(clip(s, new[view]), clip(s, old[view]));
        region[view] = s.store_wide(s.wide_add_i16(s.load_wide(region[view]), change));
    }
}

/// One view of a cell, from the sum of its lines.
#[inline(always)]
fn clip<S: Simd>(s: S, sum: View) -> S::Wide {
    s.wide_min_i16(s.wide_max_i16(s.load_wide(sum), s.wide_splat_i32(0)), s.load_wide([CELL_MAX; VIEW]))
}
