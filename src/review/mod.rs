//! The review of a game: what each move was worth, and what would have been better.
//!
//! `analyse` asks the engine. `words` puts its findings into the text that the terminal, SGF and the page share.

mod analyse;
mod export;
mod words;

pub use analyse::Reviewer;
pub use export::annotated;
use serde::{Serialize, Serializer};

use crate::game::Foul;
use crate::grid::{Color, Point};
use crate::record::Record;

/// A game with a judgement of each move.
#[derive(Clone)]
pub struct Review {
    pub record: Record,
    /// Never empty. It stops short of the record's moves if they go on after a five.
    pub moves: Vec<Judgement>,
}

/// One move, from the side of its player. Its JSON form is what `--json` prints.
#[derive(Clone, Serialize)]
pub struct Judgement {
    /// From 1.
    pub number: usize,
    pub color: Color,
    /// `None` is a pass.
    #[serde(rename = "move")]
    pub point: Option<Point>,
    /// The expected result after the move.
    #[serde(serialize_with = "rounded")]
    pub win_rate: f64,
    pub best: Option<Point>,
    #[serde(serialize_with = "rounded")]
    pub best_win_rate: f64,
    /// The expected play, from the best move on.
    pub pv: Vec<Point>,
    #[serde(serialize_with = "rounded")]
    pub loss: f64,
    pub mistake: Option<Grade>,
    /// A forced win that the player had before the move.
    pub win: Option<Win>,
    /// Whether no forced win is known after it.
    pub missed_win: bool,
    /// A forced win that the move gave to the opponent, who was not known to have one anyway.
    pub allowed_win: Option<Win>,
    #[serde(skip)]
    pub foul: Option<Foul>,
}

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// Each with the least win rate that it gives away, the worst first.
    const GRADES: [(Self, f64); 3] = [(Self::Blunder, 0.3), (Self::Mistake, 0.2), (Self::Inaccuracy, 0.1)];

    fn of(loss: f64) -> Option<Self> {
        Self::GRADES.into_iter().find(|&(_, least)| loss >= least).map(|(grade, _)| grade)
    }
}

/// A forced win.
#[derive(Clone, Serialize)]
pub struct Win {
    /// Whether the solver found a proof and the checker accepted it. If not, it is the search's opinion.
    pub proven: bool,
    /// The moves of both sides, the winner's first.
    pub line: Vec<Point>,
}

impl Review {
    /// Black's win rate before the first move and after each.
    pub fn black_rates(&self) -> Vec<f64> {
        let start = self.moves.first().map(|first| first.for_black(first.best_win_rate));
        start.into_iter().chain(self.moves.iter().map(|turn| turn.for_black(turn.win_rate))).collect()
    }
}

impl Judgement {
    fn for_black(&self, rate: f64) -> f64 {
        [rate, 1.0 - rate][self.color]
    }
}

fn rounded<S: Serializer>(rate: &f64, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_f64((rate * 1e4).round() / 1e4)
}
