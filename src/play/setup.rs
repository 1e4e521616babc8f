//! All that is settled before a game begins.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::Level;
use crate::game::{Error, Rule};
use crate::grid::{Color, Point, Size};
use crate::opening::OpeningRule;
use crate::record::{Move, Record};

/// The terms of a game. Begin with [`Setup::new`], and change the fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The board, and any game to go on with.
    pub start: Start,
    /// Who holds Black and who White, until a swap.
    pub seats: [Seat; 2],
    /// How the first stones and the colours are settled, if not by plain turns.
    pub opening: Option<OpeningRule>,
    /// The time that each player has, if it is limited.
    pub clock: Option<TimeControl>,
}

impl Setup {
    /// Two people at an empty board, with no opening rule and no clocks.
    pub fn new(rule: Rule, size: Size) -> Self {
        let start = Start { rule, size, ..Start::default() };
        Self { start, seats: [Seat::Person; 2], opening: None, clock: None }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        for seat in self.seats {
            if let Seat::Engine(level) = seat {
                Level::new(level)?;
            }
        }
        self.clock.map_or(Ok(()), TimeControl::check)
    }
}

/// What kind of player sits on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Seat {
    /// Someone whose actions come through [`Game::act`](super::Game::act), and who may take them back.
    Person,
    /// Tengen, at this level from 1 to 10.
    Engine(u8),
}

/// A board, and what has been played on it already.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Start {
    /// The rule in force.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// Stones that stand before the first move.
    pub stones: Vec<(Point, Color)>,
    /// Whether White plays the first of the moves.
    pub white_begins: bool,
    /// `None` is a pass in a game file.
    pub moves: Vec<Option<Point>>,
}

impl Start {
    /// The main line of a record.
    pub fn of(record: &Record) -> Self {
        Self {
            rule: record.rule,
            size: record.size,
            stones: record.set_up.clone(),
            white_begins: record.first == Color::White,
            moves: record.moves.iter().map(|turn| turn.point).collect(),
        }
    }

    /// The same as a record, without names or a result.
    pub fn record(&self) -> Record {
        Record {
            set_up: self.stones.clone(),
            first: self.color_of(0),
            moves: self.moves.iter().map(|&point| Move { point, ..Move::default() }).collect(),
            ..Record::new(self.rule, self.size, [])
        }
    }

    /// Nobody passes in a `Game`, so the moves up to the last pass become stones that are set up.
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
    ms: u64,
    increment_ms: u64,
}

impl TimeControl {
    const DAY_MS: u64 = 86_400_000;

    /// From a second to a day for the game, and at most a day for each turn, in whole milliseconds.
    pub fn new(time: Duration, increment: Duration) -> Result<Self, Error> {
        let ms = |time: Duration| time.as_millis().try_into().unwrap_or(u64::MAX);
        let clock = Self { ms: ms(time), increment_ms: ms(increment) };
        clock.check().map(|()| clock)
    }

    /// What each clock shows at the start.
    pub fn time(self) -> Duration {
        Duration::from_millis(self.ms)
    }

    /// What a clock gains with each turn.
    pub fn increment(self) -> Duration {
        Duration::from_millis(self.increment_ms)
    }

    fn check(self) -> Result<(), Error> {
        if !(1000..=Self::DAY_MS).contains(&self.ms) || self.increment_ms > Self::DAY_MS {
            return Err(Error::BadTimeControl);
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
