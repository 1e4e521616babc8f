//! SGF, with the properties that c-gomoku-cli writes. A cell is two letters, `x` then `y`.

mod info;
mod read;
mod token;
mod value;
mod write;

pub use read::read;
pub use token::is_sgf;
pub use value::letters;
pub use write::write;
