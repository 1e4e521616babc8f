//! Two small games on the same bitboards.

pub mod flip;
#[cfg(feature = "cli")]
pub mod tictactoe;
