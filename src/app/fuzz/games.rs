//! Positions and game files. A file's start tells its format, and so keeps each target to its own reader.

use crate::engine::{Engine, Limits};
use crate::game::{Position, Rule};
use crate::grid::{Point, Size};
use crate::opening::{as_moves, as_offsets, parse_openings};
use crate::record::{Format, GameFile, ReadOptions, Record, Writer};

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
        (record.rule, record.size, position.all_stones(), position.to_move(), record.moves.len())
    };
    for record in records.iter().take(3) {
        for format in [Format::Sgf, Format::Psq, Format::Moves] {
            let mut writer = Writer::new(Vec::new(), format);
            if writer.write(record).is_ok() {
                let again = open(writer.finish().unwrap()).unwrap();
                let again: Vec<_> = again.games().map(|record| essence(&record.unwrap())).collect();
                assert_eq!(again, [essence(record)], "{format:?}");
            }
        }
    }
    records
}

fn open(bytes: Vec<u8>) -> Result<GameFile, crate::Error> {
    GameFile::new(bytes, ReadOptions::default())
}
