//! One game between people or engines, for the terminal and the browser alike.
//!
//! A [`Game`] knows the board, the opening rule, the clocks and how it all ended.

mod engine;
mod game;
mod setup;
#[cfg(test)]
mod tests;
mod words;

pub use game::{Game, fouls};
pub use setup::{Seat, Setup, Start, TimeControl};
pub use words::in_words;

use crate::game::Error;

fn refuse<T>(cause: impl Into<String>) -> Result<T, Error> {
    Err(Error::Invalid(cause.into()))
}
