//! The rules of the game, written plainly. This is the referee for every faster module.

mod error;
mod foul;
mod json;
mod notation;
mod position;
mod rule;
mod stones;

pub use error::Error;
pub use foul::{Foul, foul};
pub use json::PositionJson;
pub use notation::parse_moves;
pub use position::{Outcome, Position};
pub use rule::Rule;
pub use stones::Stones;
