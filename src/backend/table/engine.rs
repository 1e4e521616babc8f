//! The engine at a table: its moves, its answer to an offer of a draw, and hints.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Fact, Request, Table};
use crate::backend::describe::in_words;
use crate::engine::{Engine, Level, Limits, Stop};
use crate::game::Error;
use crate::opening::{Action, Step};
use crate::platform::Instant;
use crate::play::{Game, Seat};

/// What a table wants of its engine, at this version of the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Duty {
    Move(usize),
    Answer(usize, Request),
}

impl Duty {
    /// Two engines wait this long between moves, for the sake of those who watch.
    pub const PACE: Duration = Duration::from_millis(400);

    pub fn at(table: &Table) -> Option<Self> {
        let asked = table.request.filter(|request| table.game().seat(!request.asker) != Seat::Person);
        let moving = table.turn().filter(|_| table.game().awaits_engine()).map(|_| Self::Move(table.version));
        asked.map(|request| Self::Answer(table.version, request)).or(moving)
    }

    pub fn level(self, game: &Game) -> u8 {
        if matches!(self, Self::Move(_)) { game.level() } else { Level::FULL.number() }
    }

    /// What the engine does, and the time that its clock is charged.
    pub fn discharge(
        self,
        game: &Game,
        engine: &mut Engine,
        time: Duration,
        stop: &Stop,
    ) -> Result<(Vec<Fact>, Duration), Error> {
        let (limits, began) = (Limits::default().with_time(time), Instant::now());
        Ok(match self {
            Self::Move(_) => {
                let actions = game.think(engine, &limits, stop)?;
                (actions.into_iter().map(Fact::Act).collect(), began.elapsed())
            }
            Self::Answer(_, Request { asker, .. }) => {
                let accepts = game.accepts_draw(!asker, engine, &limits, stop)?;
                (vec![if accepts { Fact::Draw } else { Fact::Decline(!asker) }], Duration::ZERO)
            }
        })
    }
}

/// What the engine advises. In an opening that may be several actions.
#[derive(Serialize, Deserialize)]
pub struct Hint {
    /// All that had been done when it was asked for.
    before: Vec<Action>,
    actions: Vec<Action>,
}

impl Hint {
    pub fn find(game: &Game, engine: &mut Engine, time: Duration, stop: &Stop) -> Result<Self, Error> {
        let actions = game.think(engine, &Limits::default().with_time(time), stop)?;
        Ok(Self { before: game.actions().collect(), actions })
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
