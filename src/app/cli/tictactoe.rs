//! `tengen tictactoe`: judges or plays the small game.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand, ValueEnum};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde_json::json;

use super::board::spaced;
use super::console::{Console, Input};
use crate::game::{Error, Outcome, parse_moves};
use crate::grid::Color;
use crate::puzzle::tictactoe::{Mode, TicTacToe, best_move, cell_name, sign};

#[derive(Subcommand)]
pub enum TicTacToeCommand {
    /// Print the board after each move, and the result: X_WIN, O_WIN, DRAW or GAMING
    Judge {
        /// Such as A1,B2,C3, with X first. Moves after the end of the game are ignored
        moves: Vec<String>,
        #[command(flatten)]
        board: Board,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Play against the computer or another person
    Play {
        #[command(flatten)]
        board: Board,
        /// The side that the computer plays
        #[arg(long, value_enum, ignore_case = true, default_value_t = Computer::O)]
        computer: Computer,
        /// Fix the computer's choice between equal moves
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
}

#[derive(Args)]
pub struct Board {
    /// The side of the board, from 3 to 9
    #[arg(long, value_name = "N", default_value_t = 3)]
    size: usize,
    /// Two digits. First: 1 keeps only a side's five newest stones. Second: 1 rules out diagonals
    #[arg(long, default_value = "00")]
    mode: Mode,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Computer {
    X,
    O,
    None,
}

impl TicTacToeCommand {
    pub fn run(self) -> Result<ExitCode> {
        let (Self::Judge { board, .. } | Self::Play { board, .. }) = &self;
        let game = TicTacToe::new(board.size, board.mode)?;
        match self {
            Self::Judge { moves, json, .. } => judge(game, &spaced(moves), json)?,
            Self::Play { computer, seed, .. } => {
                let side =
                    Color::BOTH.into_iter().find(|&color| [Computer::X, Computer::O][color] == computer);
                play(game, side, seed.map_or_else(Pcg64::from_os_rng, Pcg64::seed_from_u64))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn judge(mut game: TicTacToe, moves: &str, json: bool) -> Result<()> {
    let mut boards = String::new();
    for (index, point) in parse_moves(moves)?.into_iter().enumerate() {
        if game.outcome().is_none() {
            game.play(point).map_err(|error| error.in_move(index))?;
            boards += &format!("{game}\n");
        }
    }
    let result = game.result();
    let text = if json { json!({ "result": result }).to_string() } else { boards + result };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn play(mut game: TicTacToe, computer: Option<Color>, mut rng: Pcg64) -> Result<()> {
    let (mut console, mut earlier) = (Console::open()?, Vec::new());
    console.say("Three in a row wins. Type a cell such as B2, or hint, undo or quit.")?;
    while game.outcome().is_none() {
        if let Some(point) = (computer == Some(game.to_move())).then(|| best_move(&game, &mut rng)).flatten()
        {
            console.say(format_args!("The computer plays {}.", cell_name(point)))?;
            game.play(point)?;
            continue;
        }
        console.say(format_args!("\n{game}"))?;
        let lift = game.doomed(game.to_move()).map(|point| format!(" (lifts {})", cell_name(point)));
        let line =
            match console.ask(&format!("{}{} >", sign(game.to_move()), lift.unwrap_or_default()), None)? {
                Input::Line(line) => line,
                _ => "quit".into(),
            };
        match line.to_ascii_lowercase().as_str() {
            "quit" | "q" if earlier.is_empty() => return Ok(()),
            "quit" | "q" => {
                if console.confirm("Leaving this game counts as a loss. Leave it?")?.unwrap_or(true) {
                    let side = game.to_move();
                    return Ok(console.say(format_args!("{} wins: {} left.", sign(!side), sign(side)))?);
                }
            }
            "hint" => {
                console.say(format_args!("Hint: {}", spaced(best_move(&game, &mut rng).map(cell_name))))?
            }
            "undo" => match earlier.pop() {
                Some(before) => game = before,
                None => console.say("Refused: there is no move to take back.")?,
            },
            _ => {
                let before = game.clone();
                let point = line.parse().map_err(|_| Error::syntax(&line, "a cell, hint, undo or quit"));
                match point.and_then(|point| game.play(point)) {
                    Ok(()) => earlier.push(before),
                    Err(error) => console.say(format_args!("Refused: {error}."))?,
                }
            }
        }
    }
    let ending = match game.outcome().zip(game.line()) {
        Some((Outcome::Win(winner), line)) => {
            format!("{} wins: {}.", sign(winner), spaced(line.map(cell_name)))
        }
        _ => "Draw: the board is full.".into(),
    };
    Ok(console.say(format_args!("\n{game}{ending}"))?)
}
