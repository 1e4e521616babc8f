//! Who may do what at a table, and what needs both players' consent.

use serde::Deserialize;

use super::guest::check_text;
use super::{Fact, Guest, Table, Wish, refuse};
use crate::game::Error;
use crate::opening::{Action, Player};
use crate::play::Seat;

const MAX_MESSAGE_CHARS: usize = 200;
/// This many messages in all bound a table's file. Moves go on after that.
const MAX_MESSAGES: usize = 2000;

/// What a guest may ask of a table.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Sit(Player),
    Rename(String),
    Act(Action),
    /// Goes back to before one's own last action. It names the table's version, so that sending it twice does no harm.
    Undo(usize),
    Restart,
    Draw,
    /// Agrees to the request with this id.
    Agree(usize),
    /// Turns it down, or withdraws one's own.
    Decline(usize),
    Resign,
    /// Gives up the seat, and with it a game in which both have moved.
    Leave,
    /// Tells the table that a hint is being taken.
    Hint,
    Say(String),
}

impl Table {
    /// What follows from a command, or why it is refused.
    pub fn judge(&self, guest: &Guest, command: &Command) -> Result<Vec<Fact>, Error> {
        guest.check()?;
        let seat = || self.seat_of(&guest.key).map_or_else(|| refuse("you hold no seat"), Ok);
        Ok(match *command {
            Command::Sit(player) => vec![Fact::Sit(player, guest.clone())],
            Command::Rename(ref name) => {
                let renamed = Guest { name: name.clone(), ..guest.clone() };
                renamed.check()?;
                let held = Player::BOTH.into_iter().filter(|&player| self.holds(&guest.key, player));
                held.map(|player| Fact::Sit(player, renamed.clone())).collect()
            }
            Command::Act(action) => {
                self.check_turn(seat()?)?;
                self.game().clone().act(action)?;
                vec![Fact::Act(action)]
            }
            Command::Hint => vec![Fact::Hint(self.check_turn(seat()?)?)],
            Command::Undo(version) => {
                let (player, count) = (seat()?, self.undo_length(seat()?)?);
                if version != self.version {
                    return refuse("the board has just changed");
                }
                self.propose(player, Wish::TakeBack(count))?
            }
            Command::Restart if self.host.key == guest.key && !self.game().has_person() => {
                vec![granted(Wish::Restart)]
            }
            Command::Restart => self.propose(seat()?, Wish::Restart)?,
            Command::Draw => {
                let player = seat()?;
                self.check_playing()?;
                if !self.current.is_binding() {
                    return refuse("a draw can be offered once both have moved");
                }
                self.propose(player, Wish::Draw)?
            }
            Command::Agree(id) | Command::Decline(id) => {
                match (seat()?, self.request.filter(|request| request.id == id)) {
                    (_, None) => return refuse("that request is no longer open"),
                    (player, _) if *command == Command::Decline(id) => vec![Fact::Decline(player)],
                    (player, Some(request)) if request.asker == player => {
                        return refuse("that request is your own");
                    }
                    // Version 1 let an undo be asked for after the end.
                    (_, Some(request)) if request.wish != Wish::Restart && self.current.ending.is_some() => {
                        return Err(Error::GameOver);
                    }
                    (_, Some(request)) => vec![granted(request.wish)],
                }
            }
            Command::Resign => {
                let player = seat()?;
                self.check_playing()?;
                vec![Fact::Resign(player)]
            }
            Command::Leave => self.leave(seat()?),
            Command::Say(ref text) => vec![self.say(guest, text)?],
        })
    }

    /// How many actions go if this player takes a move back. On one screen that is the last, whoever took it.
    pub fn undo_length(&self, player: Player) -> Result<usize, Error> {
        self.check_playing()?;
        let last = self.game().history().rev().position(|(mover, _)| mover == player || self.is_one_screen());
        Ok(last.ok_or(Error::NothingToUndo)? + 1)
    }

    /// Grants a wish at once, unless someone else has yet to agree. The engine has a say only in a draw.
    fn propose(&self, player: Player, wish: Wish) -> Result<Vec<Fact>, Error> {
        let is_shared = self.holders[!player].is_some() && !self.is_one_screen();
        let asks_engine = wish == Wish::Draw && self.game().seat(!player) != Seat::Person;
        match self.request {
            Some(request) if request.asker == player => refuse("your request is still open"),
            Some(_) => refuse(format!("{} has asked first, and waits for your answer", self.called(!player))),
            None if is_shared || asks_engine => Ok(vec![Fact::Ask(player, wish)]),
            None if wish == Wish::Restart && self.current.is_binding() => {
                Ok(vec![Fact::Abandon(player), granted(wish)])
            }
            None => Ok(vec![granted(wish)]),
        }
    }

    /// Whoever sits down next finds a result, or else a fresh board and full clocks.
    fn leave(&self, player: Player) -> Vec<Fact> {
        let mut facts = vec![Fact::Leave(player)];
        if self.current.is_binding() && self.turn().is_some() {
            facts.insert(0, Fact::Abandon(player));
        } else if self.current.has_begun() && self.turn().is_some() {
            facts.push(granted(Wish::Restart));
        } else if let Some(clock) = self.game().setup().clock.filter(|_| self.turn().is_some()) {
            facts.push(Fact::Clocks([clock.time().as_millis() as u64; 2]));
        }
        facts
    }

    fn say(&self, guest: &Guest, text: &str) -> Result<Fact, Error> {
        check_text("message", text, MAX_MESSAGE_CHARS)?;
        if self.notes.iter().filter(|note| note.name.is_some()).count() >= MAX_MESSAGES {
            return refuse(format!("a table takes at most {MAX_MESSAGES} messages"));
        }
        Ok(Fact::Say { name: guest.name.clone(), text: text.into() })
    }

    fn check_playing(&self) -> Result<Player, Error> {
        self.game().turn().ok_or(Error::GameOver)?;
        self.turn().map_or_else(|| refuse("the other seat is still empty"), Ok)
    }

    fn check_turn(&self, player: Player) -> Result<Player, Error> {
        if player == self.check_playing()? { Ok(player) } else { refuse("it is not your turn") }
    }
}

fn granted(wish: Wish) -> Fact {
    match wish {
        Wish::TakeBack(count) => Fact::TakeBack(count),
        Wish::Restart => Fact::Restart { is_bare: false },
        Wish::Draw => Fact::Draw,
    }
}
