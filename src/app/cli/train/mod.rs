//! `tengen train`: self-play, fit and gate, as one loop or step by step.

mod matches;
mod mix;
mod rounds;
mod score;
mod steps;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::source::read_file;
use crate::app::atomic_file::save;
use crate::app::train::{Extras, Purpose};
use crate::evaluate::Weights;
use crate::game::Rule;
use crate::grid::Size;
use crate::platform::threads::STACK_BYTES;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Train {
    #[command(subcommand)]
    step: Option<Step>,
    #[command(flatten)]
    rounds: rounds::Rounds,
    /// Use this many threads [default: every core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Step {
    /// Play games against itself into a file; the same command resumes
    Play(steps::Play),
    /// Make a validation set: one position from each of many games, scored by a deep search
    Label(steps::Label),
    /// Fit a network to files of games
    Fit(steps::FitArgs),
    /// Add up weight files, each times a share
    Mix(mix::MixArgs),
    /// Mark weights on a validation set
    Score(score::ScoreArgs),
    /// Play paired games between two networks or two settings of the search
    Gate(matches::GateArgs),
    /// Compare two settings for each of many numbers of the search, in one match
    Trial(matches::TrialArgs),
    /// Tune the search's margins and reductions by SPSA
    Tune(matches::TuneArgs),
    /// Show the table of a folder's rounds
    Report(rounds::Report),
}

impl Train {
    pub fn run(self) -> Result<ExitCode> {
        let pool = rayon::ThreadPoolBuilder::new()
            .stack_size(STACK_BYTES)
            .num_threads(self.threads.map_or(0, usize::from))
            .build()?;
        pool.install(|| match self.step {
            None => self.rounds.run(),
            Some(Step::Play(step)) => step.run(),
            Some(Step::Label(step)) => step.run(),
            Some(Step::Fit(step)) => step.run(),
            Some(Step::Mix(step)) => step.run(),
            Some(Step::Score(step)) => step.run(),
            Some(Step::Gate(step)) => step.run(),
            Some(Step::Trial(step)) => step.run(),
            Some(Step::Tune(step)) => step.run(),
            Some(Step::Report(step)) => step.run(),
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The games to play.
#[derive(Args)]
struct GameArgs {
    /// freestyle, standard, renju, caro6 or caro, or a Gomocup code
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// The board, or several that the games take in turn: 15,15,20
    #[arg(long, value_delimiter = ',', default_value = "15")]
    size: Vec<Size>,
    /// Fixes the openings and every other random choice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

/// What self-play scores besides a game's own moves.
#[derive(Args)]
struct ExtraArgs {
    /// Also score the moves that come within this of the best, as a richer target for the policy
    #[arg(long, value_name = "SCORE", default_value_t = 60, value_parser = value_parser!(i32).range(0..=1000))]
    margin: i32,
    /// Also score about this many positions from inside each search. It helps a network that has learned only from games
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(0..=100))]
    branches: u32,
    /// The nodes for each move of a branch [default: as --nodes]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    branch_nodes: Option<u64>,
}

impl ExtraArgs {
    fn purpose(&self) -> Result<Purpose> {
        let Self { margin, branches, branch_nodes } = *self;
        ensure!(branches > 0 || branch_nodes.is_none(), "--branch-nodes needs --branches of 1 or more");
        Ok(Purpose::Games(Extras { margin, branches, branch_nodes }))
    }
}

/// Weights by the name that a user gives them: a file, `embedded`, or `none` for the hand-set tables.
fn load(name: &Path, rule: Rule) -> Result<Option<Weights>> {
    match name.to_str() {
        Some("none") => Ok(None),
        Some("embedded") => Ok(Some(Weights::embedded(rule))),
        _ => load_file(name).map(Some),
    }
}

fn load_file(path: &Path) -> Result<Weights> {
    Weights::from_bytes(&read_file(path)?).with_context(|| path.display().to_string())
}

fn parse_rate(text: &str) -> Result<f32> {
    text.parse().ok().filter(|&rate| rate > 0.0 && rate <= 1.0).context("it must be above 0 and at most 1")
}

fn parse_keep(text: &str) -> Result<f32> {
    text.parse().ok().filter(|keep| (0.0..1.0).contains(keep)).context("it must be at least 0 and below 1")
}

fn bar(unit: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {prefix} {eta:>3}  {wide_msg}");
    let bar = ProgressBar::new(length).with_style(style.expect("the template is valid"));
    bar.with_prefix(unit).with_finish(ProgressFinish::AndClear)
}
