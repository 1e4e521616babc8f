//! Doubts about a game that was read all the same.

use std::fmt;

/// What may have been misread. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warning {
    /// The file declares this charset, which is not known, and was read as UTF-8.
    UnknownCharset(String),
    /// Bytes that the charset lacks became U+FFFD. The moves are right, but a name or a comment is not.
    Undecodable,
    /// A JSON object has no `moves`, `black` or `white`, but it has this key, which may have been meant for them.
    NoPosition(String),
    /// A JSON object has this key, which is a known one but for its case. Its value does not fit, so it is ignored.
    IgnoredKey(String),
    /// This line has a cell in it, and was taken for a title and not for a damaged game.
    TakenForTitle(String),
    /// A link shows its game after this many moves, and the record has all of them.
    LinkShowsPly(usize),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownCharset(name) => {
                write!(f, "the charset {name:?} is unknown, so the text is read as UTF-8")
            }
            Self::Undecodable => {
                write!(f, "some text is not in the charset that it was read in, and is garbled")
            }
            Self::NoPosition(key) => {
                write!(f, "the key {key:?} is unknown, and without moves, black or white the board is empty")
            }
            Self::IgnoredKey(key) => write!(f, "the key {key:?} is ignored, since its value does not fit"),
            Self::TakenForTitle(line) => write!(f, "{line:?} is taken for a title, and not for a game"),
            Self::LinkShowsPly(ply) => write!(f, "the link shows the game after move {ply}, and holds more"),
        }
    }
}
