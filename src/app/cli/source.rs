//! Where games come from: the words of a command line, or the files that they name.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::iter;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use serde_json::Value;

use crate::game::{Error, Position, Rule, parse_moves};
use crate::grid::Size;
use crate::record::{Charset, GameFile, ReadOptions, Record};

const MAX_FILE_MIB: u64 = 512;

/// The rule and the board, where the input does not state them.
#[derive(Args, Clone, Copy)]
pub struct BoardArgs {
    /// freestyle, standard, renju, caro6 or caro, or a Gomocup code [default: freestyle]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The board: 15 or 20x15, with sides from 5 to 22 [default: 15]
    #[arg(long)]
    pub size: Option<Size>,
}

/// A position or some game files, and how to read them.
#[derive(Args)]
pub struct SourceArgs {
    /// Moves such as h8i9j10, a JSON object, or game files (- is standard input) [default: the empty board]
    #[arg(value_name = "POSITION")]
    words: Vec<OsString>,
    #[command(flatten)]
    board: BoardArgs,
    /// Stop after this many moves of each game
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Take only this game of each file, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// The charset of a file, such as gbk or shift_jis [default: what it declares, or UTF-8]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Charset>,
}

/// A game's file, and its number there from 1.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub path: &'a Path,
    pub game: usize,
}

impl std::fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, game {}", name(self.path), self.game)
    }
}

impl SourceArgs {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Hands each game to `visit`, and returns how many were bad. A bad game is reported and the rest go on.
    ///
    /// An error of `visit` counts as a bad game, unless it is an `io::Error`, which ends the run.
    pub fn each_game(
        &self,
        keeps_variations: bool,
        mut visit: impl FnMut(Record, Option<Origin>) -> Result<()>,
    ) -> Result<usize> {
        if let Some(text) = self.typed() {
            ensure!(self.game.is_none(), "--game needs a game file");
            return visit(self.parse(&text).1?, None).map(|()| 0);
        }
        let mut bad = 0;
        let mut report = |error: anyhow::Error| {
            bad += 1;
            print_error(&error);
        };
        let options = ReadOptions { keeps_variations, ..self.options() };
        for path in self.words.iter().map(Path::new) {
            let file = read_file(path).and_then(|bytes| game_file(bytes, options).context(name(path)));
            let Ok(file) = file.map_err(&mut report) else { continue };
            let Ok(games) = self.select(&file).context(name(path)).map_err(&mut report) else { continue };
            for (game, record) in games {
                let origin = Origin { path, game };
                match record.map_err(Into::into).and_then(|record| visit(self.cut(record)?, Some(origin))) {
                    Err(error) if error.is::<io::Error>() => return Err(error),
                    Err(error) => report(error.context(origin.to_string())),
                    Ok(()) => {}
                }
            }
        }
        Ok(bad)
    }

    /// The games that were asked for, with their numbers.
    fn select<'a>(
        &self,
        file: &'a GameFile,
    ) -> Result<impl Iterator<Item = (usize, Result<Record, Error>)> + 'a> {
        let mut games = (1..).zip(file.games());
        let first = games.by_ref().take(self.game.map_or(1, NonZeroUsize::get)).last();
        let (number, record) = first.context("the file holds no game")?;
        if let Some(wanted) = self.game.filter(|wanted| wanted.get() != number) {
            record.with_context(|| format!("game {wanted} is out of reach, past game {number}"))?;
            bail!("there is no game {wanted}: the last is {number}");
        }
        Ok(iter::once((number, record)).chain(games.take(if self.game.is_some() { 0 } else { usize::MAX })))
    }

    /// Reads a move list or a JSON object. The object's `id` is returned even if its position is bad.
    pub fn parse(&self, text: &str) -> (Option<Value>, Result<Record>) {
        let options = self.options();
        let (id, record) = if text.trim_start().starts_with('{') {
            match serde_json::from_str::<Value>(text) {
                Ok(object) => (object.get("id").cloned(), Record::from_json(&object, options)),
                Err(error) => return (None, Err(anyhow!("bad JSON: {error}"))),
            }
        } else {
            let (rule, size) = (options.rule.unwrap_or_default(), options.size.unwrap_or_default());
            let position = Position::from_moves(rule, size, text);
            (None, position.map(|position| Record::new(rule, size, position.moves().iter().copied())))
        };
        (id, record.map_err(Into::into).and_then(|record| self.cut(record)))
    }

    /// The words as one text, unless they name files. A file whose name spells moves needs a `./`.
    fn typed(&self) -> Option<String> {
        let text = self.words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        let is_file = |word: &OsString| {
            let path = Path::new(word);
            let has_extension = path
                .extension()
                .is_some_and(|end| end.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic));
            word == "-" || path.exists() || has_extension || path.components().count() > 1
        };
        let is_typed = text.trim_start().starts_with('{') || parse_moves(&text).is_ok();
        (is_typed || !self.words.first().is_some_and(is_file)).then_some(text)
    }

    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            rule: self.board.rule,
            size: self.board.size,
            charset: self.encoding,
            keeps_variations: false,
        }
    }

    fn cut(&self, mut record: Record) -> Result<Record> {
        if let Some(ply) = self.ply {
            ensure!(ply <= record.moves.len(), "--ply {ply} is past the last move, {}", record.moves.len());
            record.truncate(ply);
        }
        Ok(record)
    }
}

/// As [`GameFile::new`], with the flag that mends the commonest error.
pub fn game_file(bytes: Vec<u8>, options: ReadOptions) -> Result<GameFile> {
    GameFile::new(bytes, options).map_err(|error| match error {
        Error::NotText(_) => anyhow!("{error}, which needs --encoding utf-16le or utf-16be"),
        _ => error.into(),
    })
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| cannot_read(path))?))
}

/// A whole file, within the limit of size.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes).with_context(|| cannot_read(path))?;
    if bytes.len() as u64 > MAX_FILE_MIB << 20 {
        bail!("{}: it is larger than {MAX_FILE_MIB} MiB", cannot_read(path));
    }
    Ok(bytes)
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", name(path))
}

pub fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// One line on standard error, whatever the text that it quotes.
pub fn print_error(error: &anyhow::Error) {
    eprintln!("error: {}", printable(&format!("{error:#}")));
}

/// Text from outside, without the control characters that would break a line or steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
