//! The library's error type.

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
}

impl Error {
    pub(crate) fn syntax(text: &str, expected: &'static str) -> Self {
        Self::Syntax { text: text.chars().take(40).collect(), expected }
    }

    /// Names the move, given by its index from 0, in which this error arose.
    pub(crate) fn in_move(self, index: usize) -> Self {
        Self::InMove(index + 1, Box::new(self))
    }

    /// Names the line of a file, counted from 1, in which this error arose.
    pub(crate) fn in_line(self, number: usize) -> Self {
        Self::Invalid(format!("line {number}: {self}"))
    }
}
