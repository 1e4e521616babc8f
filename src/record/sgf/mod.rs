//! SGF, with the properties that c-gomoku-cli writes. A cell is two letters, `x` then `y`.

mod read;
mod token;
mod write;

pub use read::read;
pub use token::is_sgf;
pub use write::write;
