//! Writing records in a format of the user's choice.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::{Record, list, psq, sgf};
use crate::game::{Error, Rule};
use crate::grid::{Color, Size};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// SGF, with names, results, comments and variations.
    Sgf,
    /// Piskvork's, with names and times.
    Psq,
    /// One move list a line.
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

    /// Fails if the format cannot hold the game's main line.
    pub fn check(self, record: &Record) -> Result<(), Error> {
        let alternates = record.first == Color::Black && record.moves.iter().all(|turn| turn.point.is_some());
        if self == Self::Sgf || (alternates && record.set_up.is_empty()) {
            Ok(())
        } else {
            Err(Error::NeedsSgf)
        }
    }
}

impl Record {
    /// A file of this one game, in UTF-8.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>, Error> {
        format.check(self)?;
        let mut writer = Writer::new(Vec::new(), format);
        writer.write(self).expect("the format can hold it, and a vector takes any bytes");
        Ok(writer.output)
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
    /// A writer that has written nothing yet.
    pub fn new(output: W, format: Format) -> Self {
        Self { output, format, before: None }
    }

    /// Adds a game. If the format cannot hold its main line, nothing is written, and the error is an
    /// `InvalidInput` around that of [`Format::check`].
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.format.check(record).map_err(|error| io::Error::new(ErrorKind::InvalidInput, error))?;
        match self.format {
            Format::Sgf => sgf::write(&mut self.output, record),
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
