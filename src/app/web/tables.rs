//! All the server's tables. One that is in use has a task; any other sleeps on disk, until it is visited or expires.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::time::sleep;

use super::store::Log;
use super::table_task::{Handle, TableTask};
use super::{Refusal, Server, clock};
use crate::app::stderr::tell;
use crate::backend::calendar::{self, HOUR_MS};
use crate::backend::listing::{self, Row};
use crate::backend::table::log::Header;
use crate::backend::table::{Date, Table};

/// The most tables, in use or not. It bounds the disk, and the time that a start takes.
const MAX_STORED: usize = 50_000;
const SWEEP: Duration = Duration::from_secs(2);

/// The tables by id. An id is too long to guess, which keeps an unlisted table to those who have its link.
#[derive(Default)]
pub struct Tables(Mutex<BTreeMap<String, Place>>);

struct Place {
    /// When somebody was last there, or else when the server started.
    seen: Date,
    state: State,
}

enum State {
    Opening,
    Awake(Handle),
    Asleep { rows: Vec<Row>, kept_until: Date },
}

impl State {
    fn asleep(table: &Table) -> Self {
        Self::Asleep { rows: listing::rows(table), kept_until: calendar::kept_until(table) }
    }
}

impl Server {
    fn places(&self) -> MutexGuard<'_, BTreeMap<String, Place>> {
        self.tables.0.lock().expect("nothing panics with the lock")
    }

    /// Finds the stored tables. A damaged one is reported and left alone.
    pub(super) fn restore(&self) -> anyhow::Result<()> {
        for id in self.store.ids()? {
            match self.store.read(&id) {
                Ok((table, _)) => {
                    drop(self.places().insert(id, Place { seen: clock::now(), state: State::asleep(&table) }))
                }
                Err(error) => tell!("warning: a table is left out: {error:#}"),
            }
        }
        Ok(())
    }

    /// Stores a new table, and returns its id.
    pub(super) async fn open_table(self: &Arc<Self>, header: Header) -> Result<(String, Handle), Refusal> {
        let (table, id) = (header.table()?, self.reserve()?);
        let mut log = self.store.log(&id);
        if let Err(error) = log.append(&header).await {
            self.places().remove(&id);
            drop(log.remove());
            return Err(Refusal::unavailable(error));
        }
        let handle = self.start_task(table, log);
        self.places().insert(id.clone(), Place { seen: clock::now(), state: State::Awake(handle.clone()) });
        Ok((id, handle))
    }

    fn reserve(&self) -> Result<String, Refusal> {
        let (id, mut places) = (format!("{:016x}", rand::random::<u64>()), self.places());
        let in_use = places.values().filter(|place| !matches!(place.state, State::Asleep { .. })).count();
        for (count, most) in [(in_use, self.config.max_tables), (places.len(), MAX_STORED)] {
            if count >= most {
                return Err(Refusal::unavailable(format_args!("the limit of {most} tables is reached")));
            }
        }
        places.insert(id.clone(), Place { seen: clock::now(), state: State::Opening });
        Ok(id)
    }

    fn start_task(self: &Arc<Self>, table: Table, log: Log) -> Handle {
        let ((task, handle), server) = (TableTask::new(table, log), Arc::clone(self));
        tokio::spawn(async move { task.run(&server).await });
        handle
    }

    /// The way to a table, which wakes it. The lock is held meanwhile, so that no table gets two tasks.
    pub(super) fn visit(self: &Arc<Self>, id: &str) -> Result<Handle, Refusal> {
        let mut places = self.places();
        let place = places.get_mut(id).ok_or_else(no_such_table)?;
        let handle = match &place.state {
            State::Opening => return Err(no_such_table()),
            State::Awake(handle) => handle.clone(),
            State::Asleep { .. } => self.read(id).map(|(table, log)| self.start_task(table, log))?,
        };
        *place = Place { seen: clock::now(), state: State::Awake(handle.clone()) };
        Ok(handle)
    }

    /// A table as it stands, without waking it.
    pub(super) fn look_at(&self, id: &str) -> Result<Table, Refusal> {
        match self.places().get(id).map(|place| &place.state) {
            Some(State::Awake(handle)) => Ok(handle.snapshot().table.clone()),
            Some(State::Asleep { .. }) => Ok(self.read(id)?.0),
            _ => Err(no_such_table()),
        }
    }

    fn read(&self, id: &str) -> Result<(Table, Log), Refusal> {
        self.store.read(id).map_err(|error| {
            tell!("warning: a table cannot be read: {error:#}");
            Refusal::unavailable("the server cannot read this table")
        })
    }

    /// The rows that a guest sees in the lobby, each with its table's id.
    pub(super) fn rows_for(&self, key: &str) -> Vec<(String, Row)> {
        let (mut found, now) = (Vec::new(), clock::now());
        for (id, place) in self.places().iter() {
            let mut take = |rows: &[Row], is_attended| {
                let shown =
                    rows.iter().filter(|row| row.is_own(key) || row.is_open_to(key, is_attended, now));
                found.extend(shown.map(|row| (id.clone(), row.clone())));
            };
            match &place.state {
                State::Awake(handle) if listing::may_concern(&handle.snapshot().table, key) => {
                    take(&listing::rows(&handle.snapshot().table), handle.is_attended());
                }
                State::Asleep { rows, .. } => take(rows, false),
                _ => {}
            }
        }
        found
    }

    /// Puts a table to sleep once it has been deserted for an hour and no clock runs, and deletes it when it expires.
    pub(super) async fn sweep(self: Arc<Self>) {
        loop {
            sleep(SWEEP).await;
            let now = clock::now();
            self.places().retain(|id, place| {
                let is_deserted = now.saturating_sub(place.seen) >= HOUR_MS;
                match &place.state {
                    State::Awake(handle)
                        if handle.is_attended() || handle.snapshot().time_left().is_some() =>
                    {
                        place.seen = now
                    }
                    // The task ends with its last handle.
                    State::Awake(handle) if is_deserted => {
                        place.state = State::asleep(&handle.snapshot().table)
                    }
                    State::Asleep { kept_until, .. } if is_deserted && now > *kept_until => {
                        self.store
                            .log(id)
                            .remove()
                            .unwrap_or_else(|error| tell!("warning: cannot remove a table: {error}"));
                        return false;
                    }
                    _ => {}
                }
                true
            });
        }
    }
}

fn no_such_table() -> Refusal {
    Refusal::not_found("there is no such table")
}
