//! What a game needs when its players do not share a keyboard: who holds each seat, agreeing to an undo, and messages.
//!
//! A guest's [`Command`] is judged once, and becomes [`Fact`]s. Only those change a [`Table`] and go into its `log`,
//! so a stored table plays back the same whatever a later release allows. A table reads no clock and no file.

mod command;
mod engine;
mod fact;
mod guest;
pub mod log;
mod new;
mod played;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod version_1;

pub use command::Command;
pub use engine::{Duty, Hint};
pub use fact::{Date, Entry, Fact, Wish};
pub use guest::Guest;
pub use new::NewTable;
pub use played::Played;
pub use snapshot::Snapshot;
pub use state::{Request, Table};

use super::refuse;
