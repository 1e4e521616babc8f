//! Writing records in a format of the user's choice.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::{Record, list, psq, sgf};
use crate::game::Rule;
use crate::grid::{Color, Size};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// SGF, with names, results, comments and variations
    Sgf,
    /// Piskvork's, with names and times
    Psq,
    /// One move list a line
    Moves,
}

impl Format {
    /// The format that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "sgf" => Some(Self::Sgf),
            "psq" => Some(Self::Psq),
            "txt" | "moves" => Some(Self::Moves),
            _ => None,
        }
    }
}

/// Writes games one after another, in UTF-8.
pub struct Writer<W> {
    output: W,
    format: Format,
    /// The rule and board of the last game.
    before: Option<(Rule, Size)>,
}

impl<W: Write> Writer<W> {
    pub fn new(output: W, format: Format) -> Self {
        Self { output, format, before: None }
    }

    /// Adds a game. If the format cannot hold its main line, the error is `InvalidInput` and nothing is written.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        let alternates = record.first == Color::Black && record.moves.iter().all(|turn| turn.point.is_some());
        match self.format {
            Format::Sgf => sgf::write(&mut self.output, record),
            _ if !alternates || !record.set_up.is_empty() => {
                let cause = "only SGF can hold set-up stones, a pass, or a game that White begins";
                Err(io::Error::new(ErrorKind::InvalidInput, cause))
            }
            Format::Psq => psq::write(&mut self.output, record),
            Format::Moves => {
                list::write(&mut self.output, record, self.before.replace((record.rule, record.size)))
            }
        }
    }

    /// Flushes the output and hands it back.
    pub fn finish(mut self) -> io::Result<W> {
        self.output.flush().map(|()| self.output)
    }
}
