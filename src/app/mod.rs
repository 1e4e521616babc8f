//! The two programs. Only this folder prints, reads standard input or starts a process.

// These macros panic if their output is closed.
#![cfg_attr(not(test), deny(clippy::print_stderr, clippy::print_stdout))]

mod arena;
mod atomic_file;
mod bounded;
mod cli;
#[cfg(any(test, fuzzing))]
mod fuzz;
mod limit_keys;
mod lock;
mod page;
mod protocol;
mod settings_file;
mod stderr;
mod train;
#[cfg(feature = "web")]
mod web;

pub use cli::main as cli_main;
#[cfg(fuzzing)]
pub use fuzz::TARGETS;
pub use protocol::{run as run_protocol, run_stdio};
pub use train::feed;
