//! Two small games on the same bitboards.

pub mod flip;
pub mod tictactoe;
