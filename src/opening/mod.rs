//! How games begin: random, balanced and named openings, and swap rules.

#[cfg(feature = "cli")]
mod balance;
#[cfg(feature = "cli")]
mod file;
#[cfg(feature = "cli")]
mod random;
#[cfg(feature = "cli")]
mod sets;
#[cfg(feature = "cli")]
pub mod swap2;

#[cfg(feature = "cli")]
pub use {
    balance::Balance,
    file::{as_moves, as_offsets, parse_openings},
    random::{is_new, random_openings},
    sets::{balanced_openings, named_openings},
};
