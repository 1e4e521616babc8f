//! Game files: every format is read into a [`Record`], and written from one.

mod file;
mod json;
mod list;
mod psq;
mod renlib;
mod rif;
mod sgf;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod write;

pub use file::{GameFile, ReadOptions};
pub use text::{from_toml, lines};
pub use write::{Format, Writer};

use serde_json::Value;

use crate::game::{Error, Outcome, Position, Rule};
use crate::grid::{Color, Point, Size};

/// The games of a file. A bad game is one error; damage that hides the games after it is the last item.
type Games<'a> = Box<dyn Iterator<Item = Result<Record, Error>> + 'a>;

/// One game. Text that a file does not give is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub rule: Rule,
    pub size: Size,
    /// Stones that stand before the first move.
    pub set_up: Vec<(Point, Color)>,
    /// Who plays the first move. The sides take turns from there.
    pub first: Color,
    /// The main line.
    pub moves: Vec<Move>,
    pub variations: Vec<Variation>,
    /// Black's name, then White's.
    pub players: [String; 2],
    /// The result as stated, which the board does not show after a resignation or a forfeit.
    pub result: Option<Outcome>,
    /// Why the game ended.
    pub reason: String,
    pub event: String,
    pub round: String,
    pub date: String,
    pub comment: String,
    /// What a JSON object or a database calls the game.
    pub id: Option<Value>,
}

/// One turn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// `None` is a pass, which renju between people allows.
    pub point: Option<Point>,
    pub time_ms: Option<u32>,
    pub comment: String,
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self { point: Some(point), ..Self::default() }
    }
}

/// A line that shares its first `ply` moves with the line listed before it, and then plays `moves`.
///
/// This keeps a tree of any depth flat, so that nothing recurses over it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub ply: usize,
    pub moves: Vec<Move>,
}

impl Record {
    /// A game of these moves from an empty board, Black first.
    pub fn new(rule: Rule, size: Size, moves: impl IntoIterator<Item = Point>) -> Self {
        Self {
            rule,
            size,
            set_up: Vec::new(),
            first: Color::Black,
            moves: moves.into_iter().map(Move::from).collect(),
            variations: Vec::new(),
            players: Default::default(),
            result: None,
            reason: String::new(),
            event: String::new(),
            round: String::new(),
            date: String::new(),
            comment: String::new(),
            id: None,
        }
    }

    /// The position at the end of the main line.
    pub fn position(&self) -> Result<Position, Error> {
        let mut position = Position::from_stones(self.rule, self.size, self.set_up.clone(), self.first)?;
        for (index, turn) in self.moves.iter().enumerate() {
            position.play_on(turn.point).map_err(|error| error.in_move(index))?;
        }
        Ok(position)
    }

    /// Keeps only the first moves of the main line.
    pub fn truncate(&mut self, ply: usize) {
        self.variations.clear();
        if ply < self.moves.len() {
            self.moves.truncate(ply);
            self.result = None;
            self.reason.clear();
        }
    }

    fn color_of(&self, ply: usize) -> Color {
        [self.first, !self.first][ply % 2]
    }

    /// The record, if its main line can be played.
    fn checked(self) -> Result<Self, Error> {
        self.position().map(|_| self)
    }
}

/// Puts the place in a file before an error's message.
fn at(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("{place}: {cause}"))
}

/// Calls a reader for one game after another, until it finds no more or loses its way in the file.
fn games_from<'a>(mut next: impl FnMut() -> Result<Option<Result<Record, Error>>, Error> + 'a) -> Games<'a> {
    let mut lost = false;
    Box::new(std::iter::from_fn(move || {
        if lost {
            return None;
        }
        next().inspect_err(|_| lost = true).unwrap_or_else(|error| Some(Err(error)))
    }))
}
