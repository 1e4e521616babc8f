//! All that is settled before a game begins.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::Level;
use crate::game::{Error, Rule};
use crate::grid::Size;
use crate::opening::OpeningRule;
use crate::record::MoveList;

/// The terms of a game. Begin with [`Setup::new`], and change the fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The board, and any game to go on with.
    pub start: MoveList,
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
        let start = MoveList::new(rule, size);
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
