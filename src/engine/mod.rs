//! The facade of the pipeline: the [`Engine`] with its settings, and all that it can be asked.

mod evaluation;
mod json;
mod level;
mod limits;
mod memory;
mod mirrors;
mod prove;
mod report;
mod search;
mod signature;
mod solve;
mod threats;

use std::fmt;
use std::sync::Arc;

pub use evaluation::{Evaluation, Prior};
pub use level::Level;
pub use limits::Limits;
use memory::Memory;
#[cfg(feature = "book")]
pub(crate) use prove::Hints;
pub use report::{Line, Report};
pub use signature::signature;
pub use solve::Solution;
pub use threats::Threats;

pub use crate::evaluate::score::Score;
use crate::evaluate::{Network, Weights};
use crate::game::{Error, Rule};
use crate::platform::Helpers;
pub use crate::platform::Stop;
use crate::platform::simd::Isa;
use crate::search::Histories;

pub const MAX_THREADS: usize = 256;

/// A player with its transposition table and threads. Keep one for a whole game: it learns from each search.
///
/// ```
/// use std::time::Duration;
/// use tengen::{Engine, Limits, Position, Rule, Size};
///
/// let mut engine = Engine::new();
/// engine.set_threads(2)?;
/// let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8 i9 j8 g9")?;
/// let limits = Limits::default().with_time(Duration::from_millis(50)).with_lines(3);
/// let report = engine.best_move(&position, &limits)?;
/// for line in &report.lines {
///     println!("{} {:.0}% {:?}", line.score, 100.0 * line.score.win_rate(), line.pv);
/// }
/// assert_eq!(report.lines.len(), 3);
/// # Ok::<(), tengen::Error>(())
/// ```
pub struct Engine {
    threads: usize,
    level: Level,
    seed: Option<u64>,
    memory: Memory,
    weights: WeightSource,
    isa: Isa,

    // Made when a search first needs them.
    network: Option<Arc<Network>>,
    histories: Vec<Box<Histories>>,
    helpers: Helpers,
}

/// Where an engine gets its weights.
enum WeightSource {
    /// The embedded ones, by a pointer. So only a program that calls [`Engine::new`] has them linked in.
    ByRule(fn(Rule) -> Weights),
    Given(Weights),
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { threads, level, seed, .. } = self;
        f.debug_struct("Engine")
            .field("threads", threads)
            .field("level", level)
            .field("seed", seed)
            .finish_non_exhaustive()
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine at full strength on one thread. Nothing is allocated until the first search.
    pub fn new() -> Self {
        Self::with_source(WeightSource::ByRule(Weights::embedded))
    }

    /// An engine that evaluates with the weights in this file's bytes, under every rule.
    ///
    /// A program that makes all its engines this way does not carry the five embedded networks.
    pub fn with_weights(file: &[u8]) -> Result<Self, Error> {
        Ok(Self::with_source(WeightSource::Given(Weights::from_bytes(file)?)))
    }

    fn with_source(weights: WeightSource) -> Self {
        Self {
            threads: 1,
            level: Level::FULL,
            seed: None,
            memory: Memory::default(),
            weights,
            isa: Isa::default(),
            network: None,
            histories: Vec::new(),
            helpers: Helpers::default(),
        }
    }

    /// Searches on this many threads, from 1 to 256.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::Invalid(format!("{threads} threads is not from 1 to {MAX_THREADS}")));
        }
        self.threads = threads;
        Ok(())
    }

    /// The threads that a search will use: those that were set, or fewer if a memory limit has no room for them.
    pub fn threads(&self) -> usize {
        self.threads.min(self.memory.most_threads())
    }

    /// Plays at a level from 1, the classic player, to 10, full strength.
    pub fn set_level(&mut self, level: u8) -> Result<(), Error> {
        // Callers match on `Invalid` here, so the variant must stay.
        self.level = Level::new(level).map_err(|error| Error::Invalid(error.to_string()))?;
        Ok(())
    }

    /// With a seed, the same position and node limit give the same move from a cleared state.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
    }

    /// Sizes the transposition table in bytes. By default it grows with the searches, up to 256 MiB.
    pub fn set_hash_size(&mut self, bytes: Option<usize>) {
        self.memory.hash = bytes;
    }

    /// Keeps the whole process under this many bytes, as a Gomocup manager asks. It assumes that the process is a
    /// small program that holds only this engine. Otherwise use [`Self::set_engine_memory_limit`].
    pub fn set_memory_limit(&mut self, bytes: Option<usize>) {
        self.memory.process = bytes;
    }

    /// Keeps what this engine allocates under this many bytes, by a smaller transposition table and fewer threads.
    /// The network and one thread need up to 15 MiB, whatever the limit.
    pub fn set_engine_memory_limit(&mut self, bytes: Option<usize>) {
        self.memory.engine = bytes;
    }

    /// Evaluates with the weights in this file's bytes in place of the embedded ones, under every rule.
    pub fn set_weights(&mut self, file: &[u8]) -> Result<(), Error> {
        (self.weights, self.network) = (WeightSource::Given(Weights::from_bytes(file)?), None);
        self.clear();
        Ok(())
    }

    /// Forgets what earlier searches learned.
    pub fn clear(&mut self) {
        self.memory.clear();
        self.histories.clear();
    }

    fn prepare_threads(&mut self) -> Result<(), Error> {
        let threads = self.threads();
        self.histories.resize_with(threads, Histories::new);
        if self.helpers.count() != threads - 1 {
            let helpers = Helpers::new(threads - 1);
            self.helpers =
                helpers.map_err(|error| Error::Invalid(format!("cannot start a thread: {error}")))?;
        }
        Ok(())
    }

    /// The network for a rule. Only the latest is kept, which holds the memory down.
    fn network(&mut self, rule: Rule) -> Arc<Network> {
        self.network.take_if(|network| network.rule() != rule);
        let unfold = || match &self.weights {
            WeightSource::Given(weights) => Arc::new(Network::new(weights, rule)),
            WeightSource::ByRule(load) => Arc::new(Network::new(&load(rule), rule)),
        };
        Arc::clone(self.network.get_or_insert_with(unfold))
    }
}
