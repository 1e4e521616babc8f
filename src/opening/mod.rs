//! How games begin: random, balanced and named openings, and the opening rules.
//!
//! `rules` referees an opening, whoever plays it. `strategy` plays any role in one, with searches that the
//! `judge` shares out.

mod balance;
mod even;
mod file;
mod judge;
mod random;
mod rules;
mod sets;
mod shape;
mod strategy;

pub use balance::Balance;
pub use even::even_out;
pub use file::{as_moves, as_offsets, parse_openings};
pub use judge::Judge;
pub use random::{is_new, random_openings};
pub use rules::{Action, Opening, OpeningRule, Player, Step};
pub use sets::{balanced_openings, gate_openings, named_openings, opening_name, were_balanced_set};
pub use shape::distinct_moves;
pub use strategy::{Decision, decide};
