//! The board that searches play on: shapes, ranks, candidates and Zobrist key, kept up on each move.

use std::ops::Range;

use super::ranks::{Patch, Ranks};
use super::{Rank, Stencil};
use crate::game::{Position, Rule, TURN_KEY, stone_key};
use crate::grid::{Bitboard, Color, Point, Size};
use crate::platform::simd::Simd;
use crate::scan::Scan;

/// The cells that a stone makes worth trying. Threats and defences are found apart from these.
const NEAR: Stencil = Stencil::new(2, 3);

/// What an undo restores rather than recomputes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Frame {
    near: Bitboard,
    key: u64,
    best: [Rank; 2],
    /// The move that led here, and the one before it.
    recent: [Option<Point>; 2],
    /// Who made that move, which after a pass the ply does not tell.
    mover: Color,
}

impl Frame {
    /// The stone of the move that led here. Only the first frame may have none.
    #[inline(always)]
    fn stone(&self) -> (Point, Color) {
        (self.recent[0].unwrap_or_default(), self.mover)
    }
}

/// A position with its scan and ranks. Moves are not checked: the caller plays on empty cells only.
#[derive(Clone)]
pub struct Board<S> {
    pub(super) scan: Scan,
    ranks: Ranks,
    empty: Bitboard,
    now: Frame,
    earlier: Vec<Frame>,
    /// The ranks that the move at each ply replaced. There is one for each cell that was empty at the start.
    patches: Vec<Patch>,
    to_move: Color,
    rule: Rule,
    size: Size,
    simd: S,
}

impl<S: Simd> Board<S> {
    /// Scans and sorts a position from nothing. It is boxed because it is large.
    pub fn new(simd: S, position: &Position) -> Box<Self> {
        let (rule, size, to_move) = (position.rule(), position.size(), position.to_move());
        let scan = Scan::new(position);
        let ranks = Ranks::new(simd, &scan, rule, size.height());
        let empty: Bitboard = size.points().filter(|&point| position.is_empty(point)).collect();

        let near = position.moves().iter().fold(Bitboard::EMPTY, |near, &point| near | NEAR.at(point));
        let recent = [0, 1].map(|age| position.moves().iter().rev().nth(age).copied());
        let now = Frame { near, key: position.key(), best: ranks.best(simd), recent, mover: !to_move };
        let (earlier, patches) = (Vec::with_capacity(empty.len()), vec![Patch::default(); empty.len()]);
        Box::new(Self { scan, ranks, empty, now, earlier, patches, to_move, rule, size, simd })
    }

    /// Plays for the side to move.
    #[inline(always)]
    pub fn make(&mut self, point: Point) {
        self.simd.enter(
            #[inline(always)]
            || {
                let key = self.key_after(point);
                self.scan.place(point, self.to_move);
                self.earlier.push(self.now);
                self.now.near |= NEAR.at(point);
                self.now.recent = [Some(point), self.now.recent[0]];
                (self.now.key, self.now.mover) = (key, self.to_move);
                self.empty.remove(point);
                self.to_move = !self.to_move;
                self.ranks.update(self.simd, &self.scan, point, &mut self.patches[self.earlier.len() - 1]);
                self.now.best = self.ranks.best(self.simd);
            },
        );
    }

    /// Takes back the last move made.
    #[inline(always)]
    pub fn undo(&mut self) {
        self.simd.enter(
            #[inline(always)]
            || {
                let (Some(point), Some(before)) = (self.now.recent[0], self.earlier.pop()) else { return };
                self.to_move = !self.to_move;
                self.scan.lift(point, self.to_move);
                self.now = before;
                self.empty.insert(point);
                self.ranks.restore(&self.scan, point, &self.patches[self.earlier.len()]);
            },
        );
    }

    /// Hands the turn over without a move. A second pass takes it back; an undo does not.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.now.key ^= TURN_KEY;
    }

    /// The token of the instruction set in use.
    #[inline(always)]
    pub fn simd(&self) -> S {
        self.simd
    }

    /// The rule in force.
    #[inline(always)]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The size of the board.
    #[inline(always)]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose turn it is.
    #[inline(always)]
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The number of moves made since the board was set up.
    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.earlier.len()
    }

    /// The number of stones, dead ones included.
    #[inline(always)]
    pub fn stones(&self) -> usize {
        self.size.cells() - self.patches.len() + self.ply()
    }

    /// Whether no cell is empty.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.ply() == self.patches.len()
    }

    /// The Zobrist key, as [`Position::key`] gives it.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.now.key
    }

    /// The key that a move would give.
    #[inline(always)]
    pub fn key_after(&self, point: Point) -> u64 {
        self.now.key ^ stone_key(point, self.to_move) ^ TURN_KEY
    }

    #[inline(always)]
    fn frame(&self, ply: usize) -> &Frame {
        self.earlier.get(ply).unwrap_or(&self.now)
    }

    /// The key at a ply on the way here, and the move that reached it.
    #[inline(always)]
    pub fn history(&self, ply: usize) -> (u64, Option<Point>) {
        (self.frame(ply).key, self.frame(ply).recent[0])
    }

    /// Goes over the moves since a ply again. It stops at the present position, and at each on the way that faces no four.
    /// `each` gets the plies since the last stop, and a board of which only the scan has been set back to the stop.
    #[inline(always)]
    pub fn retrace(&mut self, from: usize, mut each: impl FnMut(&Self, Range<usize>)) {
        let (mut done, mut shown, end) = (from, self.ply(), self.ply());
        while done < end {
            let is_four = |frame: &Frame| frame.best[frame.mover] == Rank::Five;
            let stop = done + 1 + self.earlier[done + 1..].iter().take_while(|frame| is_four(frame)).count();
            for ply in stop + 1..shown + 1 {
                let (point, color) = self.frame(ply).stone();
                self.scan.lift(point, color);
            }
            for ply in shown + 1..stop + 1 {
                let (point, color) = self.frame(ply).stone();
                self.scan.place(point, color);
            }
            each(self, done + 1..stop + 1);
            (done, shown) = (stop, stop);
        }
    }

    /// The opponent's last move, then the mover's own.
    #[inline(always)]
    pub fn recent(&self) -> [Option<Point>; 2] {
        self.now.recent
    }

    /// The windows and shapes.
    #[inline(always)]
    pub fn scan(&self) -> &Scan {
        &self.scan
    }

    /// The empty cells.
    #[inline(always)]
    pub fn empty(&self) -> Bitboard {
        self.empty
    }

    /// The empty cells near a stone.
    #[inline(always)]
    pub fn candidates(&self) -> Bitboard {
        self.now.near & self.empty
    }

    /// What `color` would make by playing here.
    #[inline(always)]
    pub fn rank(&self, point: Point, color: Color) -> Rank {
        self.ranks.get(point, color)
    }

    /// The highest rank that `color` has anywhere.
    #[inline(always)]
    pub fn best(&self, color: Color) -> Rank {
        self.now.best[color]
    }

    /// The cells where `color` has this rank or a higher one.
    #[inline(always)]
    pub fn at_least(&self, rank: Rank, color: Color) -> Bitboard {
        if self.best(color) < rank { Bitboard::EMPTY } else { self.ranks.at_least(self.simd, rank, color) }
    }
}
