//! Where games come from: the words of a command line, or the files that they name.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::iter;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use encoding_rs::UTF_8;
use serde_json::Value;

use super::warnings::Warner;
use crate::app::atomic_file::is_same_file;
use crate::app::stderr::tell;
use crate::game::{Error, Position, Rule, parse_turns, printable, with_known_keys};
use crate::grid::Size;
use crate::record::{Charset, GameFile, MoveList, ReadOptions, Record};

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
    /// Moves such as h8i9j10, a link, a game as JSON or other text, or game files (- is standard input) [default: the empty board]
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

    /// Whether the file is one of those that are named.
    pub fn reads(&self, path: &Path) -> bool {
        self.typed().is_none() && self.words.iter().any(|word| is_same_file(path, word.as_ref()))
    }

    /// Refuses to replace an input by a part of itself.
    pub fn protect_rest(&self, output: &Path) -> Result<()> {
        let is_part = self.game.is_some() || self.ply.is_some();
        ensure!(
            !(is_part && self.reads(output)),
            "with --game or --ply, the rest of {} would be lost: write to another file",
            name(output)
        );
        Ok(())
    }

    /// Hands each game to `visit`, and returns how many were bad. A bad game is reported and the rest go on.
    ///
    /// An error of `visit` counts as a bad game, unless it is an `io::Error`, which ends the run.
    pub fn each_game(
        &self,
        keeps_variations: bool,
        mut visit: impl FnMut(Record, Option<Origin>) -> Result<()>,
    ) -> Result<usize> {
        let (options, mut warner) = (ReadOptions { keeps_variations, ..self.options() }, Warner::default());
        let mut visit = |record: Record, origin: Option<Origin>| {
            warner.warn(origin, &record);
            visit(record, origin)
        };
        match self.typed() {
            Some(text) if GameFile::is_more_than_position(&text) => {
                let file = typed_file(&text, options)?;
                return self
                    .select(&file)?
                    .try_for_each(|(_, record)| visit(self.cut(record?)?, None))
                    .map(|()| 0);
            }
            Some(text) => {
                ensure!(self.game.is_none(), "--game needs a game file");
                return visit(self.parse(&text).1?, None).map(|()| 0);
            }
            None => {}
        }
        let mut bad = 0;
        let mut report = |error: anyhow::Error| {
            bad += 1;
            print_error(&error);
        };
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

    /// The one game that is named, or none if a bad one has been reported.
    pub fn only_game(&self) -> Result<Option<Record>> {
        let mut records = Vec::new();
        let bad = self.each_game(false, |record, _| {
            records.push(record);
            Ok(())
        })?;
        ensure!(bad > 0 || records.len() == 1, "there are {} games: --game N picks one", records.len());
        Ok(records.pop().filter(|_| bad == 0))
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

    /// Reads one game from a text of any format. A JSON object's `id` is returned even if its position is bad.
    pub fn parse(&self, text: &str) -> (Option<Value>, Result<Record>) {
        let options = self.options();
        let (id, record) = if GameFile::is_more_than_position(text) {
            let record = only_game(text, ReadOptions { keeps_variations: true, ..options });
            (record.as_ref().ok().and_then(|record| record.id.clone()), record)
        } else if text.trim_start().starts_with('{') {
            match serde_json::from_str(text).map(|object| with_known_keys(object, &["id"])) {
                Ok(object) => {
                    (object.get("id").cloned(), Record::from_json(&object, options).map_err(Into::into))
                }
                Err(error) => (None, Err(anyhow!("bad JSON: {error}"))),
            }
        } else {
            (None, typed_moves(text, options))
        };
        (id, record.and_then(|record| self.cut(record)))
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
        let Some(first) = self.words.first() else { return Some(text) };
        let is_typed = text.trim_start().starts_with('{')
            || parse_turns(&text).is_ok_and(|turns| !turns.contains(&None) || !Path::new(first).exists())
            || (!Path::new(first).exists() && GameFile::is_more_than_position(&text));
        (is_typed || !is_file(first)).then_some(text)
    }

    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            rule: self.board.rule,
            size: self.board.size,
            charset: self.encoding,
            keeps_variations: false,
            ..ReadOptions::default()
        }
    }

    fn cut(&self, mut record: Record) -> Result<Record> {
        if let Some(ply) = self.ply {
            let last = record.main_line().moves.len();
            ensure!(ply <= last, "--ply {ply} is past the last move, {last}");
            record.truncate(ply);
        }
        Ok(record)
    }
}

/// Unlike a game in a file, these must end where the game does.
fn typed_moves(text: &str, options: ReadOptions) -> Result<Record> {
    let board = MoveList::new(options.rule.unwrap_or_default(), options.size.unwrap_or_default());
    let line = MoveList { moves: parse_turns(text)?, ..board };
    Position::new(line.rule, line.size).play_turns(&line.moves)?;
    Ok(Record::from_moves(&line))
}

/// The text has been decoded already, whatever charset it declares.
fn typed_file(text: &str, options: ReadOptions) -> Result<GameFile> {
    Ok(GameFile::new(text.into(), ReadOptions { charset: Some(Charset(UTF_8)), ..options })?)
}

fn only_game(text: &str, options: ReadOptions) -> Result<Record> {
    let file = typed_file(text, options)?;
    let mut games = file.games();
    let record = games.next().context("it holds no game")??;
    ensure!(games.next().transpose()?.is_none(), "it holds more than one game");
    Ok(record)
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
    tell!("error: {}", printable(&format!("{error:#}")));
}
