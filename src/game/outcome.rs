//! The result of a game, and what brought it about.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::{Error, Foul};
use crate::grid::Color;

/// How a game ended. It prints, parses and serializes as `black`, `white` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// By a winning line or, for White in renju, by Black's foul.
    Win(Color),
    /// The board is full.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(color) => color.fmt(f),
            Self::Draw => f.pad("draw"),
        }
    }
}

impl FromStr for Outcome {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known = [Self::Win(Color::Black), Self::Win(Color::White), Self::Draw];
        known
            .into_iter()
            .find(|known| known.to_string() == text)
            .ok_or_else(|| Error::syntax(text, "black, white or draw"))
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}

/// What on the board ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A [winning line](super::Position::winning_line).
    Line,
    /// Black's last move, in renju.
    Foul(Foul),
    /// No cell is empty.
    FullBoard,
}
