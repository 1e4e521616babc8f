//! `tengen convert`: writes games in another format.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use super::atomic_file::{AtomicFile, cannot_write, numbered};
use super::source::SourceArgs;
use crate::record::{Format, Record, Writer};

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    source: SourceArgs,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: by the output's extension, or sgf]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Write each game to its own file: game.psq becomes game-1.psq, game-2.psq and so on
    #[arg(long, requires = "output")]
    split: bool,
    /// Replace files that exist
    #[arg(long, requires = "output")]
    force: bool,
}

impl Convert {
    pub fn run(self) -> Result<ExitCode> {
        ensure!(!self.source.is_empty(), "name a game file or a position to convert");
        let format = self.format()?;
        let bad = match &self.output {
            Some(path) if self.split => self.write_split(path, format)?,
            Some(path) => self.write_file(path, format)?,
            None => {
                let mut writer = Writer::new(BufWriter::new(io::stdout().lock()), format);
                let bad = self.each_game(format, |record| write_game(&mut writer, record))?;
                writer.finish()?;
                bad
            }
        };
        Ok(ExitCode::from(u8::from(bad > 0)))
    }

    fn format(&self) -> Result<Format> {
        match (self.to, &self.output) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(Format::Sgf),
            (None, Some(path)) => Format::of_path(path).with_context(|| {
                format!("{} does not end in .sgf, .psq or .txt: name a format with --to", path.display())
            }),
        }
    }

    /// Returns the number of bad games.
    fn each_game(&self, format: Format, mut write: impl FnMut(&Record) -> Result<()>) -> Result<usize> {
        let mut variations = 0;
        let bad = self
            .source
            .each_game(true, |record, _| write(&record).map(|()| variations += record.variations.len()))?;
        if variations > 0 && format != Format::Sgf {
            eprintln!("note: only SGF holds variations; left out: {variations}");
        }
        Ok(bad)
    }

    fn write_file(&self, path: &Path, format: Format) -> Result<usize> {
        let mut writer = self.create(path, format)?;
        let mut written = 0;
        let bad = self.each_game(format, |record| {
            write_game(&mut writer, record).map(|()| written += 1).map_err(|error| name_output(error, path))
        })?;
        if written > 0 {
            // The old file may be the only copy of a game that could not be read.
            ensure!(
                bad == 0 || !path.exists(),
                "{} is left as it was, since some games are bad",
                path.display()
            );
            commit(writer, path)?;
        }
        Ok(bad)
    }

    fn write_split(&self, path: &Path, format: Format) -> Result<usize> {
        let mut number = 0;
        self.each_game(format, |record| {
            number += 1;
            let path = numbered(path, number);
            let mut writer = self.create(&path, format)?;
            write_game(&mut writer, record).map_err(|error| name_output(error, &path))?;
            commit(writer, &path)
        })
    }

    fn create(&self, path: &Path, format: Format) -> Result<Writer<AtomicFile>> {
        Ok(Writer::new(AtomicFile::new(path, self.force)?, format))
    }
}

fn commit(writer: Writer<AtomicFile>, path: &Path) -> Result<()> {
    writer.finish().with_context(|| cannot_write(path))?.commit()
}

/// A game that the format cannot hold is a bad game, not a failure of the output.
fn write_game(writer: &mut Writer<impl Write>, record: &Record) -> Result<()> {
    writer.write(record).map_err(|error| match error.kind() {
        ErrorKind::InvalidInput => anyhow!("{error}"),
        _ => error.into(),
    })
}

fn name_output(error: anyhow::Error, path: &Path) -> anyhow::Error {
    if error.is::<io::Error>() { error.context(cannot_write(path)) } else { error }
}
