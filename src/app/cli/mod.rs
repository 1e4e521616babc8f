//! The `tengen` command line: one file for each command.

mod args;
mod balance;
mod bench;
mod best;
mod board;
mod book;
mod brain;
mod choices;
mod completions;
mod console;
mod convert;
mod explain;
mod flip;
mod garbled;
mod input;
mod jobs;
mod opening_set;
mod openings;
mod play;
mod review;
#[cfg(feature = "web")]
mod serve;
mod show;
mod solve;
mod source;
mod tictactoe;
mod tournament;
mod train;
mod warnings;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use crate::app::stderr::tell;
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
    /// Find the best move in a position
    Best(best::Best),
    /// Find and prove a forced win, or check a proof
    Solve(solve::Solve),
    /// Describe a position: the board, the result and Black's fouls
    Show(show::Show),
    /// Show the shapes, threats and policy that the engine sees in a position
    Explain(explain::Explain),
    /// Judge every move of a game: win rates, mistakes and forced wins
    Review(review::Review),
    /// Keep a book of positions: games, analysis and proofs
    #[command(subcommand)]
    Book(book::BookCommand),
    /// Play a game in the terminal
    Play(play::Play),
    /// Play and analyse in a browser, and answer scripts over HTTP
    #[cfg(feature = "web")]
    Serve(serve::Serve),
    /// Write games as SGF, a RenLib library, Piskvork's .psq, PGN or move lists
    Convert(convert::Convert),
    /// Play a match or a tournament between Gomocup engines
    Match(Box<tournament::Match>),
    /// Draw balanced openings, or convert a file of openings
    Openings(openings::Openings),
    /// Learn the evaluation from self-play
    Train(Box<train::Train>),
    /// Measure the speed of the board and of the search
    Bench(bench::Bench),
    /// Print a script that completes these commands in a shell
    Completions(completions::Completions),
    #[command(hide = true)]
    Brain,
    /// The flip puzzle
    #[command(subcommand)]
    Flip(flip::FlipCommand),
    /// Tic-tac-toe, on boards of 3 to 9
    #[command(subcommand)]
    Tictactoe(tictactoe::TicTacToeCommand),
}

impl Command {
    fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Best(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Review(command) => command.run(),
            Self::Book(command) => command.run(),
            Self::Play(command) => command.run(),
            #[cfg(feature = "web")]
            Self::Serve(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Match(command) => command.run(),
            Self::Openings(command) => command.run(),
            Self::Train(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Brain => brain::run(),
            Self::Flip(command) => command.run(),
            Self::Tictactoe(command) => command.run(),
        }
    }
}

/// Runs the command on the process's arguments.
pub fn main() -> ExitCode {
    // The shells of Windows leave `*.sgf` for the program to expand.
    let cli = match Cli::try_parse_from(wild::args_os()) {
        Ok(cli) => cli,
        Err(error) => return refuse(&error),
    };
    match cli.command.run() {
        Ok(status) => status,
        // A reader such as `head` that has seen enough is no error of ours.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            source::print_error(&error);
            ExitCode::FAILURE
        }
    }
}

/// Prints the help that was asked for, or a mistake in the arguments on one line.
fn refuse(error: &clap::Error) -> ExitCode {
    let text = error.to_string();
    if !text.starts_with("error:") {
        error.exit();
    }
    let cause = text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    tell!("{}", board::spaced(cause.map(str::trim).filter(|line| !line.is_empty())));
    ExitCode::from(2)
}
