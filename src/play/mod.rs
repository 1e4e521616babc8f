//! One game in play, between people or engines: turns, an opening rule, clocks, undo and the ways to lose.
//!
//! A [`Game`] reads no clock and no file. Its caller says how much time has passed, so a list of calls always
//! plays back to the same game.
//!
//! ```
//! use std::time::Duration;
//! use tengen::opening::Action;
//! use tengen::play::{Game, Seat, Setup};
//! use tengen::{Engine, Limits, Rule, Size, Stop};
//!
//! let mut setup = Setup::new(Rule::Renju, Size::default());
//! setup.seats = [Seat::Person, Seat::Engine(4)];
//! setup.clock = Some("5+3".parse()?);
//! let (mut game, mut engine) = (Game::new(setup)?, Engine::new());
//!
//! game.elapse(Duration::from_secs(2));
//! game.act(Action::Cell("h8".parse()?))?;
//! while game.awaits_engine() {
//!     let actions = game.think(&mut engine, &Limits::default().with_nodes(1_000), &Stop::default())?;
//!     game.act_as_engine(&actions)?;
//! }
//! assert_eq!(game.status(), "Black to move");
//!
//! game.undo()?; // the engine's move, and the person's
//! assert!(game.position().moves().is_empty());
//! # Ok::<(), tengen::Error>(())
//! ```

mod engine;
mod game;
mod setup;
#[cfg(test)]
mod tests;
mod words;

pub use game::{Forfeit, Game};
pub use setup::{Seat, Setup, TimeControl};
