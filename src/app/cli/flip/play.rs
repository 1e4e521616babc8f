//! `tengen flip play` and `tengen flip replay`.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;

use crate::app::atomic_file::{AtomicFile, save};
use crate::app::cli::console::{Console, Input};
use crate::app::cli::input::print_line;
use crate::app::cli::source::{name, read_file};
use crate::backend::flip_attempt::Attempt;
use crate::game::printable;
use crate::puzzle::flip::State;

/// A replay waits no longer than this for one input.
const LONGEST_PAUSE_MS: u64 = 3000;

#[derive(Args)]
pub struct Play {
    /// Nine of + and -, or of 1 and 0 [default: ----+----]
    #[arg(allow_hyphen_values = true)]
    state: Option<String>,
    /// Where to keep the record [default: the first free name of flip-1.jsonl, flip-2.jsonl and so on]
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Replace a record that exists
    #[arg(long)]
    force: bool,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let mut attempt = Attempt::new(super::state_or_start(self.state)?);
        let mut free =
            (1..).map(|number| PathBuf::from(format!("flip-{number}.jsonl"))).filter(|path| !path.exists());
        let path = self.record.or_else(|| free.next()).context("no name is free")?;
        AtomicFile::new(&path, self.force)?;
        let (mut console, began) = (Console::open()?, Instant::now());
        console.say(
            "Make every cell but the centre show +.\nType the number of a cell that shows +, hint or quit.",
        )?;
        console.say(board(attempt.state()))?;
        loop {
            // Saved at every step, so that even a closed terminal loses nothing.
            save(&path, &attempt.to_bytes())?;
            if let Some(ending) = attempt.ending() {
                return Ok(console.say(format_args!("{ending}\nThe record is in {}.", name(&path)))?);
            }
            let line = match console.ask(">", None)? {
                Input::Line(line) => line,
                Input::End
                    if !attempt.turns().is_empty() && console.confirm("Leave this game?")? == Some(false) =>
                {
                    continue;
                }
                _ => "quit".into(),
            };
            let before = attempt.state();
            let turn = attempt.enter(&line, began.elapsed().as_millis() as u64)?;
            console.say(&turn.reply)?;
            if turn.state != before {
                console.say(board(turn.state))?;
            }
        }
    }
}

#[derive(Args)]
pub struct Replay {
    /// A record of `tengen flip play`, or of the browser
    file: PathBuf,
    /// Wait for Enter before each input
    #[arg(long)]
    step: bool,
    /// Wait this long before each input [default: as long as the player did, up to 3 s]
    #[arg(long, value_name = "MS", conflicts_with = "step")]
    delay_ms: Option<u32>,
}

impl Replay {
    pub fn run(self) -> Result<()> {
        let attempt = Attempt::from_bytes(&read_file(&self.file)?).with_context(|| name(&self.file))?;
        let mut console = self.step.then(Console::open).transpose()?;
        let (mut state, mut ms) = (attempt.start(), 0);
        print_line(&board(state))?;
        for turn in attempt.turns() {
            let pause = self.delay_ms.map_or((turn.ms - ms).min(LONGEST_PAUSE_MS), u64::from);
            match console
                .as_mut()
                .map(|console| console.ask("Enter for the next input, or quit:", None))
                .transpose()?
            {
                Some(Input::Interrupt) => return Ok(()),
                Some(Input::Line(line)) if line.starts_with(['q', 'Q']) => return Ok(()),
                Some(_) => {}
                None => thread::sleep(Duration::from_millis(pause)),
            }
            print_line(&format!("> {}\n{}", printable(&turn.input), turn.reply))?;
            if turn.state != state {
                print_line(&board(turn.state))?;
            }
            (state, ms) = (turn.state, turn.ms);
        }
        print_line(&attempt.ending().unwrap_or("The record ends here.".into()))
    }
}

/// The signs, with the cells' numbers beside them.
fn board(state: State) -> String {
    let signs: Vec<char> = state.to_string().chars().collect();
    let row = |at: usize| {
        format!("\n  {} {} {}     {at} {} {}", signs[at], signs[at + 1], signs[at + 2], at + 1, at + 2)
    };
    [0, 3, 6].map(row).concat()
}
