//! The results file of `tengen match`, read as its games: JSON lines, a header and then each game as it ended.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Games, ReadOptions, Record};
use crate::game::{Error, Outcome, Rule};
use crate::grid::{Color, Point, Size};

pub const FORMAT: &str = "tengen-match";
pub const VERSION: u32 = 1;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Five,
    FullBoard,
    DrawAfter,
    Foul,
    IllegalMove,
    Time,
    Memory,
    Crash,
    Flood,
    Error,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One line of the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchGame {
    /// Its place in the schedule, from 1.
    #[serde(rename = "game")]
    pub number: u64,
    pub black: String,
    pub white: String,
    /// Whether Swap2 left White with the engine that opened.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swapped: bool,
    /// `None` for a draw.
    pub winner: Option<Color>,
    pub reason: Reason,
    /// What the loser of a forfeit did.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// How many of the moves were given, or placed under Swap2.
    pub opening: usize,
    /// Every stone on the board, a losing foul included.
    pub moves: Vec<Point>,
    /// The time of each move after the opening.
    pub times_ms: Vec<u32>,
    /// The engine's last MESSAGE before each of those moves.
    pub messages: Vec<String>,
    /// The last exchanges with the loser of a forfeit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub last_lines: Vec<String>,
}

impl MatchGame {
    pub fn player(&self, color: Color) -> &str {
        [&self.black, &self.white][color]
    }

    /// The side that lost by misbehaving.
    pub fn offender(&self) -> Option<Color> {
        self.winner.filter(|_| self.reason != Reason::Five).map(|winner| !winner)
    }

    /// Who misbehaved and how, as a sentence.
    pub fn complaint(&self) -> Option<String> {
        self.offender().map(|color| format!("{} {}", self.player(color), self.detail))
    }

    pub fn record(&self, rule: Rule, size: Size) -> Record {
        let mut record = Record {
            players: [self.black.clone(), self.white.clone()],
            result: Some(self.winner.map_or(Outcome::Draw, Outcome::Win)),
            reason: self.reason.to_string(),
            round: self.number.to_string(),
            comment: self.complaint().unwrap_or_default(),
            ..Record::new(rule, size, self.moves.iter().copied())
        };
        let notes = self.times_ms.iter().zip(&self.messages);
        for (turn, (&time_ms, message)) in record.moves.iter_mut().skip(self.opening).zip(notes) {
            (turn.time_ms, turn.comment) = (Some(time_ms), message.clone());
        }
        record
    }
}

/// All of a header's set-up that a game needs.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
struct Board {
    rule: Rule,
    size: Size,
}

pub(super) fn is_match_results(bytes: &[u8]) -> bool {
    let first = serde_json::Deserializer::from_slice(bytes).into_iter::<Value>().next();
    first.is_some_and(|value| value.is_ok_and(|header| header["format"] == FORMAT))
}

/// The games in the order of the schedule, and then an error for each bad line. A game that is there twice, as
/// when files were joined, counts once.
pub(super) fn read(text: &str, options: ReadOptions) -> Games<'_> {
    let (mut board, mut games, mut errors) = (Board::default(), Vec::new(), Vec::new());
    for (number, line) in super::text::lines(whole_lines(text)) {
        let value = serde_json::from_str::<Value>(line).unwrap_or_default();
        if value["format"] != FORMAT {
            match MatchGame::deserialize(value) {
                Ok(game) => games.push((game, board, number)),
                Err(error) => {
                    errors.push(Error::Malformed(format!("it is not a game: {error}")).in_line(number))
                }
            }
            continue;
        }
        match check_version(&value)
            .and_then(|()| Board::deserialize(&value["setup"]).map_err(Error::malformed))
        {
            Ok(next) => board = next,
            Err(error) => {
                errors.push(error.in_line(number));
                break;
            }
        }
    }
    games.sort_by_key(|(game, ..)| game.number);
    games.dedup_by(|a, b| (&a.0, a.1) == (&b.0, b.1));
    let records = games.into_iter().map(move |(game, Board { rule, size }, number)| {
        game.record(options.rule.unwrap_or(rule), size).checked().map_err(|error| error.in_line(number))
    });
    Box::new(records.chain(errors.into_iter().map(Err)))
}

pub fn check_version(header: &Value) -> Result<(), Error> {
    let version = &header["version"];
    if *version == VERSION {
        Ok(())
    } else {
        Err(Error::Version { found: version.to_string(), newest: VERSION })
    }
}

/// The text without a torn last line. Only the start of a line of ours counts as one, so that another
/// program's file is refused and not cut.
pub fn whole_lines(text: &str) -> &str {
    let (whole, last) = text.split_at(text.rfind('\n').map_or(0, |at| at + 1));
    let header = format!(r#"{{"format":"{FORMAT}""#);
    let is_ours = !whole.trim().is_empty() || header.starts_with(last) || last.starts_with(&header);
    // A power cut can leave zeros where the end of the file should be.
    let is_torn = serde_json::from_str::<Value>(last.trim_end_matches('\0'))
        .is_err_and(|error| error.is_eof())
        || last.ends_with('\0');
    if is_ours && is_torn { whole } else { text }
}
