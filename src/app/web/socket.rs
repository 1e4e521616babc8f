//! One guest's connection to a table.
//!
//! The first message says who the guest is, and each later one is a command. Every command is answered, in order, by
//! `{"done": true}` or `{"error": "..."}`, and every change by the whole `{"table": ...}`, so a page that comes back
//! after a gap has missed nothing. Only the table's notes come once each, from `notes_from` on.
//!
//! A connection can stall without closing. So the server sends a beat, whose absence the page notices, and a ping, which
//! the browser answers even for a tab whose timers it has slowed.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::select;
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, interval, timeout, timeout_at};

use super::table_task::Handle;
use super::{Refusal, Server};
use crate::backend::request;
use crate::backend::table::{Command, Guest, Hint};
use crate::backend::view::Viewer;

const MAX_MESSAGE_KIB: usize = 4;
/// A message up to this long is read to its end before it is refused. A longer one ends the connection.
const MAX_READ_KIB: usize = 64;
/// The most commands in a second, and the most of them that are messages to the table.
const COMMANDS_A_SECOND: u32 = 20;
const MESSAGES_A_SECOND: u32 = 2;
const BEAT: Duration = Duration::from_millis(1500);
/// How long a peer may be silent, or take to accept a message.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long a peer that is turned away may take to hang up.
const FAREWELL: Duration = Duration::from_secs(1);

pub async fn connect(
    State(server): State<Arc<Server>>,
    Path(id): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let limit = MAX_READ_KIB << 10;
    let upgrade = upgrade.read_buffer_size(MAX_MESSAGE_KIB << 10);
    upgrade.max_frame_size(limit).max_message_size(limit).on_upgrade(move |socket| async move {
        let mut peer = Peer { socket, heard: Instant::now() };
        if let Err(Some(refusal)) = attend(&server, &id, &mut peer).await {
            drop(timeout(FAREWELL, peer.turn_away(refusal)).await);
        }
    })
}

/// Why a connection ends, if there is still someone to tell.
type Parting = Option<Refusal>;

async fn attend(server: &Arc<Server>, id: &str, peer: &mut Peer) -> Result<(), Parting> {
    let _place = server.connections.try_acquire().map_err(|_| {
        Refusal::unavailable(format_args!(
            "the limit of {} connections is reached",
            server.config.max_connections
        ))
    })?;
    let guest: Guest = timeout(PATIENCE, peer.receive()).await.map_err(|_| None)???;
    guest.check().map_err(Refusal::from)?;
    let handle = server.visit(id)?;
    let (mut snapshots, mut present) = (handle.snapshots.clone(), handle.present.subscribe());
    let (mut visit, mut beats) = (Visit::begin(handle, guest), interval(BEAT));
    snapshots.mark_unchanged();
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let message = select! {
            biased;
            Ok(()) = snapshots.changed() => visit.view(),
            Ok(()) = present.changed() => visit.view(),
            Some(Ok(hint)) = visit.hints.join_next() => match hint {
                Ok(hint) => {
                    visit.viewer.hint = Some(hint);
                    visit.view()
                }
                Err(refusal) => json!({ "notice": refusal.cause }),
            },
            _ = beats.tick() => {
                peer.deliver(Message::Ping(Default::default())).await?;
                json!({ "beat": true })
            }
            command = peer.receive() => match visit.obey(server, command?).await {
                Ok(()) => json!({ "done": true }),
                Err(refusal) => json!({ "error": refusal.cause }),
            },
        };
        peer.send(message).await?;
    }
}

struct Peer {
    socket: WebSocket,
    heard: Instant,
}

impl Peer {
    /// The inner error is that of a message that makes no sense, after which the connection goes on.
    async fn receive<T: DeserializeOwned>(&mut self) -> Result<Result<T, Refusal>, Parting> {
        let unreadable = || Refusal::bad(format_args!("a message is text of at most {MAX_MESSAGE_KIB} KiB"));
        loop {
            let message =
                timeout_at(self.heard + PATIENCE, self.socket.recv()).await.ok().flatten().ok_or(None)?;
            self.heard = Instant::now();
            match message.map_err(|_| unreadable())? {
                Message::Text(text) if text.len() > MAX_MESSAGE_KIB << 10 => return Ok(Err(unreadable())),
                Message::Text(text) => {
                    return Ok(request(text.as_bytes()).map_err(Refusal::from));
                }
                _ => {}
            }
        }
    }

