//! One game between people or engines, for the terminal and the browser alike.
//!
//! A [`Game`] knows the board, the opening rule, the clocks and how it all ended. A [`Table`] adds what
//! people who do not share a keyboard need: who holds each seat, agreeing to an undo, and messages. Neither
//! reads a clock or a file, so a `log` of commands plays back to the same table.

mod engine;
mod game;
#[cfg(feature = "web")]
pub mod log;
#[cfg(feature = "web")]
mod seats;
mod setup;
#[cfg(test)]
mod tests;
mod words;

pub use game::{Game, fouls};
#[cfg(feature = "web")]
pub use seats::{Command, Guest, Table};
pub use setup::{Clock, Seat, Setup, Start};
pub use words::in_words;

use crate::error::Error;

fn refuse<T>(cause: impl Into<String>) -> Result<T, Error> {
    Err(Error::Invalid(cause.into()))
}
