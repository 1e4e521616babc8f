//! A game's line in a results file.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::header::MatchHeader;
use crate::game::Outcome;
use crate::grid::{Color, Point};
use crate::record::Record;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Five,
    FullBoard,
    DrawAfter,
    /// Both engines reported the game as decided.
    Resignation,
    /// Both reported it as level.
    LevelScores,
    Foul,
    IllegalMove,
    Time,
    Memory,
    Crash,
    Flood,
    Error,
}

impl Reason {
    /// Whether the loser misbehaved.
    pub fn is_forfeit(self) -> bool {
        !matches!(
            self,
            Self::Five | Self::FullBoard | Self::DrawAfter | Self::Resignation | Self::LevelScores
        )
    }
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
        self.winner.filter(|_| self.reason.is_forfeit()).map(|winner| !winner)
    }

    /// Who misbehaved and how, as a sentence.
    pub fn complaint(&self) -> Option<String> {
        self.offender().map(|color| format!("{} {}", self.player(color), self.detail))
    }

    pub fn record(&self, header: &MatchHeader) -> Record {
        let MatchHeader { setup, info } = header;
        let mut record = Record {
            players: [self.black.clone(), self.white.clone()],
            result: Some(self.winner.map_or(Outcome::Draw, Outcome::Win)),
            reason: self.reason.to_string(),
            event: info.event.clone(),
            round: self.number.to_string(),
            date: info.date.clone(),
            ..Record::new(setup.rule, setup.size, self.moves.iter().copied())
        };
        record.opening.rule = setup.opening_rule().unwrap_or_default().into();
        if setup.swap2 && self.opening > 0 {
            // With five stones laid, the first chance to swap was passed up.
            let chances = if self.opening > 3 { "-" } else { "" };
            record.opening.swaps = format!("{chances}{}", if self.swapped { 'R' } else { '-' });
        }
        let root = record.root_mut();
        root.add_comment(&self.complaint().unwrap_or_default());
        let [black, white] = Color::BOTH.map(|color| setup.time_control(self.player(color)));
        root.add_property(
            "OT",
            &if black == white { black } else { format!("Black: {black}; White: {white}") },
        );
        let about =
            |color: Color| Some(format!("{}: {}", color.title(), info.about.get(self.player(color))?));
        root.add_property("GC", &Color::BOTH.into_iter().filter_map(about).collect::<Vec<_>>().join("\n"));
        record.note_moves(
            self.opening,
            self.times_ms.iter().zip(&self.messages),
            |node, (&time_ms, message)| {
                node.notes_mut().time_ms = Some(time_ms);
                node.add_comment(message);
            },
        );
        record
    }
}
