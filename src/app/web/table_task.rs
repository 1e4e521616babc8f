//! The task that owns one table. A change is put on disk first, and only then shown or acknowledged.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use tokio::select;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, sleep};

use super::store::Log;
use super::table::{Command, Entry, Fact, Guest, Table};
use super::table_engine::{Duty, discharge};
use super::{Refusal, Server, calendar};
use crate::app::stderr::tell;
use crate::opening::Player;
use crate::play::Seat;

const RETRY: Duration = Duration::from_secs(1);
/// A running clock is stored each time that it has lost this part of what it showed, or a second if that is more.
/// A server that stops gives back no more than that.
const STORED_PART: u64 = 120;

type Order = (Guest, Command, oneshot::Sender<Result<(), Refusal>>);

/// A table as it was last stored.
pub struct Snapshot {
    pub table: Table,
    /// Whether the clock of whoever is to move runs.
    pub is_running: bool,
    at: Instant,
}

impl Snapshot {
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
    fn next_tick(&self) -> Option<Duration> {
        let left = self.time_left()?;
        Some(Duration::from_millis(
            (left / STORED_PART).max(1000).min(left).saturating_sub(self.running_ms()),
        ))
    }
}

/// The way to a table's task, which ends when the last of these is dropped.
#[derive(Clone)]
pub struct Handle {
    orders: mpsc::Sender<Order>,
    pub snapshots: watch::Receiver<Arc<Snapshot>>,
    /// Everyone who is connected, once for each connection.
    pub present: watch::Sender<Vec<Guest>>,
}

impl Handle {
    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.snapshots.borrow())
    }

    pub fn is_attended(&self) -> bool {
        !self.present.borrow().is_empty()
    }

    pub async fn order(&self, guest: Guest, command: Command) -> Result<(), Refusal> {
        let (reply, outcome) = oneshot::channel();
        // If the task has ended, the reply is dropped with the order.
        drop(self.orders.send((guest, command, reply)).await);
        outcome.await.unwrap_or_else(|_| Err(Refusal::not_found("the table has closed")))
    }
}

pub struct TableTask {
    log: Log,
    orders: mpsc::Receiver<Order>,
    snapshots: watch::Sender<Arc<Snapshot>>,
    present: watch::Receiver<Vec<Guest>>,
    /// Whether a player has been here since the task began. After a restart the clocks wait for one.
    is_resumed: bool,
}

impl TableTask {
    pub fn new(table: Table, log: Log) -> (Self, Handle) {
        let (orders, inbox) = mpsc::channel(16);
        let (publisher, snapshots) =
            watch::channel(Arc::new(Snapshot { table, is_running: false, at: Instant::now() }));
        let (present, presence) = watch::channel(Vec::new());
        (
            Self { log, orders: inbox, snapshots: publisher, present: presence, is_resumed: false },
            Handle { orders, snapshots, present },
        )
    }

    pub async fn run(mut self, server: &Server) {
        let mut duty = None;
        let mut work = Box::pin(discharge(server, None));
        loop {
            let (snapshot, is_deserted) = (self.snapshot(), self.present.borrow_and_update().is_empty());
            let due = Duty::at(&snapshot.table).filter(|_| !is_deserted);
            if due != duty {
                duty = due;
                work.set(discharge(server, due.map(|duty| (duty, snapshot.table.game().clone()))));
            }
            let starts_or_stops = self.should_run(&snapshot.table) != snapshot.is_running;
            let tick = if starts_or_stops { Some(Duration::ZERO) } else { snapshot.next_tick() };
            let unattended = select! {
                order = self.orders.recv() => {
                    let Some((guest, command, reply)) = order else { return };
                    drop(reply.send(self.obey(&guest, &command).await));
                    continue;
                }
                done = &mut work => {
                    duty = None;
                    work.set(discharge(server, None));
                    done
                }
                () = after(tick) => Ok((Vec::new(), Duration::ZERO)),
                Ok(()) = self.present.changed() => continue,
            };
            let stored = async { self.commit(unattended?).await };
            if let Err(refusal) = stored.await {
                tell!("warning: a table will try again: {}", refusal.cause);
                sleep(RETRY).await;
            }
        }
    }

    fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.snapshots.borrow())
    }

    /// Until both players have moved, a clock runs only while both are here.
    fn should_run(&mut self, table: &Table) -> bool {
        let present = self.present.borrow();
        let is_here = |player| present.iter().any(|guest| table.holds(&guest.key, player));
        self.is_resumed |= Player::BOTH.into_iter().any(is_here) || !table.game().has_person();
        let are_here = Player::BOTH
            .into_iter()
            .all(|player| is_here(player) || table.game().seat(player) != Seat::Person);
        table.turn().is_some() && self.is_resumed && (are_here || table.current.is_binding())
    }

    async fn obey(&mut self, guest: &Guest, command: &Command) -> Result<(), Refusal> {
        let snapshot = self.snapshot();
        if snapshot.time_left().is_some_and(|left| left <= snapshot.running_ms()) {
            self.commit((Vec::new(), Duration::ZERO)).await?;
        }
        let facts = self.snapshot().table.judge(guest, command)?;
        self.log.check_room().map_err(Refusal::unavailable)?;
        self.commit((facts, Duration::ZERO)).await
    }

    /// Charges the time that has run, and that of an engine's search.
    async fn commit(&mut self, (facts, search): (Vec<Fact>, Duration)) -> Result<(), Refusal> {
        let snapshot = self.snapshot();
        let entry =
            Entry { at: calendar::now(), ms: snapshot.running_ms() + search.as_millis() as u64, facts };
        let (mut table, at) = (snapshot.table.clone(), Instant::now());
        if entry.ms > 0 || !entry.facts.is_empty() {
            table.apply(&entry)?;
            self.log.append(&entry).await.map_err(Refusal::unavailable)?;
        }
        let is_running = self.should_run(&table);
        self.snapshots.send_replace(Arc::new(Snapshot { table, is_running, at }));
        Ok(())
    }
}

async fn after(wait: Option<Duration>) {
    match wait {
        Some(wait) => sleep(wait).await,
        None => pending().await,
    }
}
