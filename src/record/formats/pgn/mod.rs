//! PGN, as PlayOK and rating programs use it, and numbered moves, which are PGN without its tags.

mod read;
mod token;
mod write;

pub(super) use read::read;
pub(super) use token::starts;
pub use write::write;
