//! A game with people around it: who may do what, and what needs both players' consent.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::refuse;
use crate::game::Error;
use crate::opening::{Action, Player};
use crate::play::{Game, Seat, Setup};
use crate::record::Record;

const MAX_NAME_CHARS: usize = 24;
const MAX_MESSAGE_CHARS: usize = 200;
/// This many messages in all bound a table's file. Moves go on after that.
const MAX_MESSAGES: usize = 2000;
const NOTES_KEPT: usize = 50;

/// Someone at a table. Whoever knows the key is this guest, so it is shown to nobody.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guest {
    pub key: String,
    pub name: String,
}

impl Guest {
    pub fn check(&self) -> Result<(), Error> {
        if !(16..=64).contains(&self.key.len()) {
            return refuse("a guest's key has 16 to 64 characters");
        }
        check_text("name", &self.name, MAX_NAME_CHARS)
    }
}

/// What a guest may ask of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// Takes a free seat, or puts a new name on one's own.
    Sit(Player),
    Act(Action),
    /// Asks for an undo, or agrees to the other player's.
    Undo,
    /// Asks for a new game, or agrees to the other player's.
    Restart,
    /// Turns down a request, or withdraws one's own.
    Decline,
    Resign,
    /// Gives up the seat, and with it a game in progress.
    Leave,
    /// Tells the table that a hint is being taken.
    Hint,
    Say(String),
}

/// A guest's message or, with no name, the table's own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    name: Option<String>,
    text: String,
}

/// A game, the holders of its seats, and what has been said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub(crate) game: Game,
    /// Who opened the table, and alone may restart a game between engines.
    pub(crate) host: Guest,
    pub(crate) is_listed: bool,
    pub(crate) holders: [Option<Guest>; 2],
    /// An undo or a restart that waits for the other player.
    pub(crate) request: Option<(Player, Command)>,
    pub(crate) notes: VecDeque<Note>,
    messages: usize,
    /// Who sat there when the game ended. They may have left since.
    finishers: [Option<String>; 2],
}

impl Table {
    pub(super) fn new(setup: Setup, host: Guest, is_listed: bool) -> Result<Self, Error> {
        host.check()?;
        let (game, notes) = (Game::new(setup)?, VecDeque::new());
        let (holders, finishers) = Default::default();
        Ok(Self { game, host, is_listed, holders, request: None, notes, messages: 0, finishers })
    }

    /// Whether a seat waits for a person. Until none does, nobody moves and no clock runs.
    pub(crate) fn is_vacant(&self, player: Player) -> bool {
        self.game.seat(player) == Seat::Person && self.holders[player].is_none()
    }

    /// Whose clock runs.
    pub(crate) fn turn(&self) -> Option<Player> {
        self.game.turn().filter(|_| !Player::BOTH.into_iter().any(|player| self.is_vacant(player)))
    }

    pub(crate) fn holds(&self, key: &str, player: Player) -> bool {
        self.holders[player].as_ref().is_some_and(|holder| holder.key == key)
    }

    pub(crate) fn name(&self, player: Player) -> Option<String> {
        self.game.engine_name(player).or_else(|| Some(self.holders[player].as_ref()?.name.clone()))
    }

    /// The game as a file holds it, under the names of those who played it.
    pub(crate) fn record(&self) -> Record {
        let finisher = |player: Player| self.game.outcome().and(self.finishers[player].clone());
        self.game.record(|player| finisher(player).or_else(|| self.name(player)))
    }

