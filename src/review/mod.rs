//! The review of a game: what each move was worth, and what would have been better.
//!
//! ```
//! use tengen::record::Record;
//! use tengen::review::Review;
//! use tengen::{Engine, Limits, Position, Rule, Size};
//!
//! let game = Position::from_moves(Rule::Freestyle, Size::default(), "h8 a1 i8 a3 j8 a5 o15")?;
//! let limits = Limits::default().with_nodes(2_000);
//! let review = Review::new(&mut Engine::new(), &Record::from_position(&game), &limits)?;
//!
//! let last = &review.moves[6];
//! assert!(last.win.as_ref().is_some_and(|win| win.proven));
//! println!("{}", last.comment());
//! # Ok::<(), tengen::Error>(())
//! ```

mod analyse;
mod export;
mod words;

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::game::Foul;
use crate::grid::{Color, Point};
use crate::record::Record;

/// A game with a judgement of each move. It serializes as the object that `tengen review --json` prints.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The game.
    pub record: Record,
    /// Never empty. It stops short of the record's moves if they go on after a five.
    pub moves: Vec<Judgement>,
}

/// One move, from the side of its player. A win rate is the expected result, from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// From 1.
    pub number: usize,
    /// Who played it.
    pub color: Color,
    /// `None` is a pass.
    #[serde(rename = "move")]
    pub point: Option<Point>,
    /// The expected result after the move.
    #[serde(serialize_with = "rounded")]
    pub win_rate: f64,
    /// The best move, which may be the one played.
    pub best: Option<Point>,
    /// The expected result after that.
    #[serde(serialize_with = "rounded")]
    pub best_win_rate: f64,
    /// The expected play, from the best move on.
    pub pv: Vec<Point>,
    /// The win rate that the move gave away.
    #[serde(serialize_with = "rounded")]
    pub loss: f64,
    /// How bad that is, if it is bad at all.
    pub mistake: Option<Grade>,
    /// A forced win that the player had before the move.
    pub win: Option<ForcedWin>,
    /// Whether there was such a win, and none is known after the move.
    pub missed_win: bool,
    /// A forced win that the move gave to the opponent, who was not known to have one anyway.
    pub allowed_win: Option<ForcedWin>,
    /// Whether the game's opening rule [governs](crate::opening::OpeningRule::governs) the move. It is then its own
    /// best, and no mistake.
    #[serde(rename = "opening", skip_serializing_if = "std::ops::Not::not")]
    pub is_opening: bool,
    /// The foul that the move was, in renju.
    #[serde(skip)]
    pub foul: Option<Foul>,
}

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// It gave away a win rate of 0.1 or more.
    Inaccuracy,
    /// 0.2 or more.
    Mistake,
    /// 0.3 or more; or 0.1 if it missed a forced win; or 0.03 if it allowed one.
    Blunder,
}

impl Grade {
    /// Each with the least win rate that it gives away, the worst first.
    const GRADES: [(Self, f64); 3] = [(Self::Blunder, 0.3), (Self::Mistake, 0.2), (Self::Inaccuracy, 0.1)];

    fn of(loss: f64) -> Option<Self> {
        Self::GRADES.into_iter().find(|&(_, least)| loss >= least).map(|(grade, _)| grade)
    }
}

/// A win that the loser cannot prevent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ForcedWin {
    /// Whether the solver found a proof and the checker accepted it. If not, it is the search's opinion.
    pub proven: bool,
    /// The moves of both sides, the winner's first.
    pub line: Vec<Point>,
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let Self { record, moves } = self;
        json!({"rule": record.rule, "size": record.size, "players": record.players, "moves": moves})
            .serialize(output)
    }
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
