//! `tengen best`: searches a position for its best move.

use std::fmt;
use std::process::ExitCode;

use clap::{Args, value_parser};
use serde::Serialize;

use super::args::SearchArgs;
use super::board::{Drawing, spaced};
use super::input::InputArgs;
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
}

impl Best {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut engine = self.search.engine()?;
        let limits = self.search.limits().with_lines(self.lines.into());
        self.input.answer_each(|position, _| {
            if self.search.is_repeatable() {
                engine.clear();
            }
            let report = engine.best_move(&position, &limits)?;
            Ok(Shown { report, position })
        })
    }
}

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    report: Report,
    #[serde(skip)]
    position: Position,
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { report, position } = self;
        let best = report.best_move();
        Drawing::new(position).mark([best], '*').frame(Some(best)).fmt(f)?;
        writeln!(f, "move  score  win rate  line")?;
        for line in &report.lines {
            let (score, percent) = (line.score, 100.0 * line.score.win_rate());
            writeln!(f, "{:4} {score:>6} {percent:8.1}%  {}", line.pv[0], spaced(&line.pv))?;
        }
        writeln!(f, "depth {}, {} nodes, {} ms", report.depth, report.nodes, report.time.as_millis())?;
        writeln!(f, "best move for {}: {best}", position.to_move())
    }
}
