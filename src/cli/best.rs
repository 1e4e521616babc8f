//! `tengen best`: searches a position for its best move.

use std::fmt;
use std::process::ExitCode;

use clap::{Args, value_parser};
use serde::Serialize;

use super::args::SearchArgs;
use super::board::{Drawing, spaced};
use super::input::InputArgs;
use crate::engine::{Line, Report, Score};
use crate::game::Position;
use crate::grid::Point;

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
            Ok(Answer::new(position, &report))
        })
    }
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    best: Candidate,
    depth: u32,
    nodes: u64,
    time_ms: u64,
    lines: Vec<Candidate>,
    #[serde(skip)]
    position: Position,
}

#[derive(Serialize)]
struct Candidate {
    #[serde(rename = "move")]
    cell: Point,
    point: [usize; 2],
    score: i32,
    mate: Option<i32>,
    win_rate: f64,
    pv: Vec<Point>,
}

impl Candidate {
    fn new(line: &Line) -> Self {
        let cell = line.pv[0];
        Self {
            cell,
            point: [cell.x(), cell.y()],
            score: line.score.value(),
            mate: line.score.mate(),
            win_rate: (line.score.win_rate() * 1e4).round() / 1e4,
            pv: line.pv.clone(),
        }
    }
}

impl Answer {
    fn new(position: Position, report: &Report) -> Self {
        Self {
            best: Candidate::new(&report.lines[0]),
            depth: report.depth,
            nodes: report.nodes,
            time_ms: report.time.as_millis() as u64,
            lines: report.lines.iter().map(Candidate::new).collect(),
            position,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let best = self.best.cell;
        Drawing::new(&self.position).mark([best], '*').frame(Some(best)).fmt(f)?;
        writeln!(f, "move  score  win rate  line")?;
        for line in &self.lines {
            let (score, percent) = (Score(line.score), 100.0 * line.win_rate);
            writeln!(f, "{:4} {score:>6} {percent:8.1}%  {}", line.cell, spaced(&line.pv))?;
        }
        writeln!(f, "depth {}, {} nodes, {} ms", self.depth, self.nodes, self.time_ms)?;
        writeln!(f, "best move for {}: {best}", self.position.to_move())
    }
}
