//! Tournaments between Gomocup engines.

mod stats;

pub use stats::{Elo, Pairs, Sprt, Verdict};
