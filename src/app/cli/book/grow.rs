//! `tengen book grow`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::json;

use super::show::in_words;
use super::{cannot_change, create_book};
use crate::app::cli::board::spaced;
use crate::app::cli::input::print_line;
use crate::app::cli::source::SourceArgs;
use crate::app::stderr::tell;
use crate::book::{GrowOptions, Growth};
use crate::engine::{MAX_THREADS, Stop};
use crate::game::Error;
use crate::grid::Color;

/// How often progress is told where there is no terminal.
const LOG_EVERY: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Grow {
    book: PathBuf,
    #[command(flatten)]
    source: SourceArgs,
    /// Stop after this many milliseconds [default: at Ctrl-C, or once the position is proven]
    #[arg(long, value_name = "MS")]
    time_ms: Option<u64>,
    /// Stop after this many minutes
    #[arg(long, value_name = "N", conflicts_with = "time_ms")]
    minutes: Option<u32>,
    /// Stop after this many searches
    #[arg(long, value_name = "N")]
    searches: Option<u64>,
    /// The nodes of each search
    #[arg(long, value_name = "N", default_value_t = GrowOptions::default().nodes, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Positions to analyse at once [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Write the result as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Grow {
    pub fn run(self) -> Result<ExitCode> {
        let Some(record) = self.source.only_game()? else { return Ok(ExitCode::FAILURE) };
        let position = record.position()?;
        ensure!(position.outcome().is_none(), Error::GameOver);
        let cores = available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_THREADS);
        let time = self
            .time_ms
            .or(self.minutes.map(|minutes| 60_000 * u64::from(minutes)))
            .map(Duration::from_millis);
        let options = GrowOptions {
            nodes: self.nodes,
            threads: self.threads.map_or(cores, usize::from),
            time,
            searches: self.searches,
        };
        let (mut book, stop) = (create_book(&self.book)?, Stop::default());
        let signal = stop.clone();
        ctrlc::set_handler(move || signal.raise())?;

        tell!("Growing. Ctrl-C stops, and the same command goes on from there.");
        let (bar, mut logged) =
            (ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear), Instant::now());
        let grown = book.grow(&position, options, &stop, |growth| {
            bar.set_message(describe(growth, position.to_move(), 8));
            if bar.is_hidden() && logged.elapsed() >= LOG_EVERY {
                logged = Instant::now();
                tell!("{}", bar.message());
            }
        });
        drop(bar);
        let growth = grown.with_context(|| cannot_change(&self.book))?;
        let score = growth.value.map(|value| value.score);
        let answer = json!({
            "searches": growth.searches,
            "proven_positions": growth.proven,
            "win_rate": score.map(|score| (score.win_rate() * 1e4).round() / 1e4),
            "mate": score.and_then(|score| score.mate()),
            "proven": growth.value.is_some_and(|value| value.is_proven),
            "line": growth.line,
        });
        print_line(&if self.json {
            answer.to_string()
        } else {
            describe(&growth, position.to_move(), usize::MAX)
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(growth: &Growth, side: Color, most_moves: usize) -> String {
    let value = growth.value.map(|_| format!("; for {side}: {}", in_words(growth.value))).unwrap_or_default();
    let line = spaced(growth.line.iter().take(most_moves));
    format!("{} searches, {} positions proven{value}  {line}", growth.searches, growth.proven)
}
