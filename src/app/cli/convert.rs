//! `tengen convert`: writes games in another format.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use encoding_rs::UTF_8;

use super::garbled::Garbled;
use super::source::SourceArgs;
use crate::app::atomic_file::{AtomicFile, cannot_write, numbered};
use crate::app::stderr::tell;
use crate::record::{Charset, Format, LeftOut, Part, Record, Writer};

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
    /// The charset in which to write a RenLib library, such as gbk [default: that of --encoding, or UTF-8]
    #[arg(long, value_name = "NAME")]
    lib_encoding: Option<Charset>,
    /// Write each game to its own file: game.psq becomes game-1.psq, game-2.psq and so on
    #[arg(long, requires = "output")]
    split: bool,
    /// Replace files that exist
    #[arg(long, requires = "output")]
    force: bool,
}

/// One run, and what it will have to say at its end.
struct Conversion<'a> {
    args: &'a Convert,
    format: Format,
    garbled: Garbled,
    left_out: LeftOut,
}

impl Convert {
    pub fn run(self) -> Result<ExitCode> {
        ensure!(!self.source.is_empty(), "name a game file or a position to convert");
        let format = self.format()?;
        if let Some(Charset(charset)) = self.lib_encoding {
            ensure!(
                format == Format::Lib,
                "--lib-encoding is for a RenLib library: the other formats are UTF-8"
            );
            ensure!(charset.output_encoding() == charset, "a RenLib library cannot be in {}", charset.name());
        }
        let mut conversion =
            Conversion { args: &self, format, garbled: Garbled::default(), left_out: LeftOut::default() };
        let bad = match &self.output {
            Some(path) if self.split => conversion.write_split(path)?,
            Some(path) => conversion.write_file(path)?,
            None => conversion.print()?,
        };
        conversion.tell_losses();
        Ok(ExitCode::from(u8::from(bad > 0)))
    }

    fn format(&self) -> Result<Format> {
        match (self.to, &self.output) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(Format::Sgf),
            (None, Some(path)) => Format::of_path(path).with_context(|| {
                format!("{} does not end in {}: name a format with --to", path.display(), Format::EXTENSIONS)
            }),
        }
    }
}

impl Conversion<'_> {
    /// Like the other two, it returns the number of bad games.
    fn print(&mut self) -> Result<usize> {
        let mut writer = self.writer(BufWriter::new(io::stdout().lock()));
        let bad = self.each_game(|_, record| write_game(&mut writer, record))?;
        self.left_out = writer.finish()?.1;
        Ok(bad)
    }

    fn write_file(&mut self, path: &Path) -> Result<usize> {
        self.args.source.protect_rest(path)?;
        let (mut writer, mut written) = (self.writer(AtomicFile::new(path, self.args.force)?), 0);
        let bad = self.each_game(|_, record| {
            write_game(&mut writer, record).map(|()| written += 1).map_err(|error| name_output(error, path))
        })?;
        if written > 0 {
            // The old file may be the only copy of a game that could not be read.
            ensure!(
                bad == 0 || !path.is_file(),
                "{} is left as it was, since some games are bad",
                path.display()
            );
            self.commit(writer, path)?;
        }
        Ok(bad)
    }

    fn write_split(&mut self, path: &Path) -> Result<usize> {
        let mut number = 0;
        self.each_game(|this, record| {
            number += 1;
            let path = numbered(path, number);
            ensure!(!this.args.source.reads(&path), "{} is one of the files to convert", path.display());
            let mut writer = this.writer(AtomicFile::new(&path, this.args.force)?);
            write_game(&mut writer, record).map_err(|error| name_output(error, &path))?;
            this.commit(writer, &path)
        })
    }

    fn each_game(&mut self, mut write: impl FnMut(&mut Self, &Record) -> Result<()>) -> Result<usize> {
        self.args.source.each_game(true, |record, origin| {
            self.garbled.note(&record, origin.map(|origin| origin.path));
            write(self, &record)
        })
    }

    fn writer<W: Write>(&self, output: W) -> Writer<W> {
        let charset = self.args.lib_encoding.or(self.args.source.encoding);
        Writer::new(output, self.format).with_library_charset(charset.unwrap_or(Charset(UTF_8)))
    }

    fn commit(&mut self, writer: Writer<AtomicFile>, path: &Path) -> Result<()> {
        self.garbled.protect(path)?;
        let (file, left_out) = writer.finish().with_context(|| cannot_write(path))?;
        left_out.iter().for_each(|(part, count)| self.left_out.add(part, count));
        file.commit()
    }

    fn tell_losses(&self) {
        self.garbled.warn();
        let mut others = LeftOut::default();
        for (part, count) in self.left_out.iter() {
            match part {
                Part::Variations if self.format != Format::Lib => {
                    tell!("note: only SGF holds variations; left out: {count}")
                }
                _ => others.add(part, count),
            }
        }
        if !others.is_empty() {
            tell!("note: the format has no place for these, so they are left out: {others}");
        }
    }
}

/// A game that the format cannot hold is a bad game, not a failure of the output.
fn write_game(writer: &mut Writer<impl Write>, record: &Record) -> Result<()> {
    writer.write(record).map_err(|error| match error.kind() {
        ErrorKind::InvalidInput => anyhow!("{error}: name another format with --to"),
        _ => error.into(),
    })
}

fn name_output(error: anyhow::Error, path: &Path) -> anyhow::Error {
    if error.is::<io::Error>() { error.context(cannot_write(path)) } else { error }
}
