//! A table, and what each fact does to it.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::played::Ending;
use super::{Date, Entry, Fact, Guest, Played, Wish, refuse};
use crate::game::Error;
use crate::opening::{Action, Player, Step};
use crate::play::{Game, Seat, Setup};

/// A guest's message or, with no name, the table's own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    pub name: Option<String>,
    pub text: String,
}

/// A wish that waits for the other player. An answer names it by its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub id: usize,
    pub asker: Player,
    pub wish: Wish,
}

/// Games, the holders of their seats, and what has been said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    setup: Setup,
    /// Who opened the table, and alone may restart a game between engines.
    pub host: Guest,
    pub is_listed: bool,
    pub holders: [Option<Guest>; 2],
    /// The games that were finished before the current one, oldest first.
    pub earlier: Vec<Arc<Played>>,
    pub current: Played,
    pub request: Option<Request>,
    /// One player's latest decisions in an opening, in words, until the other has acted on them.
    pub news: Option<(Player, String)>,
    pub notes: Vec<Arc<Note>>,
    /// Counts the changes to the board, so that a command can say which board it meant.
    pub version: usize,
    /// When anything last happened.
    pub touched: Date,
    requests: usize,
}

impl Table {
    pub(super) fn new(setup: Setup, host: Guest, is_listed: bool, at: Date) -> Result<Self, Error> {
        host.check()?;
        let mut current = Played::new(Game::new(setup.clone())?);
        // Version 1 let a table be opened with a finished game, which those who sat down had not played.
        let unknown =
            Ending { at, names: Player::BOTH.map(|_| Some("Unknown".into())), keys: Default::default() };
        current.ending = current.game.outcome().map(|_| unknown);
        let (holders, earlier, request, news, notes, version, requests) = Default::default();
        Ok(Self {
            setup,
            host,
            is_listed,
            holders,
            earlier,
            current,
            request,
            news,
            notes,
            version,
            touched: at,
            requests,
        })
    }

    pub fn game(&self) -> &Game {
        &self.current.game
    }

    /// Every game, oldest first. A game's number is its place here, from 1.
    pub fn games(&self) -> impl Iterator<Item = &Played> {
        self.earlier.iter().map(Arc::as_ref).chain([&self.current])
    }

    /// The game whose number this spells.
    pub fn numbered(&self, number: &str) -> Option<(usize, &Played)> {
        (1..).zip(self.games()).find(|(own, _)| number.parse() == Ok(*own))
    }

    /// Whether a seat waits for a person. Until none does, nobody moves.
    pub fn is_vacant(&self, player: Player) -> bool {
        self.game().seat(player) == Seat::Person && self.holders[player].is_none()
    }

    /// Who may move.
    pub fn turn(&self) -> Option<Player> {
        self.game().turn().filter(|_| !Player::BOTH.into_iter().any(|player| self.is_vacant(player)))
    }

    pub fn holds(&self, key: &str, player: Player) -> bool {
        self.holders[player].as_ref().is_some_and(|holder| holder.key == key)
    }

    /// The guest's seat. Someone who holds both acts for the side whose turn it is.
    pub fn seat_of(&self, key: &str) -> Option<Player> {
        self.game().turn().into_iter().chain(Player::BOTH).find(|&player| self.holds(key, player))
    }

    /// Whether one browser holds both seats.
    pub fn is_one_screen(&self) -> bool {
        self.holders[Player::First].as_ref().is_some_and(|holder| self.holds(&holder.key, Player::Second))
    }

    /// Who sits there now.
    pub fn name(&self, player: Player) -> Option<String> {
        self.game().engine_name(player).or_else(|| Some(self.holders[player].as_ref()?.name.clone()))
    }

    /// The same, but two who share a screen are told apart.
    pub fn called(&self, player: Player) -> String {
        let shared = self.is_one_screen().then(|| ["Player 1", "Player 2"][player].into());
        shared.or_else(|| self.name(player)).unwrap_or_default()
    }

    /// Who plays or played this side of one of the table's games.
    pub fn player_of(&self, played: &Played, player: Player) -> Option<String> {
        played.ending.as_ref().map_or_else(|| self.name(player), |ending| ending.names[player].clone())
    }

    /// After an error the table is not to be used.
    pub fn apply(&mut self, entry: &Entry) -> Result<(), Error> {
        self.touched = entry.at;
        if self.turn().is_some() {
            self.current.game.elapse(Duration::from_millis(entry.ms));
            if self.note_ending() {
                return Ok(());
            }
        }
        for fact in &entry.facts {
            self.apply_fact(fact)?;
            self.note_ending();
        }
        Ok(())
    }

