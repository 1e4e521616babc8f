//! `tengen solve`: finds a forced win, and writes or checks its proof.

mod files;

use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, value_parser};
use serde::Serialize;

use super::args::{JobsArgs, SearchArgs, SolverArgs};
use super::board::{Drawing, spaced};
use super::input::{InputArgs, Question};
use super::source::name;
use crate::app::atomic_file::numbered;
use crate::engine::{Solution, Stop};
use crate::game::Position;
use crate::solve::{Verdict, WinKind};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    input: InputArgs,
    /// The kind of win to look for
    #[arg(long, value_enum, ignore_case = true, default_value_t = Kind::Vct)]
    kind: Kind,
    /// With --kind quiet, the most quiet moves in any line of the win, besides those met by a four [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    quiet_moves: Option<u8>,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    jobs: JobsArgs,
    /// Write the proof of a win: as SGF if the name ends in .sgf, or else as JSON
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Solve nothing, and replay these JSON proofs by the plain rules
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["words", "batch", "proof", "kind", "quiet_moves", "rule", "size"])]
    check: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// By fours alone
    Vcf,
    /// By fours, threes and any other move that threatens a win by fours
    Vct,
    /// By those threats and a few quiet moves, which threaten only such a win
    Quiet,
}

impl Solve {
    pub fn run(self) -> Result<ExitCode> {
        if !self.check.is_empty() {
            return files::check_each(&self.check, self.input.json);
        }
        ensure!(self.quiet_moves.is_none() || self.kind == Kind::Quiet, "--quiet-moves needs --kind quiet");
        let quiet_moves = self.quiet_moves.unwrap_or(3);
        let mut search = SearchArgs::from(self.solver);
        let engines = self.jobs.engines(&mut search)?;
        self.input.answer_in_parallel(engines, |engine, Question { position, record, number, .. }| {
            let keys = search.keys().for_record(&record, &["time_ms", "nodes"])?;
            search.prepare(engine, &keys)?;
            let path =
                self.proof.clone().map(|path| if number == 1 { path } else { numbered(&path, number) });
            path.as_deref().map(files::ensure_replaceable).transpose()?;
            let limits = keys.limits_or(SearchArgs::DEFAULT_TIME);
            let solution = match self.kind {
                Kind::Vcf => engine.solve(&position, WinKind::Vcf, &limits),
                Kind::Vct => engine.solve(&position, WinKind::Vct, &limits),
                Kind::Quiet => engine.solve_quiet(&position, quiet_moves, &limits, &Stop::default()),
            }?;
            let mut written = None;
            if let (Some(path), Verdict::Win(proof)) = (path, &solution.verdict) {
                files::write(&path, proof)?;
                written = Some(name(&path));
            }
            Ok(Answer { solution, proof: written, position, kind: self.kind, quiet_moves })
        })
    }
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    solution: Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<String>,
    #[serde(skip)]
    position: Position,
    #[serde(skip)]
    kind: Kind,
    #[serde(skip)]
    quiet_moves: u8,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Solution { verdict, nodes, time } = &self.solution;
        let line = if let Verdict::Win(proof) = verdict { proof.line() } else { Vec::new() };
        let (first, side) = (line.first().copied(), self.position.to_move());
        let means = match (self.kind, self.quiet_moves) {
            (Kind::Vcf, _) => "fours".into(),
            (Kind::Vct, _) => "threats".into(),
            (Kind::Quiet, 1) => "threats and at most one quiet move".into(),
            (Kind::Quiet, most) => format!("threats and at most {most} quiet moves"),
        };
        Drawing::new(&self.position).mark(first, '*').frame(first).fmt(f)?;
        writeln!(f, "{nodes} nodes, {:.0} ms", time.as_secs_f64() * 1e3)?;
        match verdict {
            Verdict::Win(_) => writeln!(f, "{side} wins by {means}: {}", spaced(&line))?,
            Verdict::None => writeln!(f, "{side} has no win by {means}")?,
            Verdict::Unknown => {
                writeln!(f, "unknown: a limit was reached before {side} had a win by {means}")?
            }
        }
        self.proof.iter().try_for_each(|path| writeln!(f, "the proof is in {path}"))
    }
}
