//! What the analysis board and the puzzle trainer ask. The pages' side of it is their `backend.js`.

pub mod analysis;
pub mod files;
mod game_json;
pub mod problems;

pub use game_json::GameJson;
