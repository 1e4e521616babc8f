//! Tournaments between Gomocup engines.
//!
//! A [`Setup`] fixes a schedule of numbered games. The runner hands each to the referee, which talks to two
//! fresh engine processes, and appends the result to the [`Journal`]. Everything shown is worked out from
//! those [`Results`], so a resumed or merged tournament reads the same as an unbroken one.

mod adjudication;
mod entrant;
mod field;
mod game;
mod journal;
mod process;
mod ratings;
mod referee;
mod report;
mod results;
mod runner;
mod schedule;
mod seat;
mod setup;
mod stats;

pub use adjudication::{Draw, Resign};
pub use entrant::{Entrant, Program, Terms};
pub use game::{MatchGame, MatchInfo, Reason};
pub use journal::{Journal, read_results, read_setup};
pub use process::Log;
pub use report::{Anchor, Summary, write_games, write_html};
pub use results::Results;
pub use runner::Runner;
pub use schedule::Shard;
pub use setup::{Contestant, Setup};
pub use stats::{Elo, Pairs, Sprt, SprtVerdict};
