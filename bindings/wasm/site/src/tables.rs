//! Tables in the page itself. The page stores their logs, which are the server's, and tells the date.

use std::time::Duration;

use serde_json::json;
use tengen::Error;
use tengen::internal::backend::table::log::read_table;
use tengen::internal::backend::table::{
    Command, Date, Duty, Entry, Guest, NewTable, Played, Snapshot, Table,
};
use tengen::internal::backend::view::{self, Viewer};
use tengen::internal::backend::{calendar, listing, request};
use wasm_bindgen::prelude::*;

pub fn read(log: &[u8]) -> Result<Table, Error> {
    Ok(read_table(log, 0, 0)?.0)
}

/// The log of the table that the lobby's form asks for.
#[wasm_bindgen(js_name = newTable)]
pub fn new_table(asked: &str, now: f64) -> Result<String, JsError> {
    let (asked, at): (NewTable, _) = (request(asked.as_bytes())?, now as Date);
    let header = asked.header(at)?;
    let (mut table, mut log) = (header.table()?, format!("{}\n", json!(header)));
    for &player in &asked.sit {
        let entry = Entry { at, ms: 0, facts: table.judge(&asked.guest, &Command::Sit(player))? };
        table.apply(&entry)?;
        log += &format!("{}\n", json!(entry));
    }
    Ok(log)
}

/// The lobby's answer, as it is gathered from the stored tables.
#[wasm_bindgen]
#[derive(Default)]
pub struct Lobby(Vec<(String, listing::Row)>);

#[wasm_bindgen]
impl Lobby {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns false for a table that has expired.
    pub fn add(&mut self, id: &str, log: &str, now: f64) -> Result<bool, JsError> {
        let table = read(log.as_bytes())?;
        let is_kept = now as Date <= calendar::kept_until(&table);
        self.0.extend(listing::rows(&table).into_iter().filter(|_| is_kept).map(|row| (id.to_owned(), row)));
        Ok(is_kept)
    }

    pub fn finish(mut self, key: &str) -> String {
        self.0.retain(|(_, row)| row.is_own(key));
        listing::lobby(self.0, key).to_string()
    }
}

/// A table with this browser's guest at it. Its clocks run while it lives.
#[wasm_bindgen]
pub struct Sitting {
    snapshot: Snapshot,
    /// What it becomes once the last entry is stored. Its clock runs meanwhile.
    next: Option<Snapshot>,
    viewer: Viewer,
}

#[wasm_bindgen]
impl Sitting {
    #[wasm_bindgen(constructor)]
    pub fn new(log: &str) -> Result<Self, JsError> {
        Ok(Self { snapshot: running(read(log.as_bytes())?), next: None, viewer: Viewer::default() })
    }

    /// What a guest's command does, as `entry` takes it.
    pub fn judge(&self, guest: &str, command: &str) -> Result<String, JsError> {
        let facts = self.snapshot.table.judge(&request(guest.as_bytes())?, &request(command.as_bytes())?)?;
        Ok(json!((facts, Duration::ZERO)).to_string())
    }

    /// The log's next line: facts with the time of their search, or with none the clock alone.
    pub fn entry(&mut self, deed: Option<String>, now: f64) -> Result<String, JsError> {
        let (facts, search) = deed.map(|deed| request(deed.as_bytes())).transpose()?.unwrap_or_default();
        let entry = self.snapshot.entry(facts, search, now as Date);
        let mut table = self.snapshot.table.clone();
        table.apply(&entry)?;
        self.next = Some(running(table));
        Ok(format!("{}\n", json!(entry)))
    }

    /// Takes in that line, once it is stored.
    pub fn confirm(&mut self) {
        if let Some(next) = self.next.take() {
            self.snapshot = next;
        }
    }

    /// The milliseconds until the clock is to be stored again, or runs out.
    #[wasm_bindgen(js_name = nextTick)]
    pub fn next_tick(&self) -> Option<u32> {
        self.snapshot.next_tick().map(|wait| wait.as_millis() as u32)
    }

    /// Names what the engine has to do, if anything. The name changes when that does.
    pub fn duty(&self) -> Option<String> {
        Duty::at(&self.snapshot.table).map(|duty| format!("{duty:?}"))
    }

    /// The milliseconds that the engine waits first.
    pub fn pace(&self) -> u32 {
        if self.snapshot.table.game().has_person() { 0 } else { Duty::PACE.as_millis() as u32 }
    }

    #[wasm_bindgen(js_name = setHint)]
    pub fn set_hint(&mut self, hint: &str) -> Result<(), JsError> {
        self.viewer.hint = Some(request(hint.as_bytes())?);
        Ok(())
    }

    /// What the server would send down the socket.
    pub fn message(&mut self, guest: &str) -> Result<String, JsError> {
        let present: [Guest; 1] = [request(guest.as_bytes())?];
        Ok(self.viewer.message(&self.snapshot, &present, &present[0].key).to_string())
    }

    /// One of its games, to look at.
    pub fn game(&self, number: &str, key: &str) -> Result<String, JsError> {
        let (number, played) = self.numbered(number)?;
        Ok(view::game(&self.snapshot.table, number, played, key).to_string())
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn file(&self, number: &str, name: &str) -> Result<Vec<u8>, JsError> {
        Ok(view::file(&self.snapshot.table, self.numbered(number)?.1, name)?)
    }

    fn numbered(&self, number: &str) -> Result<(usize, &Played), JsError> {
        self.snapshot.table.numbered(number).ok_or_else(|| JsError::new("this table has no such game"))
    }
}

fn running(table: Table) -> Snapshot {
    let is_running = table.turn().is_some();
    Snapshot::new(table, is_running)
}
