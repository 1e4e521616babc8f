//! The lines of a log of version 1, which hold commands. Here they become the facts that they were then.

use serde::Deserialize;

use super::{Fact, Guest, Table, Wish, refuse};
use crate::game::Error;
use crate::opening::{Action, Player};
use crate::play::Seat;

#[derive(Deserialize)]
pub struct Line {
    pub ms: u64,
    pub event: Event,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    Guest(Guest, Command),
    Engine(Vec<Action>),
    Time,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Sit(Player),
    Act(Action),
    Undo,
    Restart,
    Decline,
    Resign,
    Leave,
    Hint,
    Say(String),
}

/// The table is the one on which the line's time has already passed.
pub fn facts(table: &Table, event: Event) -> Result<Vec<Fact>, Error> {
    let (guest, command) = match event {
        Event::Guest(guest, command) => (guest, command),
        Event::Engine(actions) => return Ok(actions.into_iter().map(Fact::Act).collect()),
        Event::Time => return Ok(Vec::new()),
    };
    let seat = table.seat_of(&guest.key).map_or_else(|| refuse("a guest without a seat acts"), Ok);
    let (game, restart) = (table.game(), Fact::Restart { is_bare: true });
    let abandon = |player| table.turn().map(|_| Fact::Abandon(player));
    let is_shared = |player: Player| table.holders[!player].is_some() && !table.is_one_screen();
    // The same command from the other player was the agreement.
    let asks = |player, wish| {
        is_shared(player)
            && table.request.is_none_or(|request| (request.asker, request.wish) != (!player, wish))
    };
    Ok(match command {
        Command::Sit(player) => vec![Fact::Sit(player, guest)],
        Command::Say(text) => vec![Fact::Say { name: guest.name, text }],
        Command::Act(action) => vec![Fact::Act(action)],
        Command::Hint => vec![Fact::Hint(seat?)],
        Command::Decline => vec![Fact::Decline(seat?)],
        Command::Resign => vec![Fact::Resign(seat?)],
        Command::Leave => {
            seat.map(|player| abandon(player).into_iter().chain([Fact::Leave(player)]).collect())?
        }
        Command::Restart if !game.has_person() => vec![restart],
        Command::Restart => match seat? {
            player if asks(player, Wish::Restart) => vec![Fact::Ask(player, Wish::Restart)],
            player => abandon(player).filter(|_| !is_shared(player)).into_iter().chain([restart]).collect(),
        },
        Command::Undo => {
            let last = game.history().rev().position(|(player, _)| game.seat(player) == Seat::Person);
            let (player, count) = (seat?, last.ok_or(Error::NothingToUndo)? + 1);
            if asks(player, Wish::TakeBack(count)) {
                return Ok(vec![Fact::Ask(player, Wish::TakeBack(count))]);
            }
            // An undo left the clocks as they were.
            let clocks =
                Player::BOTH.map(|player| game.time_left(player).unwrap_or_default().as_millis() as u64);
            vec![Fact::TakeBack(count), Fact::Clocks(clocks)]
        }
    })
}
