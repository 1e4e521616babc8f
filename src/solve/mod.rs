//! Searches that prove a win and need no evaluation.

mod fours;

pub use fours::Fours;
