//! A table as the server stores it: JSON lines, a header and then all that happened, in order.

use encoding_rs::UTF_8;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Date, Entry, Guest, Table, refuse, version_1};
use crate::backend::jsonl;
use crate::game::Error;
use crate::play::Setup;

const FORMAT: &str = "tengen-table";
const VERSION: u32 = 2;

/// The first line. Each later one is an [`Entry`].
#[derive(Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u32,
    #[serde(default)]
    at: Date,
    setup: Setup,
    host: Guest,
    listed: bool,
}

impl Header {
    pub fn new(setup: Setup, host: Guest, listed: bool, at: Date) -> Self {
        Self { format: FORMAT.into(), version: VERSION, at, setup, host, listed }
    }

    pub fn table(&self) -> Result<Table, Error> {
        Table::new(self.setup.clone(), self.host.clone(), self.listed, self.at)
    }
}

/// The log without a last line that a crash cut short, and which therefore nobody was told of.
pub fn whole_lines(bytes: &[u8]) -> &[u8] {
    let end = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    let is_torn = end > 0 && serde_json::from_slice::<IgnoredAny>(&bytes[end..]).is_err();
    if is_torn { &bytes[..end] } else { bytes }
}

/// Plays a table's log back. An error names the line.
///
/// A log of version 1 comes with the text that is to replace it. It has no dates, so its games are dated `written`,
/// and it counts as last used `now`.
pub fn read_table(bytes: &[u8], written: Date, now: Date) -> Result<(Table, Option<String>), Error> {
    let (text, encoding, _) = UTF_8.decode(whole_lines(bytes));
    if encoding != UTF_8 {
        return refuse(format!("it was saved as {}; save it as UTF-8", encoding.name()));
    }
    let (header, lines) = jsonl::read::<Header>(&text, FORMAT, VERSION)?;
    if header.version == 1 {
        return migrate(Header { version: VERSION, at: written, ..header }, lines, now);
    }
    let mut table = header.table().map_err(|error| error.in_line(1))?;
    for (number, line) in lines {
        jsonl::parse(line).and_then(|entry| table.apply(&entry)).map_err(|error| error.in_line(number))?;
    }
    Ok((table, None))
}

fn migrate<'a>(
    header: Header,
    lines: impl Iterator<Item = (usize, &'a str)>,
    now: Date,
) -> Result<(Table, Option<String>), Error> {
    let (mut table, mut text) =
        (header.table().map_err(|error| error.in_line(1))?, format!("{}\n", json!(header)));
    let mut translate = |line| {
        let version_1::Line { ms, event } = jsonl::parse(line)?;
        let (was_on, mut entry) = (table.turn().is_some(), Entry { at: header.at, ms, facts: Vec::new() });
        table.apply(&entry)?;
        if was_on == table.turn().is_some() {
            entry.facts = version_1::facts(&table, event)?;
            table.apply(&Entry { ms: 0, ..entry.clone() })?;
        }
        Ok(entry)
    };
    for (number, line) in lines {
        text += &format!("{}\n", json!(translate(line).map_err(|error: Error| error.in_line(number))?));
    }
    let last = Entry { at: now, ms: 0, facts: Vec::new() };
    table.apply(&last)?;
    Ok((table, Some(format!("{text}{}\n", json!(last)))))
}
