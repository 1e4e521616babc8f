//! The task that owns one table. A change is put on disk first, and only then shown or acknowledged.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use tokio::select;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, sleep};

use super::store::Log;
use super::table::log::{Entry, Event};
use super::table::{Command, Guest, Table};
use super::{Refusal, Server};
use crate::app::stderr::tell;
use crate::engine::Limits;
use crate::opening::Action;
use crate::play::Game;

/// How long a table is kept with nobody at it: with a person's game in progress, and otherwise.
const KEPT_IN_PLAY: Duration = Duration::from_secs(30 * 86_400);
const KEPT_IDLE: Duration = Duration::from_secs(3600);
/// Two engines wait this long between moves, for the sake of those who watch.
const PACE: Duration = Duration::from_millis(400);
const RETRY: Duration = Duration::from_secs(1);

type Order = (Guest, Command, oneshot::Sender<Result<(), Refusal>>);

/// A table as it was last stored.
pub struct Snapshot {
    pub table: Table,
    at: Instant,
}

impl Snapshot {
    /// How long a person's clock has run since. An engine pays only for its search, when it moves.
    pub fn running_ms(&self) -> u64 {
        self.time_left().map_or(0, |_| self.at.elapsed().as_millis() as u64)
    }

    /// What the running clock of a person showed.
    fn time_left(&self) -> Option<u64> {
        let player = self.table.turn().filter(|_| !self.table.game.awaits_engine())?;
        Some(self.table.game.time_left(player)?.as_millis() as u64)
    }
}

/// The way to a table's task.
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
}

impl TableTask {
    pub fn new(table: Table, log: Log) -> (Self, Handle) {
        let (orders, inbox) = mpsc::channel(16);
        let (publisher, snapshots) = watch::channel(Arc::new(Snapshot { table, at: Instant::now() }));
        let (present, presence) = watch::channel(Vec::new());
        (
            Self { log, orders: inbox, snapshots: publisher, present: presence },
            Handle { orders, snapshots, present },
        )
    }

    /// Returns when the table has been deserted for long enough, and is gone from the disk.
    pub async fn run(mut self, server: &Server) {
        let mut thinking_of = None;
        let mut search = Box::pin(engine_turn(server, None));
        loop {
            let snapshot = Arc::clone(&self.snapshots.borrow());
            let (table, is_deserted) = (&snapshot.table, self.present.borrow_and_update().is_empty());
            let is_due = table.turn().is_some() && table.game.awaits_engine() && !is_deserted;
            let due = is_due.then(|| table.game.clone());
            if due != thinking_of {
                thinking_of.clone_from(&due);
                search.set(engine_turn(server, due));
            }
            let flag = snapshot.time_left().map(|left| left.saturating_sub(snapshot.running_ms()));
            let kept =
                if table.game.is_in_progress() && table.game.has_person() { KEPT_IN_PLAY } else { KEPT_IDLE };
            let unattended = select! {
                Some((guest, command, reply)) = self.orders.recv() => {
                    drop(reply.send(self.obey(&snapshot, guest, command).await));
                    continue;
                }
                entry = &mut search => {
                    thinking_of = None;
                    search.set(engine_turn(server, None));
                    entry
                }
                () = after(flag.map(Duration::from_millis)) => Ok(Entry { ms: snapshot.running_ms(), event: Event::Time }),
                () = after(is_deserted.then_some(kept)) => break,
                Ok(()) = self.present.changed() => continue,
            };
            if let Err(refusal) = async { self.commit(unattended?).await }.await {
                tell!("warning: a table will try again: {}", refusal.cause);
                sleep(RETRY).await;
            }
        }
        self.log.remove().unwrap_or_else(|error| tell!("warning: cannot remove a closed table: {error}"));
    }

    async fn obey(&mut self, snapshot: &Snapshot, guest: Guest, command: Command) -> Result<(), Refusal> {
        let mut ms = snapshot.running_ms();
        if snapshot.time_left().is_some_and(|left| left <= ms) {
            self.commit(Entry { ms: std::mem::take(&mut ms), event: Event::Time }).await?;
        }
        self.commit(Entry { ms, event: Event::Guest(guest, command) }).await
    }

    async fn commit(&mut self, entry: Entry) -> Result<(), Refusal> {
        let (table, at) = (self.snapshots.borrow().table.after(&entry)?, Instant::now());
        self.log.append(&entry).await.map_err(Refusal::unavailable)?;
        self.snapshots.send_replace(Arc::new(Snapshot { table, at }));
        Ok(())
    }
}

async fn after(wait: Option<Duration>) {
    match wait {
        Some(wait) => sleep(wait).await,
        None => pending().await,
    }
}

/// With no game it never ends.
async fn engine_turn(server: &Server, game: Option<Game>) -> Result<Entry, Refusal> {
    let Some(game) = game else { return pending().await };
    if !game.has_person() {
        sleep(PACE).await;
    }
    let (actions, time) = think(server, game).await?;
    Ok(Entry { ms: time.as_millis() as u64, event: Event::Engine(actions) })
}

/// The engine's actions for the player whose turn it is, and how long it searched.
pub async fn think(server: &Server, game: Game) -> Result<(Vec<Action>, Duration), Refusal> {
    let limits = Limits::default().with_time(server.config.move_time);
    let lease = server.table_engines.lease(game.position().rule(), game.level()).await?;
    let search = lease.start(move |engine, stop| {
        let began = Instant::now();
        Ok((game.think(engine, &limits, stop)?, began.elapsed()))
    });
    search.result().await
}
