//! One colour's positions of a line, as the network sees them.
//!
//! A move changes few cells. So a cell is listed once for each run of samples through which it stays the
//! same, and the fit works on it once and not once for each sample.

use std::ops::Range;

use super::link::Link;
use super::sparse::{Gated, Member};
use crate::app::train::samples::{SideSamples, choices};
use crate::evaluate::features::{self, Codebook, Context, PATTERN_REACH};
use crate::game::{Position, Rule};
use crate::grid::{Bitboard, Direction, Point, Size};
use crate::platform::simd::Simd;
use crate::scan::{Plane, Scan, plane, slot};
use crate::sort::{Board, Stencil};

/// The pairs of cells that a move sees: one for each direction and distance.
const RAYS: usize = Direction::ALL.len() * PATTERN_REACH;

/// What belongs to a sample's whole board.
pub struct Question {
    pub ranks: usize,
    pub phase: usize,
    pub choices: Range<usize>,
}

/// Cell `n` is made of views `2n` and `2n + 1`, the mover's and the opponent's. Cell 0 is all zeros, and stands
/// for a stone or the edge. Each has two parts, likewise numbered: for its own move, and its message.
#[derive(Default)]
pub struct Features {
    pub questions: Vec<Question>,
    /// Each cell with its region, and the questions that see it.
    pub cells: Vec<Member>,
    /// The rows of `PATTERN` in each view, and of `SHAPES` in the mover's views and in the opponent's.
    pub patterns: Vec<Link<1>>,
    pub shapes: [Vec<Link<1>>; 2],
    /// The number of each foul, for its cell and for its region in each question.
    pub foul_cells: Vec<Link<1>>,
    pub foul_regions: Vec<Link<1>>,

    /// For each choice of each question: its point, its own part, its rows of `CONTEXT`, and its messages.
    pub points: Vec<Point>,
    pub own: Vec<Link<1>>,
    pub context: Vec<Link<3>>,
    pub rays: Vec<[Gated; RAYS]>,

    pub threats: Vec<Threat>,
}

/// A cell of one question on which either side would make a threat. It reads both parts of a cell as one row.
pub struct Threat {
    pub question: usize,
    pub region: usize,
    pub ranks: usize,
    pub cell: u16,
    pub rays: [Gated; RAYS],
}

/// Replays games. Storing features would take thousands of times the memory of storing moves.
pub struct Reader<S> {
    simd: S,
    rule: Rule,
    boards: Vec<Box<Board<S>>>,
}

impl<S: Simd> Reader<S> {
    pub fn new(simd: S, rule: Rule) -> Self {
        Self { simd, rule, boards: Vec::new() }
    }

    fn empty_board(&mut self, size: Size) -> &mut Board<S> {
        let index = self.boards.iter().position(|board| board.size() == size).unwrap_or_else(|| {
            self.boards.push(Board::new(self.simd, &Position::new(self.rule, size)));
            self.boards.len() - 1
        });
        while self.boards[index].ply() > 0 {
            self.boards[index].undo();
        }
        &mut self.boards[index]
    }

    #[inline(always)]
    pub fn read(&mut self, SideSamples { line, samples }: &SideSamples) -> Features {
        let size = line.game.size;
        let (board, mut out) = (self.empty_board(size), Features::default());
        out.cells.push(Member { group: 0, moments: 0..0 });
        let (mut cells, mut stale): (Plane<u16>, _) = (plane(0), board.empty());
        for (now, sample) in samples.iter().enumerate() {
            for point in line.moves().take(sample.ply.into()).skip(board.ply()) {
                board.make(point);
                stale |= seen_by(board.scan(), point);
            }
            // A foul can come and go while its lines stay the same, so its cell lasts for one question.
            let mut fouls = Vec::new();
            features::fouls(board, |point, row| fouls.push((point, row)));
            let fouled: Bitboard = fouls.iter().map(|foul| foul.0).collect();
            for point in (stale | fouled).iter().filter(|&point| size.contains(point)) {
                let old = std::mem::take(&mut cells[slot(point, 0)]);
                out.cells[usize::from(old)].moments.end = now;
                if board.scan().is_empty(point) {
                    cells[slot(point, 0)] = out.add_cell(board, point, now..samples.len()) as u16;
                }
            }
            stale = fouled;
            for (point, row) in fouls {
                out.foul_cells.push(Link::new(cells[slot(point, 0)].into(), [row]));
                out.foul_regions
                    .push(Link::new(now * features::REGIONS + features::region(point, size), [row]));
            }
            let choices = choices(board, line.turn(sample.ply.into()));
            out.add_question(board, &cells, choices);
        }
        out
    }
}

