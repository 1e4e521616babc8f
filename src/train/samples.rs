//! Training positions with their targets, and the features that the network reads from one.

use rayon::prelude::*;

use super::games::{CERTAIN, Game};
use crate::evaluate::features::{self, Codebook, Context};
use crate::evaluate::score::Score;
use crate::game::{Position, Rule};
use crate::grid::{Color, Direction, Size};
use crate::simd::{Isa, Simd, dispatch};
use crate::sort::{Board, Rank};

/// How much of a position's target comes from the rest of the game rather than from its own search.
const HINDSIGHT: f32 = 0.75;
/// One game in this many is kept out of the fit, to measure it.
const HELD_OUT_EVERY: u32 = 50;

/// A position, by its game and ply, with the expected result for the side to move.
#[derive(Clone, Copy)]
pub struct Sample {
    pub(super) game: u32,
    pub(super) ply: u16,
    target: f32,
}

/// Games, and the positions in them that a search would evaluate.
pub struct Samples {
    pub rule: Rule,
    games: Vec<Game>,
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
}

impl Samples {
    pub fn new(rule: Rule, games: Vec<Game>) -> Self {
        let all: Vec<Sample> = dispatch!(Isa::default(), |simd| {
            let of_game = |reader: &mut Reader<_>, (index, game)| reader.samples(index, game);
            games
                .par_iter()
                .enumerate()
                .map_init(|| Reader::new(simd, rule), of_game)
                .flatten_iter()
                .collect()
        });
        let (held_out, training) =
            all.into_iter().partition(|s| games[s.game as usize].number % HELD_OUT_EVERY == 1);
        Self { rule, games, training, held_out }
    }
}

/// An empty cell.
pub struct Cell {
    /// The codebook rows of its four lines, in the mover's view and then in the opponent's.
    pub rows: [[u32; 4]; 2],
    pub region: usize,
}

/// A move that the search would consider.
pub struct Choice {
    /// Its place among the cells.
    pub cell: usize,
    pub context: [usize; 3],
}

/// One position as the network sees it, and what it should say.
#[derive(Default)]
pub struct Features {
    pub side: usize,
    pub cells: Vec<Cell>,
    pub choices: Vec<Choice>,
    /// The place of the searched move among the choices.
    pub best: usize,
    pub target: f32,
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

    fn samples(&mut self, index: usize, game: &Game) -> Vec<Sample> {
        let board = self.empty_board(game.size);
        let (board, mut samples) = (&mut self.boards[board], Vec::new());
        for (ply, (turn, target)) in game.turns.iter().zip(targets(game)).enumerate() {
            let faces_four = board.best(!board.to_move()) == Rank::Five;
            if ply >= game.opening.into() && !faces_four && board.quick_win().is_none() {
                samples.push(Sample { game: index as u32, ply: ply as u16, target });
            }
            board.make(turn.played);
        }
        samples
    }

    #[inline(always)]
    pub fn features(&mut self, samples: &Samples, sample: Sample) -> &Features {
        let game = &samples.games[sample.game as usize];
        let board = self.empty_board(game.size);
        let (board, out) = (&mut self.boards[board], &mut self.features);
        game.turns[..sample.ply.into()].iter().for_each(|turn| board.make(turn.played));
        let (us, best) = (Color::of_ply(sample.ply.into()), game.turns[usize::from(sample.ply)].best);
        let (replies, codebook) = (board.replies().1, Codebook::of(self.rule));
        (out.side, out.target) = (features::side(self.rule, us), sample.target);
        out.cells.clear();
        out.choices.clear();
        for point in board.empty().iter() {
            if point == best {
                out.best = out.choices.len();
            }
            if point == best || (replies.contains(point) && board.is_legal(point)) {
                out.choices
                    .push(Choice { cell: out.cells.len(), context: Context::new(board).rows(board, point) });
            }
            let mut rows = [[0; 4]; 2];
            for direction in Direction::ALL {
                let by_color = codebook.rows(board.scan(), point, direction);
                rows[0][direction as usize] = by_color[us] as u32;
                rows[1][direction as usize] = by_color[!us] as u32;
            }
            out.cells.push(Cell { rows, region: features::region(point, game.size) });
        }
        out
    }
}

/// Each score blended with those that follow, and so with the result. An explored move cuts the chain,
/// since what came after it says nothing of the position before.
fn targets(game: &Game) -> Vec<f32> {
    let mut later: Option<f32> = None;
    let backwards = game.turns.iter().rev().map(|turn| {
        let searched = Score(turn.score).win_rate() as f32;
        let hindsight = later.filter(|_| turn.played == turn.best && turn.score.abs() < CERTAIN);
        *later.insert(hindsight.map_or(searched, |later| searched + HINDSIGHT * (1.0 - later - searched)))
    });
    let mut targets: Vec<f32> = backwards.collect();
    targets.reverse();
    targets
}
