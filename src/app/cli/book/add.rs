//! `tengen book add`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;

use super::{cannot_change, create_book, open_book};
use crate::app::atomic_file::is_same_file;
use crate::app::cli::garbled::Garbled;
use crate::app::cli::input::print_line;
use crate::app::cli::source::{
    BoardArgs, Origin, cannot_read, game_file, name, open, print_error, read_file,
};
use crate::app::cli::warnings::Warner;
use crate::app::stderr::tell;
use crate::book::yixin::LZ4_MAGIC;
use crate::book::{AddOptions, Added, Book, BookError};
use crate::record::formats::self_play;
use crate::record::{Charset, ReadOptions, Warning};

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

#[derive(clap::Args)]
pub struct Add {
    book: PathBuf,
    /// Game files, RenLib libraries, Yixin's .db files or other books (- is standard input)
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take only the first N moves of each line
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    /// Only count games, without their comments, labels and variations
    #[arg(long)]
    no_notes: bool,
    #[command(flatten)]
    board: BoardArgs,
    /// The charset of a file, such as gbk [default: what it declares, or UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Charset>,
    /// Write a line of JSON for each file
    #[arg(long)]
    json: bool,
}

impl Add {
    /// A file's line is printed once all of it is on the disk.
    pub fn run(self) -> Result<ExitCode> {
        let (mut book, mut bad) = (None, 0);
        for path in &self.files {
            match self.add_file(&mut book, path, &mut bad) {
                Ok(added) if self.json => {
                    let mut line = json!(added);
                    line["file"] = path.to_string_lossy().into();
                    print_line(&line.to_string())?;
                }
                Ok(added) => print_line(&format!("{}: {}", name(path), describe(added)))?,
                // A fault of the book would meet every other file too.
                Err(error)
                    if error
                        .downcast_ref()
                        .is_some_and(|cause: &BookError| !matches!(cause, BookError::Game(_))) =>
                {
                    return Err(error);
                }
                Err(error) => {
                    bad += 1;
                    print_error(&error);
                }
            }
        }
        Ok(ExitCode::from(u8::from(bad > 0)))
    }

    /// The book is not made before there is something to put in it.
    fn add_file(&self, book: &mut Option<Book>, path: &Path, bad: &mut usize) -> Result<Added> {
        ensure!(!is_same_file(&self.book, path), "{} is the book itself", name(path));
        let mut head = Vec::new();
        if path.is_file() {
            File::open(path)
                .and_then(|file| file.take(16).read_to_end(&mut head))
                .with_context(|| cannot_read(path))?;
        }
        let failure = || format!("cannot add {} to {}", name(path), name(&self.book));
        let is_yixin = head.starts_with(&LZ4_MAGIC)
            || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("db"));
        if self.plies.is_some() && (is_yixin || head == SQLITE_MAGIC) {
            tell!("warning: {} holds positions and not lines, so --plies does not bound it", name(path));
        }
        if head == SQLITE_MAGIC {
            let other = open_book(path)?;
            return self.book(book)?.merge(&other).with_context(failure);
        } else if is_yixin {
            let input = open(path)?;
            let added = self.book(book)?.add_yixin(input, self.encoding).with_context(failure)?;
            if added.garbled > 0 {
                tell!("warning: {}: {}: name its charset with --encoding", name(path), Warning::Undecodable);
            }
            return Ok(added);
        }
        self.add_games(book, path, bad)
    }

    fn add_games(&self, book: &mut Option<Book>, path: &Path, bad: &mut usize) -> Result<Added> {
        let bytes = read_file(path)?;
        // The comments of self-play are the trainer's scores.
        let options = AddOptions {
            plies: self.plies,
            takes_notes: !self.no_notes && !bytes.starts_with(self_play::MAGIC),
        };
        let reading = ReadOptions {
            rule: self.board.rule,
            size: self.board.size,
            charset: self.encoding,
            ..ReadOptions::default()
        };
        let file = game_file(bytes, reading).context(name(path))?;
        let style =
            ProgressStyle::with_template("{spinner} {human_pos} games").expect("the template is valid");
        let bar = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        let (mut warner, mut garbled) = (Warner::default(), Garbled::default());
        let games = (1..).zip(bar.wrap_iter(file.games())).filter_map(|(game, record)| {
            let origin = Origin { path, game };
            let record = record
                .with_context(|| origin.to_string())
                .inspect_err(|error| bar.suspend(|| print_error(error)));
            *bad += usize::from(record.is_err());
            record.ok().inspect(|record| {
                warner.warn(Some(origin), record);
                garbled.note(record, Some(path));
            })
        });
        let mut games = games.peekable();
        ensure!(games.peek().is_some(), "{} holds no game that can be read", name(path));
        let added = self.book(book)?.add(games, options).with_context(|| cannot_change(&self.book))?;
        garbled.warn();
        Ok(added)
    }

    fn book<'a>(&self, book: &'a mut Option<Book>) -> Result<&'a mut Book> {
        let opened = book.take().map_or_else(|| create_book(&self.book), Ok)?;
        Ok(book.insert(opened))
    }
}

fn describe(added: Added) -> String {
    let counts = [
        (added.games, "new games"),
        (added.known_games, "games that were there already"),
        (added.trees, "trees of analysis"),
        (added.positions, "positions"),
        (added.unplayable, "left out as unplayable"),
    ];
    let parts: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{what}: {count}"))
        .collect();
    if parts.is_empty() { "it is empty".into() } else { parts.join(", ") }
}