impl Features {
    /// Returns the cell's number.
    #[inline(always)]
    fn add_cell<S: Simd>(&mut self, board: &Board<S>, point: Point, moments: Range<usize>) -> usize {
        let (codebook, us, cell) = (Codebook::of(board.rule()), board.to_move(), self.cells.len());
        for direction in Direction::ALL {
            let (lines, diagonal) =
                (codebook.lines_at(board.scan(), point, direction), direction as usize / 2);
            for (view, number) in [lines[us], lines[!us]].into_iter().enumerate() {
                if number != Codebook::BLANK {
                    let line = codebook.lines()[usize::from(number)];
                    self.patterns
                        .push(Link::new(2 * cell + view, [2 * usize::from(line.pattern) + diagonal]));
                    self.shapes[view]
                        .push(Link::new(2 * cell + view, [2 * usize::from(line.shapes) + diagonal]));
                }
            }
        }
        self.cells.push(Member { group: features::region(point, board.size()), moments });
        cell
    }

    #[inline(always)]
    fn add_question<S: Simd>(&mut self, board: &Board<S>, cells: &Plane<u16>, choices: Bitboard) {
        let (first, context) = (self.points.len(), Context::new(board));
        for point in choices.iter() {
            self.own.push(Link::new(self.points.len(), [2 * usize::from(cells[slot(point, 0)])]));
            self.context.push(Link::new(self.points.len(), context.rows(board, point)));
            self.rays.push(rays_of(board, point, |at| 2 * cells[at] + 1));
            self.points.push(point);
        }
        for point in features::threat_cells(board).iter() {
            self.threats.push(Threat {
                question: self.questions.len(),
                region: features::region(point, board.size()),
                ranks: features::rank_pair(board, point),
                cell: cells[slot(point, 0)],
                rays: rays_of(board, point, |at| cells[at]),
            });
        }
        let (ranks, phase) = (features::best_ranks(board), features::phase(board));
        self.questions.push(Question { ranks, phase, choices: first..self.points.len() });
    }
}

/// The pairs of cells that a point sees, with their gates. `row` gives the row for a place in a plane.
#[inline(always)]
fn rays_of<S: Simd>(board: &Board<S>, point: Point, row: impl Fn(usize) -> u16) -> [Gated; RAYS] {
    let mut rays = [Gated::default(); RAYS];
    for (rays, direction) in rays.as_chunks_mut::<PATTERN_REACH>().0.iter_mut().zip(Direction::ALL) {
        let kind = features::gate_kind(board, point, direction);
        for (index, ray) in rays.iter_mut().enumerate() {
            let offset = (index as isize + 1) * direction.stride();
            let from = [row(slot(point, -offset)), row(slot(point, offset))];
            *ray = Gated { gate: (kind * PATTERN_REACH + index) as u16, from };
        }
    }
    rays
}

/// The cells whose lines a stone changes, and its own.
#[inline(always)]
fn seen_by(scan: &Scan, point: Point) -> Bitboard {
    const LINES: [Stencil; 2] = [Stencil::new(0, 4), Stencil::new(0, 5)];
    LINES[scan.reach() - 4].at(point)
}
