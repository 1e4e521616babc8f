//! One module for each kind of game file.

mod bdt;
mod contest;
mod games;
pub mod json;
pub mod link;
pub mod list;
pub mod match_results;
mod names;
pub mod pgn;
pub mod pos;
pub mod psq;
mod puzzles;
pub mod renlib;
mod rif;
mod sav;
pub mod self_play;
pub mod sgf;
mod text_format;
pub mod title;

pub use games::Games;
use games::games_from;
pub use text_format::TextFormat;
