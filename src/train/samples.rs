//! The positions of each game that are worth fitting, and their targets.

use rayon::prelude::*;

use super::games::{CERTAIN, Game};
use crate::evaluate::score::Score;
use crate::game::{Position, Rule};
use crate::search::Params;
use crate::simd::{Isa, Simd, dispatch};
use crate::solve::Fours;
use crate::sort::{Board, Rank};

/// How much of a position's target comes from the rest of the game rather than from its own search.
const HINDSIGHT: f32 = 0.75;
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

/// A game and its samples, in the order of play.
pub struct Lesson {
    pub game: Game,
    pub samples: Vec<Sample>,
}

/// All that a fit learns from, and is measured on.
pub struct Samples {
    pub rule: Rule,
    pub training: Vec<Lesson>,
    pub held_out: Vec<Lesson>,
}

impl Samples {
    pub fn new(rule: Rule, games: Vec<Game>) -> Self {
        let lessons: Vec<Lesson> = dispatch!(Isa::default(), |simd| {
            games.into_par_iter().map(|game| Lesson::new(simd, rule, game)).collect()
        });
        let useful = lessons.into_iter().filter(|lesson| !lesson.samples.is_empty());
        let (held_out, training) = useful.partition(|lesson| lesson.game.number % HELD_OUT_EVERY == 1);
        Self { rule, training, held_out }
    }

    /// The number of positions to fit, and the number held out.
    pub fn counts(&self) -> [usize; 2] {
        [&self.training, &self.held_out].map(|lessons| lessons.iter().map(|l| l.samples.len()).sum())
    }
}

impl Lesson {
    fn new<S: Simd>(simd: S, rule: Rule, game: Game) -> Self {
        let (mut board, mut samples) = (Board::new(simd, &Position::new(rule, game.size)), Vec::new());
        let leaf_fours = Params::default().leaf_fours as u32;
        for (ply, (turn, target)) in game.turns.iter().zip(targets(&game)).enumerate() {
            let faces_four = board.best(!board.to_move()) == Rank::Five;
            if ply >= game.opening.into() && !faces_four && board.quick_win().is_none() {
                let fours_win = Fours::new(leaf_fours).win(&mut board).is_some();
                samples.push(Sample { ply: ply as u16, target: (!fours_win).then_some(target) });
            }
            board.make(turn.played);
        }
        Self { game, samples }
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
