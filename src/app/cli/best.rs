//! `tengen best`: searches a position for its best move.

use std::fmt;
use std::num::NonZeroU16;
use std::process::ExitCode;

use clap::{Args, value_parser};
use serde::Serialize;

use super::args::{BookArgs, JobsArgs, SearchArgs};
use super::board::{Drawing, spaced};
use super::input::{InputArgs, Question};
use crate::app::limit_keys::LimitKeys;
use crate::engine::Report;
use crate::game::Position;

#[derive(Args)]
pub struct Best {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Report this many best moves, each with its score and line
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    lines: u16,
    /// List moves that are equal under a symmetry of the position once
    #[arg(long)]
    distinct: bool,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    jobs: JobsArgs,
}

impl Best {
    pub fn run(mut self) -> anyhow::Result<ExitCode> {
        let engines = self.jobs.engines(&mut self.search)?.into_iter();
        let players = engines.map(|engine| Ok((engine, self.book.open()?))).collect::<anyhow::Result<_>>()?;
        let flags = LimitKeys { lines: NonZeroU16::new(self.lines), ..self.search.keys() };
        self.input.answer_in_parallel(players, |(engine, book), Question { position, record, .. }| {
            let keys = flags.for_record(&record, LimitKeys::ALL)?;
            self.search.prepare(engine, &keys)?;
            let limits = self.search.limits(&keys, SearchArgs::DEFAULT_TIME).with_distinct(self.distinct);
            let narrowed = book
                .as_ref()
                .map(|book| book.narrow(&position, &limits, self.search.seed))
                .transpose()?
                .flatten();
            let report = engine.best_move(&position, narrowed.as_ref().unwrap_or(&limits))?;
            Ok(Shown { report, book: book.as_ref().map(|_| narrowed.is_some()), position })
        })
    }
}

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    report: Report,
    /// With a book, whether the move is from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    book: Option<bool>,
    #[serde(skip)]
    position: Position,
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { report, book, position } = self;
        let best = report.best_move();
        Drawing::new(position).mark([best], '*').frame(Some(best)).fmt(f)?;
        writeln!(f, "move  score  win rate  line")?;
        for line in &report.lines {
            let (score, percent) = (line.score, 100.0 * line.score.win_rate());
            write!(f, "{:4} {score:>6} {percent:8.1}%  {}", line.pv[0], spaced(&line.pv))?;
            if !line.equivalent.is_empty() {
                write!(f, " (same as {})", spaced(&line.equivalent))?;
            }
            writeln!(f)?;
        }
        writeln!(f, "depth {}, {} nodes, {} ms", report.depth, report.nodes, report.time.as_millis())?;
        writeln!(
            f,
            "{} move for {}: {best}",
            if *book == Some(true) { "book" } else { "best" },
            position.to_move()
        )
    }
}
