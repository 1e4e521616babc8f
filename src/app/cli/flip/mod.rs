//! `tengen flip`: the flip puzzle.

mod play;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Subcommand;
use serde_json::json;

use crate::game::Error;
use crate::puzzle::flip::State;

#[derive(Subcommand)]
pub enum FlipCommand {
    /// Print a shortest win, as cells numbered 0 to 8 row by row
    Solve {
        /// Nine of + and -, or of 1 and 0 [default: ----+----]
        #[arg(allow_hyphen_values = true)]
        state: Option<String>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Play the puzzle, and keep a record of the game
    Play(play::Play),
    /// Show a recorded game from start to end
    Replay(play::Replay),
}

impl FlipCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Solve { state, json } => solve(state_or_start(state)?, json)?,
            Self::Play(command) => command.run()?,
            Self::Replay(command) => command.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn state_or_start(text: Option<String>) -> Result<State, Error> {
    text.map_or(Ok(State::start()), |text| text.parse())
}

fn solve(state: State, json: bool) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    match state.solve() {
        moves if json => writeln!(out, "{}", json!({ "moves": moves }))?,
        None => writeln!(out, "{state} cannot be won")?,
        Some(moves) if moves.is_empty() => writeln!(out, "{state} is already won")?,
        Some(moves) => print_win(&mut out, state, &moves)?,
    }
    Ok(())
}

fn print_win(out: &mut impl Write, mut state: State, moves: &[usize]) -> anyhow::Result<()> {
    let cells: Vec<_> = moves.iter().map(usize::to_string).collect();
    let unit = if moves.len() == 1 { "move" } else { "moves" };
    writeln!(out, "{state} is won in {} {unit}: {}", moves.len(), cells.join(" "))?;
    for &cell in moves {
        state = state.play(cell)?;
        writeln!(out, "{state} after {cell}")?;
    }
    Ok(())
}
