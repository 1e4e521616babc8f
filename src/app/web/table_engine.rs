//! The engine at a table: its moves, its answer to an offer of a draw, and hints.

use std::future::pending;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::time::sleep;

use super::table::{Fact, Request, Table};
use super::{Refusal, Server};
use crate::app::describe::in_words;
use crate::engine::Limits;
use crate::opening::{Action, Step};
use crate::play::{Game, Seat};

/// Two engines wait this long between moves, for the sake of those who watch.
const PACE: Duration = Duration::from_millis(400);
const FULL_STRENGTH: u8 = 10;

/// What a table wants of its engine, at this version of the board.
#[derive(Clone, Copy, PartialEq)]
pub enum Duty {
    Move(usize),
    Answer(usize, Request),
}

impl Duty {
    pub fn at(table: &Table) -> Option<Self> {
        let asked = table.request.filter(|request| table.game().seat(!request.asker) != Seat::Person);
        let moving = table.turn().filter(|_| table.game().awaits_engine()).map(|_| Self::Move(table.version));
        asked.map(|request| Self::Answer(table.version, request)).or(moving)
    }
}

/// What the engine does, and the time that its clock is charged. With no duty it never ends.
pub async fn discharge(
    server: &Server,
    duty: Option<(Duty, Game)>,
) -> Result<(Vec<Fact>, Duration), Refusal> {
    match duty {
        None => pending().await,
        Some((Duty::Move(_), game)) => {
            if !game.has_person() {
                sleep(PACE).await;
            }
            let (actions, time) = think(server, game).await?;
            Ok((actions.into_iter().map(Fact::Act).collect(), time))
        }
        Some((Duty::Answer(_, request), game)) => {
            let (limits, player) = (Limits::default().with_time(server.config.move_time), !request.asker);
            let lease = server.table_engines.lease(game.position().rule(), FULL_STRENGTH).await?;
            let accepts = lease
                .start(move |engine, stop| game.accepts_draw(player, engine, &limits, stop))
                .result()
                .await?;
            Ok((vec![if accepts { Fact::Draw } else { Fact::Decline(player) }], Duration::ZERO))
        }
    }
}

/// The engine's actions for the player whose turn it is, and how long it searched.
async fn think(server: &Server, game: Game) -> Result<(Vec<Action>, Duration), Refusal> {
    let limits = Limits::default().with_time(server.config.move_time);
    let lease = server.table_engines.lease(game.position().rule(), game.level()).await?;
    let search = lease.start(move |engine, stop| {
        let began = Instant::now();
        Ok((game.think(engine, &limits, stop)?, began.elapsed()))
    });
    search.result().await
}

/// What the engine advises. In an opening that may be several actions.
pub struct Hint {
    /// All that had been done when it was asked for.
    before: Vec<Action>,
    actions: Vec<Action>,
}

impl Hint {
    pub async fn ask(server: &Server, game: Game) -> Result<Self, Refusal> {
        Ok(Self { before: game.actions().collect(), actions: think(server, game).await?.0 })
    }

    /// What is left of it, as long as the player has followed it. Fifth moves may be offered in any order.
    pub fn rest(&self, game: &Game) -> Option<Value> {
        let (done, mut rest) = (Vec::from_iter(game.actions()), self.actions.clone());
        let is_offer = matches!(game.step(), Some(Step::Offer(_)));
        for action in done.strip_prefix(self.before.as_slice())? {
            rest.remove(rest.iter().position(|step| step == action).filter(|&index| index == 0 || is_offer)?);
        }
        (!rest.is_empty() && game.turn().is_some())
            .then(|| json!({ "actions": rest, "words": in_words(&rest) }))
    }
}
