//! Positions and game files. A file's start tells its format, and so keeps each target to its own reader.

use crate::engine::{Engine, Limits};
use crate::game::{Position, Rule};
use crate::grid::{Point, Size};
use crate::opening::{as_moves, as_offsets, parse_openings};
use crate::record::formats::TextFormat;
use crate::record::{Format, GameFile, ReadOptions, Record};

/// What can be typed, and JSON files. The classic player must find a legal move wherever there is one.
pub fn positions(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let _ = (text.parse::<Point>(), text.parse::<Size>(), text.parse::<Rule>());
    let typed = Position::from_moves(Rule::Renju, Size::default(), &text);
    let described = if text.starts_with(['{', '[']) { game_file(bytes) } else { Vec::new() };
    let mut engine = Engine::new();
    engine.set_level(1).unwrap();
    for position in described.iter().take(2).map(|record| record.position().unwrap()).chain(typed) {
        if let Ok(report) = engine.best_move(&position, &Limits::default()) {
            let is_legal = |point| position.is_legal(point);
            assert!(is_legal(report.best_move()) || !position.size().points().any(is_legal));
        }
    }
}

pub fn sgf(bytes: &[u8]) {
    game_file_from(b"(", bytes);
}

/// The body of a `.psq` is also read as that of a `.rec`.
pub fn psq(bytes: &[u8]) {
    game_file_from(b"Piskvorky ", bytes);
    if let Some(end) = bytes.iter().position(|&byte| byte == b'\n') {
        game_file(&[b"Black\nWhite", &bytes[end..]].concat());
    }
}

pub fn rif(bytes: &[u8]) {
    game_file_from(b"<", bytes);
}

pub fn renlib(bytes: &[u8]) {
    game_file_from(b"\xffRenLib\xff", bytes);
    game_file_from(b"x", bytes);
}

/// The count is put in front, since chance would seldom find it.
pub fn pos(bytes: &[u8]) {
    game_file(&[&[bytes.len() as u8], bytes].concat());
}

pub fn sav(bytes: &[u8]) {
    game_file_in(TextFormat::Sav, bytes);
}

pub fn bdt(bytes: &[u8]) {
    game_file_in(TextFormat::Bdt, bytes);
}

pub fn contest(bytes: &[u8]) {
    game_file_in(TextFormat::Contest, bytes);
}

pub fn pgn(bytes: &[u8]) {
    game_file_in(TextFormat::Pgn, bytes);
}

pub fn links(bytes: &[u8]) {
    game_file_from(b"http", bytes);
}

/// The input is a collection, and then the keys of one puzzle.
pub fn puzzles(bytes: &[u8]) {
    game_file_in(TextFormat::Json, bytes);
    game_file(&[br#"{"puzzles": [{"#, bytes, b"}]}"].concat());
}

fn game_file_in(format: TextFormat, bytes: &[u8]) {
    if TextFormat::of(bytes, None) == Some(format) {
        game_file(bytes);
    }
}

/// Files of move lists and of openings. As any start will do, this tries the telling of formats too.
pub fn lists(bytes: &[u8]) {
    game_file(bytes);
    let parse = |text: &str| parse_openings(text, Rule::Renju, Size::default());
    for opening in parse(&String::from_utf8_lossy(bytes)).unwrap_or_default() {
        assert_eq!(parse(&as_moves(&opening)), parse(&as_offsets(&opening)));
    }
}

fn game_file_from(start: &[u8], bytes: &[u8]) {
    if bytes.starts_with(start) {
        game_file(bytes);
    }
}

/// The good games of a file. Each must come back from every format that can hold it.
fn game_file(bytes: &[u8]) -> Vec<Record> {
    let Ok(file) = open(bytes.to_vec()) else { return Vec::new() };
    let records: Vec<Record> = file.games().flatten().collect();
    let essence = |record: &Record| {
        let position = record.position().unwrap();
        (record.rule, record.size, position.all_stones(), position.to_move(), record.main_line().moves.len())
    };
    let only_game = |bytes: Vec<u8>| {
        let mut games: Vec<_> = open(bytes).unwrap().games().map(Result::unwrap).collect();
        assert_eq!(games.len(), 1);
        games.remove(0)
    };
    for record in records.iter().take(3) {
        for format in [Format::Sgf, Format::Psq, Format::Pgn, Format::Moves] {
            if let Ok(bytes) = record.to_bytes(format) {
                assert_eq!(essence(&only_game(bytes)), essence(record), "{format:?}");
            }
        }
        // These two hold trees. Once one has been written, writing it again must change nothing.
        for format in [Format::Sgf, Format::Lib] {
            let rewrite = |record: &Record| Some(only_game(record.to_bytes(format).ok()?));
            if let Some(once) = rewrite(record).and_then(|record| rewrite(&record)) {
                assert_eq!(rewrite(&once).map(|twice| twice.tree), Some(once.tree), "{format:?}");
            }
        }
    }
    records
}

fn open(bytes: Vec<u8>) -> Result<GameFile, crate::Error> {
    GameFile::new(bytes, ReadOptions::default())
}
