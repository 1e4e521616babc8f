//! The positions of each game that are worth fitting, and their targets.

use rayon::prelude::*;

use super::line::Line;
use crate::evaluate::fading;
use crate::evaluate::score::Score;
use crate::game::{Position, Rule};
use crate::grid::{Bitboard, Color, Point};
use crate::platform::simd::{Isa, Simd, dispatch};
use crate::record::formats::self_play::CERTAIN;
use crate::record::{SelfPlayGame, SelfPlayTurn};
use crate::search::Params;
use crate::solve::Fours;
use crate::sort::{Board, Rank};

/// How much of a position's target comes from the rest of the game rather than from its own search.
const HINDSIGHT: f32 = 0.6;
/// A rival that scores this much less than the best move has a share of the policy that is smaller by a factor of e.
const TEMPERATURE: f32 = 25.0;
/// One game in this many is kept out of the fit, to measure it. Games take the sizes in turn, and a
/// prime holds out the same share of each.
const HELD_OUT_EVERY: u32 = 47;

/// A position in which a search would ask the network.
#[derive(Clone, Copy)]
pub struct Sample {
    pub ply: u16,
    /// The expected result for the side to move. There is none if fours win: a leaf finds that out for
    /// itself, and the value does better for not trying to.
    pub target: Option<f32>,
}

/// A line, and one colour's samples in the order of play. There is at least one.
pub struct SideSamples {
    pub line: Line,
    pub samples: Vec<Sample>,
}

/// All that a fit learns from, and is measured on.
pub struct Samples {
    pub rule: Rule,
    pub training: Vec<SideSamples>,
    pub held_out: Vec<SideSamples>,
}

impl Samples {
    pub fn new(rule: Rule, games: Vec<SelfPlayGame>) -> Self {
        let (held_out, training) =
            SideSamples::all(rule, games).into_iter().partition(|side| is_held_out(&side.line.game));
        Self { rule, training, held_out }
    }

    /// The number of positions to fit, and the number held out.
    pub fn counts(&self) -> [usize; 2] {
        [&self.training, &self.held_out].map(|games| games.iter().map(|side| side.samples.len()).sum())
    }
}

impl SideSamples {
    pub fn all(rule: Rule, games: Vec<SelfPlayGame>) -> Vec<Self> {
        let by_color = |line: Line| {
            let (black, white) = samples(rule, &line).into_iter().partition(|sample| sample.ply % 2 == 0);
            [black, white].map(|samples| Self { line: line.clone(), samples })
        };
        games
            .into_par_iter()
            .flat_map_iter(Line::all)
            .flat_map_iter(by_color)
            .filter(|side| !side.samples.is_empty())
            .collect()
    }

    pub fn color(&self) -> Color {
        Color::of_ply(self.samples[0].ply.into())
    }
}

pub fn is_held_out(game: &SelfPlayGame) -> bool {
    game.number % HELD_OUT_EVERY == 1
}

pub fn samples(rule: Rule, line: &Line) -> Vec<Sample> {
    dispatch!(Isa::default(), |simd| {
        let (mut board, mut leaves) = (Board::new(simd, &Position::new(rule, line.game.size)), Vec::new());
        let (first, scored) = line.scored();
        line.moves().take(first).for_each(|point| board.make(point));
        let leaf_fours = Params::default().leaf_fours as u32;
        for turn in scored {
            leaves.push(Leaf::of(&mut board, leaf_fours));
            board.make(turn.played);
        }
        let plies = (first as u16..).zip(leaves.iter().copied()).zip(targets(scored, &leaves));
        let sample = |((ply, leaf), target)| match leaf {
            Leaf::Block | Leaf::QuickWin => None,
            Leaf::WinByFours => Some(Sample { ply, target: None }),
            Leaf::Valued => Some(Sample { ply, target: Some(target) }),
        };
        let is_early = |sample: &Sample| !fading::has_begun(rule, line.game.size, sample.ply.into());
        plies.filter_map(sample).filter(is_early).collect()
    })
}

/// What a search does with a position at its horizon.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaf {
    Block,
    QuickWin,
    WinByFours,
    Valued,
}

impl Leaf {
    #[inline(always)]
    pub fn of<S: Simd>(board: &mut Board<S>, leaf_fours: u32) -> Self {
        if board.best(!board.to_move()) == Rank::Five {
            Self::Block
        } else if board.quick_win().is_some() {
            Self::QuickWin
        } else if Fours::new(leaf_fours).win(board).is_some() {
            Self::WinByFours
        } else {
            Self::Valued
        }
    }
}

/// The moves that a search would consider.
#[inline(always)]
pub fn considered<S: Simd>(board: &mut Board<S>) -> Bitboard {
    let cells = board.replies().1;
    if board.rule().has_fouls(board.to_move()) {
        cells.iter().filter(|&point| board.is_legal(point)).collect()
    } else {
        cells
    }
}

/// The moves among which the policy chooses: those, and any that the search has rated.
#[inline(always)]
pub fn choices<S: Simd>(board: &mut Board<S>, turn: &SelfPlayTurn) -> Bitboard {
    let mut cells = considered(board);
    turn.rivals.iter().chain([&turn.best]).for_each(|rated| cells.insert(rated.point));
    cells
}

/// The share of the policy that each rated move should have.
pub fn policy_target(turn: &SelfPlayTurn) -> impl Iterator<Item = (Point, f32)> {
    let rated = || turn.rivals.iter().chain([&turn.best]);
    let odds = |score: i32| ((score - turn.best.score).min(0) as f32 / TEMPERATURE).exp();
    let total: f32 = rated().map(|rated| odds(rated.score)).sum();
    rated().map(move |rated| (rated.point, odds(rated.score) / total))
}

/// Each score blended with those that follow, and so with the result. An explored move cuts the chain,
/// since what came after it says nothing of the position before. The score of a block is left out: a forced move
/// is played without a search.
fn targets(turns: &[SelfPlayTurn], leaves: &[Leaf]) -> Vec<f32> {
    let mut later: Option<f32> = None;
    let backwards = turns.iter().zip(leaves).rev().map(|(turn, &leaf)| {
        let searched = Score(turn.best.score).win_rate() as f32;
        let hindsight = later.filter(|_| turn.played == turn.best.point && turn.best.score.abs() < CERTAIN);
        let share = if leaf == Leaf::Block { 1.0 } else { HINDSIGHT };
        *later.insert(hindsight.map_or(searched, |later| searched + share * (1.0 - later - searched)))
    });
    let mut targets: Vec<f32> = backwards.collect();
    targets.reverse();
    targets
}
