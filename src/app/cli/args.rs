//! The flags of every command that searches.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::thread::available_parallelism;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, value_parser};

use super::book::open_book;
use super::source::read_file;
use crate::app::limit_keys::LimitKeys;
use crate::book::Book;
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
    pub seed: Option<u64>,
    /// Leave nothing to chance: play the best opening move, not one of the best few
    #[arg(long)]
    no_random: bool,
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
        Self {
            time_ms,
            depth: None,
            nodes,
            threads,
            level: 10,
            seed: None,
            no_random: false,
            weights,
            hash_mb,
        }
    }
}

/// The book that the engine plays from.
#[derive(Args)]
pub struct BookArgs {
    /// Play from this book while it has a move
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

impl BookArgs {
    pub fn open(&self) -> Result<Option<Book>> {
        self.book.as_deref().map(open_book).transpose()
    }
}

/// How many positions are answered at once.
#[derive(Args)]
pub struct JobsArgs {
    /// Work on this many positions at once, each on one thread unless --threads is given. Answers keep their order
    #[arg(long, short, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    jobs: u16,
}

impl JobsArgs {
    /// One engine for each job.
    pub fn engines(&self, search: &mut SearchArgs) -> Result<Vec<Engine>> {
        if self.jobs > 1 {
            search.threads.get_or_insert(1);
        }
        // The file is read once, since it may be a pipe.
        let weights = search.read_weights()?;
        (0..self.jobs).map(|_| search.engine_with(weights.as_deref())).collect()
    }
}

impl SearchArgs {
    /// The time for a search when no limit is given.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

    pub fn engine(&self) -> Result<Engine> {
        self.engine_with(self.read_weights()?.as_deref())
    }

    /// The limits that the flags give.
    pub fn keys(&self) -> LimitKeys {
        LimitKeys {
            time_ms: self.time_ms.map(u64::from),
            depth: self.depth.and_then(NonZeroU32::new),
            nodes: self.nodes.and_then(NonZeroU64::new),
            ..LimitKeys::default()
        }
    }

    /// The limits of the `keys`, with this time if they give none.
    pub fn limits(&self, keys: &LimitKeys, default: Duration) -> Limits {
        keys.limits_or(default).with_random(!self.no_random)
    }

    /// Readies an engine for one position, so that an answer which should repeat depends on no other.
    pub fn prepare(&self, engine: &mut Engine, keys: &LimitKeys) -> Result<()> {
        let cores = available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_THREADS);
        engine.set_threads(self.threads.map_or(if keys.counts_work() { 1 } else { cores }, usize::from))?;
        if keys.counts_work() || self.seed.is_some() {
            engine.clear();
        }
        Ok(())
    }

    fn read_weights(&self) -> Result<Option<Vec<u8>>> {
        self.weights.as_deref().map(read_file).transpose()
    }

    fn engine_with(&self, weights: Option<&[u8]>) -> Result<Engine> {
        let mut engine = match weights.zip(self.weights.as_ref()) {
            Some((file, path)) => Engine::with_weights(file).with_context(|| path.display().to_string())?,
            None => Engine::new(),
        };
        engine.set_level(self.level)?;
        engine.set_seed(self.seed);
        engine.set_hash_size(self.hash_mb.map(|mib| (mib as usize).saturating_mul(1 << 20)));
        self.prepare(&mut engine, &self.keys())?;
        Ok(engine)
    }
}
