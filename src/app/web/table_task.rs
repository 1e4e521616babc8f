//! The task that owns one table. A change is put on disk first, and only then shown or acknowledged.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use tokio::select;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::sleep;

use super::store::Log;
use super::{Refusal, Server, clock};
use crate::app::stderr::tell;
use crate::backend::table::{Command, Duty, Fact, Guest, Snapshot, Table};
use crate::opening::Player;
use crate::play::{Game, Seat};

const RETRY: Duration = Duration::from_secs(1);

type Order = (Guest, Command, oneshot::Sender<Result<(), Refusal>>);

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
        let (publisher, snapshots) = watch::channel(Arc::new(Snapshot::new(table, false)));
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
        if self.snapshot().is_overdue() {
            self.commit((Vec::new(), Duration::ZERO)).await?;
        }
        let facts = self.snapshot().table.judge(guest, command)?;
        self.log.check_room().map_err(Refusal::unavailable)?;
        self.commit((facts, Duration::ZERO)).await
    }

    async fn commit(&mut self, (facts, search): (Vec<Fact>, Duration)) -> Result<(), Refusal> {
        let snapshot = self.snapshot();
        let entry = snapshot.entry(facts, search, clock::now());
        // The next clock runs from here, and not from when the disk has answered.
        let mut next = Snapshot::new(snapshot.table.clone(), false);
        if entry.ms > 0 || !entry.facts.is_empty() {
            next.table.apply(&entry)?;
            self.log.append(&entry).await.map_err(Refusal::unavailable)?;
        }
        next.is_running = self.should_run(&next.table);
        self.snapshots.send_replace(Arc::new(next));
        Ok(())
    }
}

/// What the engine does, and the time that its clock is charged. With no duty it never ends.
async fn discharge(server: &Server, duty: Option<(Duty, Game)>) -> Result<(Vec<Fact>, Duration), Refusal> {
    let Some((duty, game)) = duty else { return pending().await };
    if !game.has_person() {
        sleep(Duty::PACE).await;
    }
    let (lease, time) = (
        server.table_engines.lease(game.position().rule(), duty.level(&game)).await?,
        server.config.move_time,
    );
    lease.start(move |engine, stop| duty.discharge(&game, engine, time, stop)).result().await
}

async fn after(wait: Option<Duration>) {
    match wait {
        Some(wait) => sleep(wait).await,
        None => pending().await,
    }
}
