//! Game trees and their files. Every format is read into a [`Record`], and written from one.
//!
//! [`GameFile`] reads SGF, Piskvork's `.psq` and `.rec`, RenjuNet's `.rif`, RenLib's `.lib`, move lists, JSON
//! positions, and Tengen's own match results and self-play games. [`Writer`] writes each [`Format`].
//!
//! ```
//! use tengen::record::{Format, GameFile, ReadOptions};
//!
//! let sgf = b"(;SZ[15]PB[Ann];B[hh](;W[ii];B[jh])(;W[hi]C[direct]))";
//! let file = GameFile::new(sgf.to_vec(), ReadOptions::default())?;
//! for record in file.games() {
//!     let record = record?;
//!     assert_eq!(record.players[0], "Ann");
//!     assert_eq!(record.position()?.moves().len(), 3);
//!     assert_eq!(record.lines().last().unwrap()[1].comment, "direct");
//!     assert_eq!(record.to_bytes(Format::Moves)?, b"h8i9j8\n");
//! }
//! # Ok::<(), tengen::Error>(())
//! ```

mod file;
mod json;
mod list;
pub(crate) mod match_results;
mod proof;
mod psq;
mod renlib;
mod rif;
pub(crate) mod self_play;
mod sgf;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod tree;
mod write;

pub use file::{GameFile, ReadOptions};
pub use self_play::{ScoredMove, SelfPlayFile, SelfPlayGame, SelfPlayTurn};
use serde_json::{Map, Value};
pub use text::Charset;
pub use write::{Format, Writer};

use crate::game::{Error, Outcome, Position, Rule};
use crate::grid::{Color, Point, Size};

/// What every reader returns, for [`GameFile::games`].
type Games<'a> = Box<dyn Iterator<Item = Result<Record, Error>> + 'a>;

/// One game. Text that a file does not give is empty.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The rule in force.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// Stones that stand before the first move.
    pub set_up: Vec<(Point, Color)>,
    /// Who plays the first move. The sides take turns from there.
    pub first: Color,
    /// The main line.
    pub moves: Vec<Move>,
    /// The other lines, in the order of a walk through the tree, depth first. [`Self::lines`] spells them out.
    pub variations: Vec<Variation>,
    /// Black's name, then White's.
    pub players: [String; 2],
    /// The result as stated, which the board does not show after a resignation or a forfeit.
    pub result: Option<Outcome>,
    /// Why the game ended.
    pub reason: String,
    /// The tournament.
    pub event: String,
    /// The round, or the number of the game.
    pub round: String,
    /// The date, as the file writes it.
    pub date: String,
    /// The comment on the whole game.
    pub comment: String,
    /// What a JSON object or a database calls the game.
    pub id: Option<Value>,
    /// The keys of a JSON object other than `id` and those of its position.
    pub other_keys: Map<String, Value>,
}

/// One turn. The default is a pass, and a [`Point`] converts into one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// `None` is a pass, which renju between people allows.
    pub point: Option<Point>,
    /// How long the player took.
    pub time_ms: Option<u32>,
    /// The comment on the move.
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
    /// How many moves it shares.
    pub ply: usize,
    /// Its own moves.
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
            other_keys: Map::new(),
        }
    }

    /// A game that ends in this position. Stones that cannot have been played in turn are set up.
    pub fn from_position(position: &Position) -> Self {
        Self::leading_to(position, position.stones_set_up())
    }

    /// The position's first `count` stones, set up, and the others as moves.
    fn leading_to(position: &Position, count: usize) -> Self {
        let (set_up, moves) = position.moves().split_at(count);
        Self {
            set_up: set_up.iter().filter_map(|&point| Some((point, position.stone(point)?))).collect(),
            first: [position.to_move(), !position.to_move()][moves.len() % 2],
            ..Self::new(position.rule(), position.size(), moves.iter().copied())
        }
    }

    /// Every line of the tree from its first move: the main line, and then one for each variation.
    pub fn lines(&self) -> impl Iterator<Item = Vec<&Move>> {
        let branches = self.variations.iter().map(|variation| (variation.ply, &variation.moves));
        std::iter::once((0, &self.moves)).chain(branches).scan(Vec::new(), |line, (ply, moves)| {
            line.truncate(ply);
            line.extend(moves);
            Some(line.clone())
        })
    }

    /// The position at the end of the main line. As in a game between people, play may go on after a five or
    /// a foul that nobody saw.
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
