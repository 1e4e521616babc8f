//! The library's error type.

use std::fmt;

use super::Foul;
use crate::grid::{Point, Size};

/// Why a request was refused. The message names the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Text that does not spell what was expected.
    #[error("{text:?} is not {expected}")]
    #[non_exhaustive]
    Syntax {
        /// The offending text, shortened if it was long.
        text: String,
        /// What should have stood there.
        expected: &'static str,
    },
    /// A cell outside the board.
    #[error("{0} is off the {1} board")]
    OffBoard(Point, Size),
    /// A cell that already holds a stone.
    #[error("{0} is occupied")]
    Occupied(Point),
    /// A move was played, or asked for, after the end of the game.
    #[error("the game is over")]
    GameOver,
    /// An error in one move of a list, counted from 1.
    #[error("move {0}: {1}")]
    InMove(usize, Box<Error>),
    /// A setting or a description of a position that cannot be honoured.
    #[error("{0}")]
    Invalid(String),

    /// An error at one place in a file.
    #[error("{0}: {1}")]
    InFile(Place, Box<Error>),
    /// An error in a file, and the format that it was taken for.
    #[error("{1} (read as {0})")]
    InFormat(&'static str, Box<Error>),
    /// A file that breaks the rules of its format, and how.
    #[error("{0}")]
    Malformed(String),
    /// Text that is in none of the formats of game files, and why it is no list of moves either.
    #[error("no known format of game file: {0}")]
    UnknownFormat(Box<Error>),
    /// A NUL at this offset, in a file that is in none of the binary formats.
    #[error(
        "byte {0} is NUL: this is no RenLib .lib or .pos, and no text unless it is UTF-16 without a byte-order mark"
    )]
    NotText(usize),
    /// Match results or self-play games, of a version that this release cannot read.
    #[error("its version is {found}, and this program reads up to {newest}")]
    #[non_exhaustive]
    Version {
        /// What the file states.
        found: String,
        /// The latest version that can be read.
        newest: u32,
    },
    /// A file that goes beyond the limit named.
    #[error("{0}")]
    TooLarge(&'static str),
    /// A game whose main line a format cannot hold, and why.
    #[error("{0}")]
    CannotHold(&'static str),

    /// Stones from which the opening rule cannot go on, and why.
    #[error("{0}")]
    BadOpening(String),
    /// One of the first stones of an opening, too far from the centre.
    #[error("move {} must be {} {centre}", .reach + 1, zone(*.reach))]
    #[non_exhaustive]
    OutsideZone {
        /// The centre of the board.
        centre: Point,
        /// How many cells from it the stone may lie.
        reach: usize,
    },
    /// Black's second stone under Pro or Long Pro, too near the centre.
    #[error("move 3 must be at least {lines} lines from {centre}")]
    #[non_exhaustive]
    InsideZone {
        /// The centre of the board.
        centre: Point,
        /// How many lines from it the stone must lie.
        lines: usize,
    },
    /// A fifth move that is offered twice.
    #[error("{0} is on offer already")]
    AlreadyOffered(Point),
    /// A fifth move, and the one already on offer that it equals under a symmetry.
    #[error("{0} is the same as {1} under symmetry")]
    SymmetricOffer(Point, Point),
    /// A fifth move that is picked and was not offered.
    #[error("{0} is not on offer")]
    NotOnOffer(Point),
    /// An action of another kind than the one that is due, which this puts in words.
    #[error("the next step is to {0}")]
    WrongStep(String),
    /// An action, or a decision, for an opening that has ended.
    #[error("the opening is over")]
    OpeningOver,

    /// A list of allowed moves, of which none is legal and not barred.
    #[error("none of the allowed moves can be played")]
    NothingAllowed,
    /// A foul, in a game that refuses fouls.
    #[error("{0} is forbidden to Black: {1}")]
    Forbidden(Point, Foul),
    /// An undo before any person has moved.
    #[error("there is no move to take back")]
    NothingToUndo,
    /// A seat for the engine at a level that does not exist.
    #[error("level {0} is not from 1 to 10")]
    NoSuchLevel(u8),
    /// A time control that is too short or too long.
    #[error("a clock has from a second to a day, and gains at most a day")]
    BadTimeControl,
    /// A review of a game without moves.
    #[error("there are no moves to review")]
    NothingToReview,
    /// Work that has no partial result was ended by a [`Stop`](crate::Stop).
    #[error("stopped")]
    Stopped,
}

/// Where in a file an error lies. Lines and columns count from 1, and bytes from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A line of text.
    Line(usize),
    /// A line, and a byte within it.
    LineAndColumn(usize, usize),
    /// An offset in a binary file.
    Byte(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::LineAndColumn(line, column) => write!(f, "line {line}, column {column}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
        }
    }
}

/// Text from outside, without the control characters that would break a line or steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The start of a text, to quote in a message. What is not text becomes a question mark.
pub fn excerpt(text: &str) -> String {
    let is_binary =
        |c: char| c == char::REPLACEMENT_CHARACTER || (c.is_control() && !c.is_ascii_whitespace());
    text.chars().take(40).map(|c| if is_binary(c) { '?' } else { c }).collect()
}

fn zone(reach: usize) -> &'static str {
    ["on", "next to", "within two cells of", "within three cells of", "within four cells of"][reach.min(4)]
}

impl Error {
    /// The error without the move, the place in a file or the format where it arose, which is the part to match on.
    ///
    /// ```
    /// use tengen::{Error, Position, Rule, Size};
    ///
    /// let error = Position::from_moves(Rule::Renju, Size::default(), "h8 h8").unwrap_err();
    /// assert_eq!(error.to_string(), "move 2: h8 is occupied");
    /// assert!(matches!(error.root_cause(), Error::Occupied(_)));
    /// ```
    pub fn root_cause(&self) -> &Self {
        match self {
            Self::InMove(_, cause) | Self::InFile(_, cause) | Self::InFormat(_, cause) => cause.root_cause(),
            _ => self,
        }
    }

    pub(crate) fn malformed(how: impl fmt::Display) -> Self {
        Self::Malformed(how.to_string())
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self::InFile(place, Box::new(self))
    }

    pub(crate) fn syntax(text: &str, expected: &'static str) -> Self {
        Self::Syntax { text: excerpt(text), expected }
    }

    /// Names the move, given by its index from 0, in which this error arose.
    pub(crate) fn in_move(self, index: usize) -> Self {
        Self::InMove(index + 1, Box::new(self))
    }

    /// Names the format that was tried, unless the error says so already.
    pub(crate) fn in_format(self, format: &'static str) -> Self {
        let inner = if let Self::InFile(_, cause) = &self { cause } else { &self };
        if matches!(inner, Self::InFormat(..) | Self::UnknownFormat(_)) {
            self
        } else {
            Self::InFormat(format, Box::new(self))
        }
    }

    /// Names the line of a file, counted from 1, in which this error arose.
    pub(crate) fn in_line(self, number: usize) -> Self {
        self.at(Place::Line(number))
    }
}