    /// A browser cannot read the refusal of a handshake, so it comes as a last message. The peer hangs up
    /// first, because closing a socket with unread bytes resets it, and that message could be lost.
    async fn turn_away(mut self, refusal: Refusal) -> Result<(), Parting> {
        self.send(json!({ "error": refusal.cause, "closed": true })).await?;
        self.deliver(Message::Close(None)).await?;
        while let Some(Ok(_)) = self.socket.recv().await {}
        Ok(())
    }

    async fn send(&mut self, message: Value) -> Result<(), Parting> {
        self.deliver(Message::text(message.to_string())).await
    }

    async fn deliver(&mut self, message: Message) -> Result<(), Parting> {
        timeout(PATIENCE, self.socket.send(message)).await.ok().and_then(Result::ok).ok_or(None)
    }
}

/// A guest's presence at a table, which ends when this is dropped.
struct Visit {
    handle: Handle,
    guest: Guest,
    commands: Rate,
    messages: Rate,
    /// The hint that is being searched for.
    hints: JoinSet<Result<Hint, Refusal>>,
    viewer: Viewer,
}

impl Visit {
    fn begin(handle: Handle, guest: Guest) -> Self {
        handle.present.send_modify(|present| present.push(guest.clone()));
        let (commands, messages) =
            (Rate::new(COMMANDS_A_SECOND, "commands"), Rate::new(MESSAGES_A_SECOND, "messages"));
        Self { handle, guest, commands, messages, hints: JoinSet::new(), viewer: Viewer::default() }
    }

    fn view(&mut self) -> Value {
        let (snapshot, present) = (self.handle.snapshot(), self.handle.present.borrow().clone());
        self.viewer.message(&snapshot, &present, &self.guest.key)
    }

    async fn obey(&mut self, server: &Arc<Server>, command: Result<Command, Refusal>) -> Result<(), Refusal> {
        self.commands.count()?;
        let command = command?;
        match command {
            Command::Say(_) => self.messages.count()?,
            Command::Hint if !self.hints.is_empty() => return Err(Refusal::bad("a hint is on its way")),
            _ => {}
        }
        self.handle.order(self.guest.clone(), command.clone()).await?;
        match command {
            Command::Hint => {
                let (server, game) = (Arc::clone(server), self.handle.snapshot().table.game().clone());
                self.hints.spawn(async move {
                    let lease = server.table_engines.lease(game.position().rule(), game.level()).await?;
                    let time = server.config.move_time;
                    lease.start(move |engine, stop| Hint::find(&game, engine, time, stop)).result().await
                });
            }
            Command::Rename(name) => {
                self.handle.present.send_modify(|present| {
                    present
                        .iter_mut()
                        .find(|guest| **guest == self.guest)
                        .into_iter()
                        .for_each(|guest| guest.name.clone_from(&name));
                });
                self.guest.name = name;
            }
            _ => {}
        }
        Ok(())
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.handle.present.send_modify(|present| {
            present.iter().position(|guest| *guest == self.guest).map(|index| present.remove(index));
        });
    }
}

/// Allows so many of something in each second.
struct Rate {
    most: u32,
    what: &'static str,
    since: Instant,
    count: u32,
}

impl Rate {
    fn new(most: u32, what: &'static str) -> Self {
        Self { most, what, since: Instant::now(), count: 0 }
    }

    fn count(&mut self) -> Result<(), Refusal> {
        if self.since.elapsed() >= Duration::from_secs(1) {
            (self.since, self.count) = (Instant::now(), 0);
        }
        if self.count == self.most {
            return Err(Refusal::bad(format_args!("too fast: at most {} {} a second", self.most, self.what)));
        }
        self.count += 1;
        Ok(())
    }
}
