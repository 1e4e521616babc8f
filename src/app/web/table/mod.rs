//! What a game needs when its players do not share a keyboard: who holds each seat, agreeing to an undo, and
//! messages. A [`Table`] reads no clock and no file, so a `log` of commands plays back to the same table.

pub mod log;
mod seats;

pub use seats::{Command, Guest, Table};

use crate::game::Error;

fn refuse<T>(cause: impl Into<String>) -> Result<T, Error> {
    Err(Error::Invalid(cause.into()))
}
