//! The flags of every command that searches.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread::available_parallelism;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, value_parser};

use super::source::read_file;
use crate::engine::{Engine, Limits, MAX_THREADS};

/// The engine, and the limits of one search.
#[derive(Args)]
pub struct SearchArgs {
    /// Search for at most this many milliseconds [default: 1000, if no other limit is given]
    #[arg(long, value_name = "MS")]
    time_ms: Option<u32>,
    /// Search to this depth
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search about this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search on this many threads [default: every core, or 1 with --nodes or --depth]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// From 1, the classic player, to 10, full strength
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u8).range(1..=10))]
    pub level: u8,
    /// Fix the random choices, of the opening and of the lower levels
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Evaluate with these weights in place of the embedded ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The size of the transposition table in MiB
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..=65_536))]
    hash_mb: Option<u32>,
}

/// Those of [`SearchArgs`] that the solver heeds.
#[derive(Args)]
pub struct SolverArgs {
    /// Give up after this many milliseconds [default: 1000, without --nodes]
    #[arg(long, value_name = "MS")]
    time_ms: Option<u32>,
    /// Give up after about this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search for threats on this many threads [default: every core, or 1 with --nodes]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Order the moves by these weights in place of the embedded ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Keep the tables within about this many MiB [default: 256]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..=65_536))]
    hash_mb: Option<u32>,
}

impl From<SolverArgs> for SearchArgs {
    fn from(SolverArgs { time_ms, nodes, threads, weights, hash_mb }: SolverArgs) -> Self {
        Self { time_ms, depth: None, nodes, threads, level: 10, seed: None, weights, hash_mb }
    }
}

impl SearchArgs {
    pub fn engine(&self) -> Result<Engine> {
        let cores = available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_THREADS);
        let mut engine = Engine::new();
        engine.set_threads(self.threads.map_or(if self.counts_work() { 1 } else { cores }, usize::from))?;
        engine.set_level(self.level)?;
        engine.set_seed(self.seed);
        engine.set_hash_size(self.hash_mb.map(|mib| (mib as usize).saturating_mul(1 << 20)));
        if let Some(path) = &self.weights {
            engine.set_weights(&read_file(path)?).with_context(|| path.display().to_string())?;
        }
        Ok(engine)
    }

    pub fn limits(&self) -> Limits {
        self.limits_or(1000)
    }

    /// The limits, with this time if none is given.
    pub fn limits_or(&self, default_ms: u32) -> Limits {
        let time_ms = self.time_ms.or((!self.counts_work()).then_some(default_ms));
        let time = time_ms.map(|ms| Duration::from_millis(ms.into()));
        Limits { time, depth: self.depth, nodes: self.nodes, ..Limits::default() }
    }

    /// Whether the user expects the same answer each time, so that each search must start from a cleared engine.
    pub fn is_repeatable(&self) -> bool {
        self.counts_work() || self.seed.is_some()
    }

    fn counts_work(&self) -> bool {
        self.nodes.is_some() || self.depth.is_some()
    }
}