    /// Changes the game, and notes the result if that ends it.
    pub(super) fn change<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        let was_over = self.game.outcome().is_some();
        let result = change(&mut self.game);
        if !was_over && self.game.outcome().is_some() {
            self.request = None;
            self.finishers = Player::BOTH.map(|player| self.name(player));
            self.note(None, self.game.status());
        }
        result
    }

    pub(super) fn obey(&mut self, guest: &Guest, command: &Command) -> Result<(), Error> {
        guest.check()?;
        match command {
            Command::Sit(player) => return self.sit(guest, *player),
            Command::Say(text) => return self.say(guest, text),
            Command::Act(action) => {
                self.check_turn(guest)?;
                self.change(|game| game.act(*action))?;
                self.request = None;
            }
            Command::Hint => {
                self.check_turn(guest)?;
                self.note(None, format!("{} takes a hint", guest.name));
            }
            Command::Restart if self.host.key == guest.key && !self.game.has_person() => {
                self.game = self.game.restarted()?;
            }
            Command::Undo | Command::Restart => self.propose(guest, command)?,
            Command::Decline => {
                let player = self.seat_of(guest)?;
                let Some((asker, _)) = self.request.take() else { return refuse("nothing has been asked") };
                self.note(
                    None,
                    format!("{} {}", guest.name, if asker == player { "withdraws" } else { "declines" }),
                );
            }
            Command::Resign => {
                let player = self.seat_of(guest)?;
                self.check_playing()?;
                self.change(|game| game.resign(player))?;
            }
            Command::Leave => self.leave(guest)?,
        }
        Ok(())
    }

    fn sit(&mut self, guest: &Guest, player: Player) -> Result<(), Error> {
        if !self.is_vacant(player) && !self.holds(&guest.key, player) {
            return refuse("that seat is taken");
        }
        if self.seat_of(guest).is_err() {
            self.note(None, format!("{} sits down", guest.name));
        }
        self.holders[player] = Some(guest.clone());
        Ok(())
    }

    fn leave(&mut self, guest: &Guest) -> Result<(), Error> {
        let player = self.seat_of(guest)?;
        if self.turn().is_some() {
            self.change(|game| game.leave(player));
        }
        for holder in &mut self.holders {
            holder.take_if(|holder| holder.key == guest.key);
        }
        self.request = None;
        self.note(None, format!("{} leaves", guest.name));
        Ok(())
    }

    /// Carries out an undo or a restart at once, unless the other seat is someone else's who has yet to agree.
    fn propose(&mut self, guest: &Guest, command: &Command) -> Result<(), Error> {
        let player = self.seat_of(guest)?;
        let mut game = self.game.clone();
        if *command == Command::Undo {
            game.undo()?;
        } else {
            game = game.restarted()?;
        }
        let is_shared = self.holders[!player].is_some() && !self.holds(&guest.key, !player);
        if is_shared && self.request != Some((!player, command.clone())) {
            self.request = Some((player, command.clone()));
            return Ok(());
        }
        if *command == Command::Restart && !is_shared && self.turn().is_some() {
            self.change(|game| game.leave(player));
        }
        (self.game, self.request) = (game, None);
        self.note(
            None,
            if *command == Command::Undo { "A move is taken back" } else { "A new game begins" }.into(),
        );
        Ok(())
    }

    fn say(&mut self, guest: &Guest, text: &str) -> Result<(), Error> {
        check_text("message", text, MAX_MESSAGE_CHARS)?;
        if self.messages == MAX_MESSAGES {
            return refuse(format!("a table takes at most {MAX_MESSAGES} messages"));
        }
        self.messages += 1;
        self.note(Some(guest.name.clone()), text.into());
        Ok(())
    }

    fn note(&mut self, name: Option<String>, text: String) {
        if self.notes.len() == NOTES_KEPT {
            self.notes.pop_front();
        }
        self.notes.push_back(Note { name, text });
    }

    /// The guest's seat. Someone who holds both acts for the side whose turn it is.
    fn seat_of(&self, guest: &Guest) -> Result<Player, Error> {
        let mut seats = self.game.turn().into_iter().chain(Player::BOTH);
        seats.find(|&player| self.holds(&guest.key, player)).map_or_else(|| refuse("you hold no seat"), Ok)
    }

    pub(super) fn check_playing(&self) -> Result<Player, Error> {
        self.game.turn().ok_or(Error::GameOver)?;
        self.turn().map_or_else(|| refuse("the other seat is still empty"), Ok)
    }

    fn check_turn(&self, guest: &Guest) -> Result<(), Error> {
        if self.seat_of(guest)? == self.check_playing()? { Ok(()) } else { refuse("it is not your turn") }
    }
}

fn check_text(what: &str, text: &str, most: usize) -> Result<(), Error> {
    if text.trim().is_empty() || text.chars().count() > most || text.contains(char::is_control) {
        return refuse(format!("a {what} is one line of 1 to {most} characters"));
    }
    Ok(())
}
