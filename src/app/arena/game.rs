//! A finished game: one line of the results file.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::grid::{Color, Point};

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

impl Reason {
    pub(super) fn is_draw(self) -> bool {
        matches!(self, Self::FullBoard | Self::DrawAfter)
    }

    pub(super) fn because(self, detail: impl Into<String>) -> Forfeit {
        Forfeit { reason: self, detail: detail.into() }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A loss by misbehaviour.
#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub(super) struct Forfeit {
    pub reason: Reason,
    pub detail: String,
}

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
    pub(super) fn player(&self, color: Color) -> &str {
        [&self.black, &self.white][color]
    }

    /// The colour that was played by the engine to which the schedule gave `scheduled`.
    pub(super) fn color_of(&self, scheduled: Color) -> Color {
        if self.swapped { !scheduled } else { scheduled }
    }

    /// 0 for a loss, 1 for a draw and 2 for a win, of the engine to which the schedule gave this colour.
    pub(super) fn half_points(&self, scheduled: Color) -> usize {
        self.winner.map_or(1, |winner| if winner == self.color_of(scheduled) { 2 } else { 0 })
    }

    /// The side that lost by misbehaving.
    pub(super) fn offender(&self) -> Option<Color> {
        self.winner.filter(|_| self.reason != Reason::Five).map(|winner| !winner)
    }

    /// Who misbehaved and how, as a sentence.
    pub fn complaint(&self) -> Option<String> {
        self.offender().map(|color| format!("{} {}", self.player(color), self.detail))
    }
}
