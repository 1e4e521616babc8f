//! All that is settled before a game begins.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::refuse;
use crate::engine::Engine;
use crate::game::{Error, Rule};
use crate::grid::{Color, Point, Size};
use crate::opening::OpeningRule;
use crate::record::{Move, Record};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub start: Start,
    /// Who holds Black and who White, until a swap.
    pub seats: [Seat; 2],
    pub opening: Option<OpeningRule>,
    pub clock: Option<TimeControl>,
}

impl Setup {
    pub(super) fn check(&self) -> Result<(), Error> {
        for seat in self.seats {
            if let Seat::Engine(level) = seat {
                Engine::new().set_level(level)?;
            }
        }
        self.clock.map_or(Ok(()), TimeControl::check)
    }
}

/// What kind of player sits on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    Person,
    /// At this level.
    Engine(u8),
}

/// A board, and what has been played on it already.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Start {
    pub rule: Rule,
    pub size: Size,
    /// Stones that stand before the first move.
    pub stones: Vec<(Point, Color)>,
    pub white_begins: bool,
    /// `None` is a pass in a game file.
    pub moves: Vec<Option<Point>>,
}

impl Start {
    pub fn of(record: &Record) -> Self {
        Self {
            rule: record.rule,
            size: record.size,
            stones: record.set_up.clone(),
            white_begins: record.first == Color::White,
            moves: record.moves.iter().map(|turn| turn.point).collect(),
        }
    }

    pub fn record(&self) -> Record {
        Record {
            set_up: self.stones.clone(),
            first: self.color_of(0),
            moves: self.moves.iter().map(|&point| Move { point, ..Move::default() }).collect(),
            ..Record::new(self.rule, self.size, [])
        }
    }

    /// Nobody passes at a table, so the moves up to the last pass become stones that are set up.
    pub(super) fn without_passes(mut self) -> Self {
        let count = self.moves.iter().rposition(Option::is_none).map_or(0, |last| last + 1);
        for ply in 0..count {
            self.stones.extend(self.moves[ply].map(|point| (point, self.color_of(ply))));
        }
        self.white_begins = self.color_of(count) == Color::White;
        self.moves.drain(..count);
        self
    }

    fn color_of(&self, ply: usize) -> Color {
        Color::of_ply(ply + usize::from(self.white_begins))
    }
}

/// Each side's time for the game, and what it gains with each turn. It parses from `5+3`: minutes, then seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub ms: u64,
    pub increment_ms: u64,
}

impl TimeControl {
    const DAY_MS: u64 = 86_400_000;

    fn check(self) -> Result<(), Error> {
        if !(1000..=Self::DAY_MS).contains(&self.ms) || self.increment_ms > Self::DAY_MS {
            return refuse("a clock has from a second to a day, and gains at most a day");
        }
        Ok(())
    }
}

impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let ms = |part: &str, unit: f64| match part.trim().parse::<f64>() {
            Ok(number) if number >= 0.0 => Ok((number * unit).round() as u64),
            _ => Err(Error::syntax(text, "a clock such as 5 or 5+3: minutes, and seconds added each turn")),
        };
        let clock = Self { ms: ms(minutes, 60e3)?, increment_ms: ms(seconds, 1e3)? };
        clock.check().map(|()| clock)
    }
}
