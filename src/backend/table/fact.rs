//! What can happen at a table. These are stored, so a variant keeps its meaning for good.

use serde::{Deserialize, Serialize};

use super::Guest;
use crate::opening::{Action, Player};

/// Milliseconds since 1970.
pub type Date = u64;

/// Facts that stand or fall together: one line of a log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub at: Date,
    /// How long a clock ran since the entry before. If it runs out, the facts come too late and are ignored.
    pub ms: u64,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// A guest takes a seat, or puts a new name on it.
    Sit(Player, Guest),
    /// The holder of this seat gives up every seat that they hold.
    Leave(Player),
    /// By the player whose turn it is.
    Act(Action),
    Hint(Player),
    Ask(Player, Wish),
    /// Turns down the request, or withdraws one's own.
    Decline(Player),
    /// This many actions go.
    TakeBack(usize),
    /// Another game begins. A bare one lacks the moves that the table was opened with.
    Restart {
        is_bare: bool,
    },
    Resign(Player),
    /// Loses the game, if it is in progress, by going away from it.
    Abandon(Player),
    Draw,
    /// Both clocks are set, in milliseconds.
    Clocks([u64; 2]),
    Say {
        name: String,
        text: String,
    },
}

/// What needs both players' consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wish {
    TakeBack(usize),
    Restart,
    Draw,
}
