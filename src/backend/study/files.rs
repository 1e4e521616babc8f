//! Game files into the pages, and out of them.

use serde::Deserialize;
use serde_json::{Value, json};

use super::GameJson;
use crate::backend::describe::saved_game;
use crate::backend::refuse;
use crate::game::{Error, Rule};
use crate::record::{Format, GameFile, NodeId, Property, ReadOptions, Record, Writer};

/// A page that held more would crawl. The command line and the book have no such limit.
const MAX_NODES: usize = 300_000;

/// How to read a file. The rule and the size are those on the page, for a file that states none.
#[derive(Deserialize)]
pub struct Reading {
    rule: Rule,
    size: String,
    encoding: Option<String>,
}

pub fn open(bytes: Vec<u8>, reading: &Reading) -> Result<Value, Error> {
    let (records, warnings) = read(bytes, reading)?;
    let (start, games) = (start_of(&records[0])?, Vec::from_iter(records.into_iter().map(GameJson::from)));
    Ok(json!({ "start": start, "games": games, "warnings": warnings }))
}

/// What the lobby needs to go on from a game. Any moves after a five are left out.
fn start_of(record: &Record) -> Result<Value, Error> {
    let mut sheet = record.main_line();
    let (mut position, mut count) = (sheet.start()?, 0);
    while count < sheet.moves.len() && position.outcome().is_none() {
        position.play_on(sheet.moves[count])?;
        count += 1;
    }
    sheet.moves.truncate(count);
    let result = record.result.or(position.outcome()).map(|result| result.to_string());
    Ok(
        json!({ "sheet": sheet, "players": record.players, "result": result, "is_decided": position.outcome().is_some() }),
    )
}

/// Each game of a file as a position to solve.
pub fn problems(bytes: Vec<u8>, reading: &Reading) -> Result<Value, Error> {
    let is_sgf = bytes.trim_ascii_start().starts_with(b"(");
    let problem = move |record: &Record| {
        let mut sheet = record.main_line();
        // In SGF, the moves after a set-up are its solution.
        if is_sgf && !sheet.stones.is_empty() {
            sheet.moves.clear();
        }
        let title = record.tree[NodeId::ROOT].property("GN").map(Property::text);
        sheet.position().ok()?.outcome().is_none().then(|| json!({ "sheet": sheet, "title": title }))
    };
    let (records, warnings) = read(bytes, reading)?;
    Ok(json!({ "problems": Vec::from_iter(records.iter().filter_map(problem)), "warnings": warnings }))
}

/// The good games, of which there is at least one, and what to tell about the rest.
fn read(bytes: Vec<u8>, reading: &Reading) -> Result<(Vec<Record>, Vec<String>), Error> {
    let charset = reading.encoding.as_ref().and_then(|label| label.parse().ok());
    let file = GameFile::new(
        bytes,
        ReadOptions { charset, fallback: (reading.rule, reading.size.parse()?), ..ReadOptions::default() },
    )
    .map_err(unreadable)?;
    let (mut records, mut faults, mut nodes) = (Vec::new(), Vec::new(), 0);
    for (number, game) in (1..).zip(file.games()) {
        nodes += game.as_ref().map_or(1, |record| record.tree.walk().count());
        match game {
            _ if nodes > MAX_NODES => {
                return refuse("the file has over 300,000 moves; a book can hold it");
            }
            Ok(record) => records.push(record),
            Err(error) => faults.push((number, error)),
        }
    }
    let mut warnings: Vec<_> =
        records.iter().flat_map(|record| &record.warnings).map(ToString::to_string).collect();
    warnings.sort();
    warnings.dedup();
    warnings.truncate(3);
    match faults.first() {
        Some((_, error)) if records.is_empty() => return Err(unreadable(error.clone())),
        None if records.is_empty() => return refuse("there is no game in it"),
        Some((number, error)) => {
            warnings.push(format!("games that are left out: {}. Game {number}: {error}", faults.len()))
        }
        None => {}
    }
    Ok((records, warnings))
}

/// Bytes and charsets mean nothing to someone who picked a picture.
fn unreadable(error: Error) -> Error {
    match error.root_cause() {
        Error::UnknownFormat(cause) if !matches!(**cause, Error::Malformed(_)) => error,
        Error::NotText(_) | Error::UnknownFormat(_) => Error::Invalid("that is not a game file".into()),
        _ => error,
    }
}

/// The games in the format that a file of this name has, and in words what that has no place for.
pub fn save(games: Vec<GameJson>, file: &str) -> Result<(Vec<u8>, String), Error> {
    let mut writer = Writer::new(Vec::new(), format_of(file)?).stating_rule();
    for game in games {
        writer.write(&game.try_into()?).map_err(Error::malformed)?;
    }
    let (bytes, left_out) = writer.finish().map_err(Error::malformed)?;
    Ok((bytes, left_out.to_string()))
}

/// One game in the format that a file of this name has.
pub fn write(record: &Record, file: &str) -> Result<Vec<u8>, Error> {
    saved_game(record, format_of(file)?).map_err(Error::malformed)
}

fn format_of(file: &str) -> Result<Format, Error> {
    Format::of_path(file.as_ref())
        .ok_or_else(|| Error::Invalid(format!("a name ends in {}", Format::EXTENSIONS)))
}
