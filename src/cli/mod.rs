//! The `tengen` command line: one file for each command.

mod args;
mod flip;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A gomoku and renju engine.
#[derive(Parser)]
#[command(name = "tengen", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// The flip puzzle
    #[command(subcommand)]
    Flip(flip::FlipCommand),
}

impl Command {
    fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Flip(command) => command.run(),
        }
    }
}

/// Runs the command on the process's arguments.
pub fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(status) => status,
        // A reader such as `head` that has seen enough is no error of ours.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
