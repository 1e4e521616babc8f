//! A table between two entries of its log, while a clock may run.

use std::time::Duration;

use super::{Date, Entry, Fact, Table};
use crate::platform::Instant;

/// A running clock is stored each time that it has lost this part of what it showed, or a second if that is more.
/// A server or a page that stops gives back no more than that.
const STORED_PART: u64 = 120;

/// A table as it was last stored.
pub struct Snapshot {
    pub table: Table,
    /// Whether the clock of whoever is to move runs.
    pub is_running: bool,
    at: Instant,
}

impl Snapshot {
    /// The table as of this moment.
    pub fn new(table: Table, is_running: bool) -> Self {
        Self { table, is_running, at: Instant::now() }
    }

    /// The entry for these facts. It charges the time that has run, and that of an engine's search.
    pub fn entry(&self, facts: Vec<Fact>, search: Duration, at: Date) -> Entry {
        Entry { at, ms: self.running_ms() + search.as_millis() as u64, facts }
    }

    /// Whether a person's clock has run out since.
    pub fn is_overdue(&self) -> bool {
        self.time_left().is_some_and(|left| left <= self.running_ms())
    }

    /// How long a person's clock has run since. An engine pays only for its search, when it moves.
    pub fn running_ms(&self) -> u64 {
        self.time_left().map_or(0, |_| self.at.elapsed().as_millis() as u64)
    }

    /// What the running clock of a person showed.
    pub fn time_left(&self) -> Option<u64> {
        let player = self.table.turn().filter(|_| self.is_running && !self.table.game().awaits_engine())?;
        Some(self.table.game().time_left(player)?.as_millis() as u64)
    }

    /// How long until the clock is to be stored again, or runs out.
    pub fn next_tick(&self) -> Option<Duration> {
        let left = self.time_left()?;
        Some(Duration::from_millis(
            (left / STORED_PART).max(1000).min(left).saturating_sub(self.running_ms()),
        ))
    }
}
