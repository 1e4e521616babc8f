//! The engine in a game, as a player and as the giver of hints.

use super::{Game, Seat};
use crate::engine::{Engine, Limits, Stop};
use crate::game::Error;
use crate::opening::Action;

const HINT_LEVEL: u8 = 10;

impl Game {
    /// The level at which the engine acts for the player whose turn it is. A person's hint is its best.
    pub fn level(&self) -> u8 {
        match self.turn().map(|player| self.seat(player)) {
            Some(Seat::Engine(level)) => level,
            _ => HINT_LEVEL,
        }
    }

    /// Whether the game waits for an engine.
    pub fn awaits_engine(&self) -> bool {
        self.turn().is_some_and(|player| self.seat(player) != Seat::Person)
    }

    /// What the engine would do for the player whose turn it is. An opening may call for several actions.
    /// This sets the engine's level, and adds the player's clock to the limits.
    pub fn think(&self, engine: &mut Engine, limits: &Limits, stop: &Stop) -> Result<Vec<Action>, Error> {
        let player = self.turn().ok_or(Error::GameOver)?;
        engine.set_level(self.level())?;
        let limits = match self.time_left(player).zip(self.setup().clock) {
            Some((left, clock)) => limits.clone().with_clock(left, clock.increment()),
            None => limits.clone(),
        };
        Ok(match self.opening() {
            Some(opening) => opening.decide(engine, &limits, stop)?.actions,
            None => vec![Action::Cell(engine.search(self.position(), &limits, stop, |_| {})?.best_move())],
        })
    }

    /// Plays what [`Self::think`] gave.
    pub fn act_as_engine(&mut self, actions: &[Action]) -> Result<(), Error> {
        for &action in actions {
            // The engine names a foul only when every free cell is one, and then it has lost.
            self.act(action).or_else(|_| self.apply(action))?;
        }
        Ok(())
    }
}
