//! A whole game as the network sees it.
//!
//! A move changes few cells. So a cell is listed once for each run of samples through which it stays the
//! same, and the fit works on it once and not once for each sample.

use std::ops::Range;

use super::samples::Lesson;
use crate::evaluate::features::{self, Codebook, Context};
use crate::game::{Position, Rule};
use crate::grid::{Bitboard, Color, Direction, Point, Size};
use crate::simd::Simd;
use crate::sort::Board;

/// An empty cell, for as long as its lines stay the same.
pub struct Cell {
    /// The codebook rows of its four lines, in Black's view and in White's.
    pub rows: [[u32; 2]; 4],
    pub region: usize,
    /// The questions that see it.
    pub life: Range<usize>,
}

/// A move that the search would consider.
pub struct Choice {
    pub point: Point,
    /// Its place among the cells.
    pub cell: usize,
    pub context: [usize; 3],
}

/// One sample, and what the network should say of it.
pub struct Question {
    pub us: Color,
    pub choices: Range<usize>,
    /// The searched move.
    pub best: Point,
    pub target: Option<f32>,
}

#[derive(Default)]
pub struct Features {
    pub cells: Vec<Cell>,
    pub choices: Vec<Choice>,
    pub questions: Vec<Question>,
}

/// Replays games. Storing features would take hundreds of times the memory of storing moves.
pub struct Reader<S> {
    simd: S,
    rule: Rule,
    boards: Vec<Box<Board<S>>>,
    features: Features,
}

impl<S: Simd> Reader<S> {
    pub fn new(simd: S, rule: Rule) -> Self {
        Self { simd, rule, boards: Vec::new(), features: Features::default() }
    }

    /// The place of a board of this size, emptied.
    fn empty_board(&mut self, size: Size) -> usize {
        let index = self.boards.iter().position(|board| board.size() == size).unwrap_or_else(|| {
            self.boards.push(Board::new(self.simd, &Position::new(self.rule, size)));
            self.boards.len() - 1
        });
        while self.boards[index].ply() > 0 {
            self.boards[index].undo();
        }
        index
    }

    #[inline(always)]
    pub fn read(&mut self, Lesson { game, samples }: &Lesson) -> &Features {
        let board = self.empty_board(game.size);
        let (board, out) = (&mut self.boards[board], &mut self.features);
        out.cells.clear();
        out.choices.clear();
        out.questions.clear();
        let (mut places, mut listed, mut stale) = ([0; Point::COUNT], Bitboard::EMPTY, board.empty());
        for (now, sample) in samples.iter().enumerate() {
            for turn in &game.turns[board.ply()..sample.ply.into()] {
                board.make(turn.played);
                stale |= features::seen_by(board.scan(), turn.played);
            }
            for point in (stale & listed).iter() {
                out.cells[places[point.index()]].life.end = now;
            }
            for point in (stale & board.empty()).iter() {
                places[point.index()] = out.cells.len();
                out.cells.push(cell(board, point, now..samples.len()));
            }
            (listed, stale) = (board.empty(), Bitboard::EMPTY);

            let (best, first) = (game.turns[usize::from(sample.ply)].best, out.choices.len());
            let (mut replies, context) = (board.replies().1, Context::new(board));
            replies.insert(best);
            for point in replies.iter() {
                if point == best || board.is_legal(point) {
                    out.choices.push(Choice {
                        point,
                        cell: places[point.index()],
                        context: context.rows(board, point),
                    });
                }
            }
            let choices = first..out.choices.len();
            out.questions.push(Question { us: board.to_move(), choices, best, target: sample.target });
        }
        out
    }
}

#[inline(always)]
fn cell<S: Simd>(board: &Board<S>, point: Point, life: Range<usize>) -> Cell {
    let (codebook, mut rows) = (Codebook::of(board.rule()), [[0; 2]; 4]);
    for (rows, direction) in rows.iter_mut().zip(Direction::ALL) {
        let [black, white] = Codebook::rows(codebook.lines_at(board.scan(), point, direction), direction);
        *rows = [black as u32, white as u32];
    }
    Cell { rows, region: features::region(point, board.size()), life }
}
