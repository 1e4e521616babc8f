//! `tengen book export`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::UTF_8;

use super::open_book;
use crate::app::atomic_file::{AtomicFile, cannot_write, is_same_file};
use crate::app::cli::source::{SourceArgs, name};
use crate::app::stderr::tell;
use crate::book::Book;
use crate::game::Position;
use crate::record::{Charset, Format, Writer};

#[derive(clap::Args)]
#[command(mut_arg("words", |arg| arg.help("Write only what lies below this position [default: the whole book]")))]
pub struct Export {
    book: PathBuf,
    #[command(flatten)]
    source: SourceArgs,
    /// A .sgf, .lib or .db file; or a .json file for the proof that the side to move wins
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The charset in which to write a RenLib library, such as gbk [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    lib_encoding: Option<Charset>,
    /// Replace a file that exists
    #[arg(long)]
    force: bool,
}

impl Export {
    pub fn run(self) -> Result<ExitCode> {
        let (book, path) = (open_book(&self.book)?, &self.output);
        ensure!(!is_same_file(path, &self.book), "{} is the book itself", name(path));
        let Some(record) = self.source.only_game()? else { return Ok(ExitCode::FAILURE) };
        let (position, options) = (record.position()?, self.source.options());
        let is_part = !self.source.is_empty() || options.rule.is_some() || options.size.is_some();
        let mut file = AtomicFile::new(path, self.force)?;
        let failure = || format!("cannot export {} to {}", name(&self.book), name(path));
        match path.extension().map(|end| end.to_ascii_lowercase()).as_ref().and_then(|end| end.to_str()) {
            Some("sgf") => self.write_trees(&book, is_part.then_some(&position), Format::Sgf, &mut file)?,
            Some("lib") => self.write_trees(&book, is_part.then_some(&position), Format::Lib, &mut file)?,
            Some("db") => {
                ensure!(!is_part, "a .db file takes the whole book: name no position, rule or size");
                if let count @ 1.. = book.write_yixin(&mut file).with_context(failure)? {
                    tell!(
                        "note: a .db file has no place for caro or for stones out of turn; positions left out: {count}"
                    );
                }
            }
            Some("json") => {
                let proof = book.proof(&position).with_context(failure)?;
                let proof = proof.with_context(|| {
                    format!("the book has not proven that {} wins here", position.to_move())
                })?;
                file.write_all(proof.to_json().as_bytes()).with_context(|| cannot_write(path))?;
            }
            _ => bail!("{} does not end in .sgf, .lib, .db or .json", name(path)),
        }
        file.commit().map(|()| ExitCode::SUCCESS)
    }

    fn write_trees(
        &self,
        book: &Book,
        root: Option<&Position>,
        format: Format,
        file: &mut AtomicFile,
    ) -> Result<()> {
        let mut records = book.records(root).with_context(|| name(&self.book))?;
        let count = records.len();
        records.retain(|record| format.check(record).is_ok());
        ensure!(!records.is_empty(), "the book has nothing that {} can hold", name(&self.output));
        if records.len() < count {
            tell!(
                "note: trees that start from set-up stones or are not on 15x15 are left out: {}",
                count - records.len()
            );
        }
        let is_mixed = records.iter().any(|record| record.rule != records[0].rule);
        ensure!(
            !(is_mixed && format == Format::Lib),
            "the book has several rules, and a library has one: pick it with --rule"
        );
        let mut writer =
            Writer::new(file, format).with_library_charset(self.lib_encoding.unwrap_or(Charset(UTF_8)));
        let written =
            records.iter().try_for_each(|record| writer.write(record)).and_then(|()| writer.finish());
        let (_, left_out) = written.with_context(|| cannot_write(&self.output))?;
        if !left_out.is_empty() {
            tell!("note: the format has no place for these, so they are left out: {left_out}");
        }
        Ok(())
    }
}
