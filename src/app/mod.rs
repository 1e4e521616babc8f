//! The two programs. Only this folder prints, reads standard input or starts a process.

mod arena;
mod bounded;
pub mod cli;
mod flip_attempt;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod jsonl;
mod lock;
mod page;
pub mod protocol;
mod train;
#[cfg(feature = "web")]
mod web;
