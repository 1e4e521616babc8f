//! Tic-tac-toe: three in a row on a square board of 3 to 9, in four modes.
//!
//! A mode is a rule of `placing` and a rule of `winning`, which know nothing of each other. X is
//! [`Color::Black`](crate::Color), and moves first.

mod game;
mod placing;
mod player;
#[cfg(test)]
mod tests;
mod winning;

pub use game::{Mode, TicTacToe, cell_name, sign};
pub use player::best_move;
