//! The rules of the game, written plainly. This is the referee for every faster module.

mod diagram;
mod error;
mod foul;
mod json;
mod notation;
mod outcome;
mod position;
mod rule;
mod stones;
mod zobrist;

pub use error::{Error, Place, excerpt, printable};
pub use foul::{Foul, foul};
pub use json::{PositionJson, with_known_keys};
pub use notation::{PASS, parse_moves, parse_turns};
pub use outcome::{Ending, Outcome};
pub use position::Position;
pub use rule::Rule;
pub use stones::Stones;
pub use zobrist::{TURN_KEY, stone_key};
