//! A table as the server stores it: JSON lines, a header and then all that happened, in order.

use std::time::Duration;

use encoding_rs::UTF_8;
use serde::{Deserialize, Serialize};

use super::{Command, Guest, Table, refuse};
use crate::app::jsonl;
use crate::game::Error;
use crate::opening::Action;
use crate::play::Setup;

const FORMAT: &str = "tengen-table";
const VERSION: u32 = 1;

/// The first line.
#[derive(Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u32,
    setup: Setup,
    host: Guest,
    listed: bool,
}

impl Header {
    pub fn new(setup: Setup, host: Guest, listed: bool) -> Self {
        Self { format: FORMAT.into(), version: VERSION, setup, host, listed }
    }

    pub fn table(&self) -> Result<Table, Error> {
        Table::new(self.setup.clone(), self.host.clone(), self.listed)
    }
}

/// Any later line.
#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    /// How long a clock ran since the line before.
    pub ms: u64,
    pub event: Event,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    Guest(Guest, Command),
    Engine(Vec<Action>),
    /// Nothing but the passing of time.
    Time,
}

impl Table {
    /// The table after an entry. If a clock runs out first, that is all that happens.
    pub(crate) fn after(&self, entry: &Entry) -> Result<Self, Error> {
        let mut next = self.clone();
        if self.turn().is_some() {
            next.change(|game| game.elapse(Duration::from_millis(entry.ms)));
            if next.turn().is_none() {
                return Ok(next);
            }
        }
        match &entry.event {
            Event::Guest(guest, command) => next.obey(guest, command)?,
            Event::Engine(_) if !next.game.awaits_engine() => return refuse("it is not an engine's turn"),
            Event::Engine(actions) => {
                next.check_playing()?;
                next.change(|game| game.act_as_engine(actions))?;
            }
            Event::Time => {}
        }
        Ok(next)
    }
}

/// The log without a last line that a crash cut short, and which therefore nobody was told of.
pub fn whole_lines(bytes: &[u8]) -> &[u8] {
    let end = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    let is_torn = end > 0 && serde_json::from_slice::<Entry>(&bytes[end..]).is_err();
    if is_torn { &bytes[..end] } else { bytes }
}

/// Plays a table's log back. An error names the line.
pub fn read_table(bytes: &[u8]) -> Result<Table, Error> {
    let (text, encoding, _) = UTF_8.decode(whole_lines(bytes));
    if encoding != UTF_8 {
        return refuse(format!("it was saved as {}; save it as UTF-8", encoding.name()));
    }
    let (header, mut lines) = jsonl::read::<Header>(&text, FORMAT, VERSION)?;
    lines.try_fold(header.table().map_err(|error| error.in_line(1))?, |table, (number, line)| {
        jsonl::parse(line).and_then(|entry| table.after(&entry)).map_err(|error| error.in_line(number))
    })
}
