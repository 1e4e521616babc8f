//! Writing records in a format of the user's choice.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use encoding_rs::UTF_8;

use super::formats::renlib::Library;
use super::formats::{list, pgn, psq, sgf};
use super::{Charset, LeftOut, MoveList, Part, Record};
use crate::game::{Error, Rule};
use crate::grid::Size;

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// SGF, which holds the whole tree and all that is noted in it.
    Sgf,
    /// RenLib's, with variations, comments and labels. All the games become one tree.
    Lib,
    /// Piskvork's, with names and times.
    Psq,
    /// PGN, with names and results, for rating programs.
    Pgn,
    /// One move list a line.
    Moves,
}

impl Format {
    /// For a message.
    #[cfg(feature = "internal-backend")]
    pub(crate) const EXTENSIONS: &str = ".sgf, .lib, .psq, .pgn or .txt";

    /// The format that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "sgf" => Some(Self::Sgf),
            "lib" => Some(Self::Lib),
            "psq" => Some(Self::Psq),
            "pgn" => Some(Self::Pgn),
            "txt" | "moves" => Some(Self::Moves),
            _ => None,
        }
    }

    /// Fails if the format cannot hold the game's main line.
    pub fn check(self, record: &Record) -> Result<(), Error> {
        let MoveList { size, white_begins, moves, .. } = record.main_line();
        let what = match self {
            Self::Sgf => return Ok(()),
            _ if record.tree.main_line().any(|id| !record.tree[id].notes().set_up.is_empty()) => {
                "only SGF can hold set-up stones"
            }
            _ if white_begins => "only SGF can hold a game that White begins",
            Self::Psq if moves.contains(&None) => "a .psq cannot hold a pass",
            Self::Lib if size != Size::default() => "a RenLib library can hold only games on 15x15",
            Self::Lib if moves.len() > size.cells() => "a RenLib library can hold only 225 moves in a line",
            _ => return Ok(()),
        };
        Err(Error::CannotHold(what))
    }

    /// Counts what the format has no place for. A library counts what it drops from its tree itself.
    fn count_left_out(self, record: &Record, left_out: &mut LeftOut) {
        let (is_sgf, is_lib, is_pgn) = (self == Self::Sgf, self == Self::Lib, self == Self::Pgn);
        let mut add = |part, is_held: bool, count: usize| left_out.add(part, if is_held { 0 } else { count });
        let has = |texts: &[&String]| usize::from(texts.iter().any(|text| !text.is_empty()));
        add(Part::Keys, false, usize::from(record.id.is_some()) + record.other_keys.len());
        if is_sgf {
            return;
        }
        add(Part::Variations, is_lib, record.tree.variations());
        add(Part::Names, is_pgn || self == Self::Psq, record.players.iter().map(|name| has(&[name])).sum());
        add(Part::Results, is_pgn, has(&[&record.reason]).max(record.result.iter().len()));
        add(Part::Events, is_pgn, has(&[&record.event, &record.round, &record.date]));
        add(Part::Rules, !is_lib, usize::from(record.rule != Rule::Renju));
        let opening = &record.opening;
        let has_choices = has(&[&opening.swaps]).max(opening.offers.len().min(1));
        add(Part::Openings, false, if is_pgn { has_choices } else { has_choices.max(has(&[&opening.rule])) });
        for notes in record.tree.walk().map(|id| record.tree[id].notes()) {
            add(Part::Comments, is_lib, has(&[&notes.comment]));
            add(Part::Labels, is_lib, notes.labels.len());
            add(Part::Marks, false, notes.marks.len());
            add(Part::Times, self == Self::Psq, notes.time_ms.iter().len());
            for property in &notes.properties {
                add(Part::Properties, is_lib && Library::holds_property(property.name()), 1);
            }
        }
    }
}

impl Record {
    /// A file of this one game, in UTF-8.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>, Error> {
        format.check(self)?;
        let mut writer = Writer::new(Vec::new(), format);
        let written = writer.write(self).and_then(|()| writer.finish());
        Ok(written.expect("the format can hold it, and a vector takes any bytes").0)
    }
}

/// Writes games one after another, in UTF-8 unless it is told otherwise.
pub struct Writer<W> {
    output: W,
    format: Format,
    /// The rule and board of the last game.
    before: Option<(Rule, Size)>,
    states_rule: bool,
    library: Library,
    charset: Charset,
    left_out: LeftOut,
}

impl<W: Write> Writer<W> {
    /// A writer that has written nothing yet.
    pub fn new(output: W, format: Format) -> Self {
        Self {
            output,
            format,
            before: None,
            states_rule: false,
            library: Library::default(),
            charset: Charset(UTF_8),
            left_out: LeftOut::default(),
        }
    }

    /// The charset of a RenLib library, which names none: RenLib reads it in the code page of its Windows. UTF-16
    /// cannot stand in one, and gives UTF-8.
    #[must_use]
    pub fn with_library_charset(self, charset: Charset) -> Self {
        Self { charset, ..self }
    }

    /// Makes a move list name its rule and board even if they are freestyle and 15x15, for a file that may be opened
    /// where others are the default.
    #[must_use]
    pub fn stating_rule(self) -> Self {
        Self { states_rule: true, ..self }
    }

    /// Adds a game. If the format cannot hold its main line, nothing is written, and the error is an
    /// `InvalidInput` around that of [`Format::check`].
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.format.check(record).map_err(|error| io::Error::new(ErrorKind::InvalidInput, error))?;
        self.format.count_left_out(record, &mut self.left_out);
        let before = self.before.replace((record.rule, record.size));
        match self.format {
            Format::Sgf => sgf::write(&mut self.output, record)?,
            Format::Lib => self.library.add(record, &mut self.left_out),
            Format::Psq => psq::write(&mut self.output, record)?,
            Format::Pgn => pgn::write(&mut self.output, record, &record.main_line())?,
            Format::Moves => list::write(&mut self.output, &record.main_line(), before, self.states_rule)?,
        }
        Ok(())
    }

    /// Ends the file, which for a library is when it is written. It hands back the output, and says what the
    /// format had no place for.
    pub fn finish(mut self) -> io::Result<(W, LeftOut)> {
        if self.format == Format::Lib && self.before.is_some() {
            self.library.write(&mut self.output, self.charset.0, &mut self.left_out)?;
        }
        self.output.flush().map(|()| (self.output, self.left_out))
    }
}
