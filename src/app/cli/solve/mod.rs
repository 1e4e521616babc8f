//! `tengen solve`: finds a forced win, and writes or checks its proof.

mod files;
mod tree;

use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::args::{SearchArgs, SolverArgs};
use super::atomic_file::numbered;
use super::board::{Drawing, spaced};
use super::input::InputArgs;
use super::source::name;
use crate::engine::Solution;
use crate::game::Position;
use crate::grid::Point;
use crate::solve::{Verdict, WinKind};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    input: InputArgs,
    /// The kind of win to look for
    #[arg(long, value_enum, ignore_case = true, default_value_t = Kind::Vct)]
    kind: Kind,
    #[command(flatten)]
    solver: SolverArgs,
    /// Write the proof of a win: as SGF if the name ends in .sgf, or else as JSON
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Solve nothing, and replay these JSON proofs by the plain rules
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["words", "batch", "proof", "kind", "rule", "size"])]
    check: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// By fours alone
    Vcf,
    /// By fours, threes and any other move that threatens a win by fours
    Vct,
}

impl Solve {
    pub fn run(self) -> Result<ExitCode> {
        if !self.check.is_empty() {
            return files::check_each(&self.check, self.input.json);
        }
        let search = SearchArgs::from(self.solver);
        let (mut engine, limits) = (search.engine()?, search.limits());
        let kind = match self.kind {
            Kind::Vcf => WinKind::Vcf,
            Kind::Vct => WinKind::Vct,
        };
        let mut count = 0;
        self.input.answer_each(|position, _| {
            count += 1;
            let path = self.proof.clone().map(|path| if count == 1 { path } else { numbered(&path, count) });
            path.as_deref().map(files::ensure_replaceable).transpose()?;
            let solution = engine.solve(&position, kind, &limits)?;
            let mut answer = Answer::new(position, self.kind, &solution);
            if let (Some(path), Verdict::Win(proof)) = (path, &solution.verdict) {
                files::write(&path, proof)?;
                answer.proof = Some(name(&path));
            }
            Ok(answer)
        })
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Finding {
    Win,
    None,
    Unknown,
}

#[derive(Serialize)]
struct Answer {
    result: Finding,
    line: Vec<Point>,
    nodes: u64,
    time_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<String>,
    #[serde(skip)]
    position: Position,
    #[serde(skip)]
    kind: Kind,
}

impl Answer {
    fn new(position: Position, kind: Kind, solution: &Solution) -> Self {
        let (result, line) = match &solution.verdict {
            Verdict::Win(proof) => (Finding::Win, proof.line()),
            Verdict::None => (Finding::None, Vec::new()),
            Verdict::Unknown => (Finding::Unknown, Vec::new()),
        };
        let time_ms = (solution.time.as_secs_f64() * 1e3).round() as u64;
        Self { result, line, nodes: solution.nodes, time_ms, proof: None, position, kind }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, side) = (self.line.first().copied(), self.position.to_move());
        let means = match self.kind {
            Kind::Vcf => "fours",
            Kind::Vct => "threats",
        };
        Drawing::new(&self.position).mark(first, '*').frame(first).fmt(f)?;
        writeln!(f, "{} nodes, {} ms", self.nodes, self.time_ms)?;
        match self.result {
            Finding::Win => writeln!(f, "{side} wins by {means}: {}", spaced(&self.line))?,
            Finding::None => writeln!(f, "{side} has no win by {means}")?,
            Finding::Unknown => {
                writeln!(f, "unknown: a limit was reached before {side} had a win by {means}")?
            }
        }
        self.proof.iter().try_for_each(|path| writeln!(f, "the proof is in {path}"))
    }
}