    fn apply_fact(&mut self, fact: &Fact) -> Result<(), Error> {
        match *fact {
            Fact::Sit(player, ref guest) => self.sit(player, guest)?,
            Fact::Leave(player) => {
                let Some(Guest { key, name }) = self.holders[player].clone() else {
                    return refuse("nobody sits there");
                };
                for holder in &mut self.holders {
                    holder.take_if(|holder| holder.key == key);
                }
                self.request = None;
                self.tell(format!("{name} leaves"));
            }
            Fact::Act(action) => self.act(action)?,
            Fact::Hint(player) => self.tell(format!("{} takes a hint", self.called(player))),
            Fact::Ask(asker, wish) => {
                self.requests += 1;
                self.request = Some(Request { id: self.requests, asker, wish });
                if wish == Wish::Draw {
                    self.tell(format!("{} offers a draw", self.called(asker)));
                }
            }
            Fact::Decline(player) => {
                let Some(request) = self.request.take() else { return refuse("nothing has been asked") };
                let deed = if request.asker == player { "withdraws" } else { "declines" };
                self.tell(format!("{} {deed}", self.called(player)));
            }
            Fact::TakeBack(count) => {
                self.current.take_back(count)?;
                self.begin_anew("A move is taken back");
            }
            Fact::Restart { is_bare } => {
                let before = std::mem::replace(&mut self.current, Played::restarted(&self.setup, is_bare)?);
                self.earlier.extend(before.ending.is_some().then(|| Arc::new(before)));
                self.begin_anew("A new game begins");
            }
            Fact::Resign(player) => self.current.game.resign(player)?,
            Fact::Abandon(player) => self.current.game.leave(player),
            Fact::Draw => self.current.game.draw()?,
            Fact::Clocks(clocks) => {
                for player in Player::BOTH {
                    self.current.game.set_time_left(player, Duration::from_millis(clocks[player]));
                }
            }
            Fact::Say { ref name, ref text } => {
                self.notes.push(Arc::new(Note { name: Some(name.clone()), text: text.clone() }))
            }
        }
        Ok(())
    }

    fn sit(&mut self, player: Player, guest: &Guest) -> Result<(), Error> {
        guest.check()?;
        if !self.is_vacant(player) && !self.holds(&guest.key, player) {
            return refuse("that seat is taken");
        }
        match &self.holders[player] {
            Some(holder) if holder.name != guest.name && self.seat_of(&guest.key) == Some(player) => {
                self.tell(format!("{} is now called {}", holder.name, guest.name));
            }
            None if self.seat_of(&guest.key).is_none() => self.tell(format!("{} sits down", guest.name)),
            _ => {}
        }
        self.holders[player] = Some(guest.clone());
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<(), Error> {
        let player = self.game().turn().ok_or(Error::GameOver)?;
        let decision = decision_in_words(self.game(), player, action);
        self.current.game.act_as_engine(&[action])?;
        self.version += 1;
        // An offer of a draw stands until the other player moves.
        self.request.take_if(|request| request.wish != Wish::Draw || request.asker != player);
        self.news.take_if(|(decider, _)| *decider != player);
        if let Some(decision) = decision {
            let text = format!("{} {decision}", self.called(player));
            self.tell(text.clone());
            self.news = Some((
                player,
                self.news.take().map_or(text, |(_, earlier)| format!("{earlier}, then {decision}")),
            ));
        }
        Ok(())
    }

    fn begin_anew(&mut self, why: &str) {
        (self.request, self.news, self.version) = (None, None, self.version + 1);
        self.tell(why.into());
    }

    /// Makes a result a fact, and tells whether there was a new one.
    fn note_ending(&mut self) -> bool {
        let is_new = self.current.ending.is_none() && self.game().outcome().is_some();
        if is_new {
            let keys = self.holders.clone().map(|holder| Some(holder?.key));
            self.current.ending =
                Some(Ending { at: self.touched, names: Player::BOTH.map(|player| self.name(player)), keys });
            self.begin_anew(&self.game().status());
        }
        is_new
    }

    fn tell(&mut self, text: String) {
        self.notes.push(Arc::new(Note { name: None, text }));
    }
}

/// An action that the board will not show, as in `swaps, and takes Black`.
fn decision_in_words(game: &Game, player: Player, action: Action) -> Option<String> {
    Some(match action {
        Action::Take(color) if color == game.color(player) => format!("stays {}", color.title()),
        Action::Take(color) => format!("swaps, and takes {}", color.title()),
        Action::AddTwo => "adds two stones, and hands the choice back".into(),
        Action::OfferTen => "stays Black, and offers ten fifth moves".into(),
        Action::Declare(1) => "asks for one fifth move".into(),
        Action::Declare(count) => format!("asks for {count} fifth moves"),
        Action::Cell(point) if game.step() == Some(Step::Keep) => format!("keeps {point} as the fifth move"),
        Action::Cell(_) => return None,
    })
}
