//! The lobby's request for a table.

use serde::Deserialize;

use super::log::Header;
use super::{Date, Guest, refuse};
use crate::game::Error;
use crate::opening::Player;
use crate::play::{Game, Setup};

#[derive(Deserialize)]
pub struct NewTable {
    pub guest: Guest,
    setup: Setup,
    listed: bool,
    /// The seats that the guest takes.
    pub sit: Vec<Player>,
}

impl NewTable {
    /// The first line of its log.
    pub fn header(&self, at: Date) -> Result<Header, Error> {
        if Game::new(self.setup.clone())?.outcome().is_some() {
            return refuse("that game is over: go on from an earlier move");
        }
        Ok(Header::new(self.setup.clone(), self.guest.clone(), self.listed, at))
    }
}
