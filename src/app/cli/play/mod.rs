//! `tengen play`: a game in the terminal.

mod screen;
mod session;

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use super::args::{BookArgs, SearchArgs};
use super::source::SourceArgs;
use crate::opening::OpeningRule;
use crate::play::{Game, Seat, Setup, TimeControl};

#[derive(Args)]
#[command(
    mut_arg("words", |arg| arg.value_name("GAME").help("A game to go on with: a file, moves such as h8i9j10, or a JSON object")),
    mut_arg("game", |arg| arg.help("Take this game of the file, counted from 1"))
)]
pub struct Play {
    #[command(flatten)]
    source: SourceArgs,
    /// person, engine, or engine:LEVEL [default: person, or engine with --white person alone]
    #[arg(long, value_name = "WHO", value_parser = who)]
    black: Option<Who>,
    /// As --black [default: engine, or person with --black engine alone]
    #[arg(long, value_name = "WHO", value_parser = who)]
    white: Option<Who>,
    /// Begin with an opening rule, in which colours may change hands
    #[arg(long, value_name = "RULE", ignore_case = true)]
    opening: Option<OpeningRule>,
    /// Minutes for each side, and seconds added each turn, as in 5+3. Running out loses
    #[arg(long, value_name = "TIME")]
    clock: Option<TimeControl>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    book: BookArgs,
}

/// A seat, in which the engine may be left to take `--level`.
#[derive(Clone, Copy, PartialEq)]
enum Who {
    Person,
    Engine(Option<u8>),
}

fn who(text: &str) -> Result<Who, &'static str> {
    let text = text.to_ascii_lowercase();
    match (text.as_str(), text.strip_prefix("engine:").map(str::parse)) {
        ("person" | "human", _) => Ok(Who::Person),
        ("engine", _) => Ok(Who::Engine(None)),
        (_, Some(Ok(level @ 1..=10))) => Ok(Who::Engine(Some(level))),
        _ => Err("expected person, engine, or engine:1 to engine:10"),
    }
}

impl Play {
    pub fn run(self) -> Result<ExitCode> {
        let Some(record) = self.source.only_game()? else { return Ok(ExitCode::FAILURE) };
        let setup = Setup {
            start: record.main_line(),
            seats: self.seats(),
            opening: self.opening,
            clock: self.clock,
        };
        session::run(Game::new(setup)?, &self.search, self.book.open()?, self.source.options())?;
        Ok(ExitCode::SUCCESS)
    }

    /// A side that is not named is the opposite of the one that is.
    fn seats(&self) -> [Seat; 2] {
        let opposite = |other| if other == Who::Person { Who::Engine(None) } else { Who::Person };
        let black = self.black.or(self.white.map(opposite)).unwrap_or(Who::Person);
        [black, self.white.unwrap_or(opposite(black))].map(|who| match who {
            Who::Person => Seat::Person,
            Who::Engine(level) => Seat::Engine(level.unwrap_or(self.search.level)),
        })
    }
}
