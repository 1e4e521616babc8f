//! The engine in a game, as a player and as the giver of hints.

use std::time::Duration;

use super::{Game, Seat};
use crate::engine::{Engine, Level, Limits, Stop};
use crate::game::Error;
use crate::opening::{Action, EVEN, Player};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// With fewer stones the engine plays on however it stands, or White would take a draw at move 2.
const STONES_FOR_A_DRAW: usize = 20;

impl Game {
    /// The level at which the engine acts for the player whose turn it is. For a person, who may ask for a
    /// hint, that is full strength.
    pub fn level(&self) -> u8 {
        match self.turn().map(|player| self.seat(player)) {
            Some(Seat::Engine(level)) => level,
            _ => Level::FULL.number(),
        }
    }

    /// Whether the game waits for an engine.
    pub fn awaits_engine(&self) -> bool {
        self.turn().is_some_and(|player| self.seat(player) != Seat::Person)
    }

    /// What the engine would do for the player whose turn it is. An opening may call for several actions.
    /// This sets the engine's level, and adds the player's clock to the limits. With no limit of any kind it
    /// takes five seconds.
    pub fn think(&self, engine: &mut Engine, limits: &Limits, stop: &Stop) -> Result<Vec<Action>, Error> {
        let player = self.turn().ok_or(Error::GameOver)?;
        engine.set_level(self.level())?;
        let limits = match self.time_left(player).zip(self.setup().clock) {
            Some((left, clock)) => limits.clone().with_clock(left, clock.increment()),
            None => limits.clone().or_time(DEFAULT_TIME),
        };
        Ok(match self.opening() {
            Some(opening) => opening.decide(engine, &limits, stop)?.actions,
            None => vec![Action::Cell(engine.search(self.position(), &limits, stop, |_| {})?.best_move())],
        })
    }

    /// Whether the engine, as this player, would take a draw: from the 20th stone on, unless it stands better.
    pub fn accepts_draw(
        &self,
        player: Player,
        engine: &mut Engine,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<bool, Error> {
        self.turn().ok_or(Error::GameOver)?;
        if self.position().moves().len() < STONES_FOR_A_DRAW {
            return Ok(false);
        }
        engine.set_level(Level::FULL.number())?;
        let limits = limits.clone().or_time(DEFAULT_TIME).for_analysis();
        let score = engine.search(self.position(), &limits, stop, |_| {})?.score().value();
        Ok(if self.turn() == Some(player) { score } else { -score } <= EVEN)
    }

    /// Takes all the actions that [`Self::think`] gave, or none. Unlike [`Self::act`] it plays a foul, which loses:
    /// the engine names one only when every free cell is one.
    pub fn act_as_engine(&mut self, actions: &[Action]) -> Result<(), Error> {
        let mut next = self.clone();
        actions.iter().try_for_each(|&action| next.act(action).or_else(|_| next.apply(action, None)))?;
        *self = next;
        Ok(())
    }
}
