//! One of a table's games. Once it is over, nothing changes it.

use super::Date;
use crate::game::Error;
use crate::opening::{Action, Player};
use crate::play::{Game, Setup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    pub game: Game,
    /// How many of its actions came with the set-up.
    given: usize,
    pub ending: Option<Ending>,
}

/// When a game ended, and who sat there then. They may have left since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub at: Date,
    pub names: [Option<String>; 2],
    pub keys: [Option<String>; 2],
}

impl Played {
    pub(super) fn new(game: Game) -> Self {
        let given = game.history().len();
        Self { game, given, ending: None }
    }

    pub(super) fn restarted(setup: &Setup, is_bare: bool) -> Result<Self, Error> {
        let game = Game::new(setup.clone())?;
        Ok(Self::new(if is_bare || game.outcome().is_some() { game.restarted()? } else { game }))
    }

    pub(super) fn take_back(&mut self, count: usize) -> Result<(), Error> {
        self.game.take_back(count)?;
        // Only version 1 took back the last move of a finished game.
        (self.given, self.ending) = (self.given.min(self.game.history().len()), None);
        Ok(())
    }

    /// What was done at the table.
    fn own_history(&self) -> impl Iterator<Item = (Player, Action)> {
        self.game.history().skip(self.given)
    }

    pub fn has_moved(&self, player: Player) -> bool {
        self.own_history().any(|(mover, _)| mover == player)
    }

    pub fn has_begun(&self) -> bool {
        self.own_history().next().is_some()
    }

    /// Whether both players have moved, and it is not over. From then on the clocks wait for nobody, and leaving loses.
    pub fn is_binding(&self) -> bool {
        self.ending.is_none() && Player::BOTH.into_iter().all(|player| self.has_moved(player))
    }
}
