//! The facade: a position and limits in; a move and a report out.

mod evaluation;
mod json;
mod level;
mod limits;
mod memory;
mod report;
mod signature;
mod solve;
mod threats;

use std::sync::Arc;

pub use evaluation::{Evaluation, Prior};
pub use level::Level;
pub use limits::Limits;
use memory::Memory;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
pub use report::{Line, Report};
pub use signature::signature;
pub use solve::Solution;
pub use threats::Threats;

pub use crate::evaluate::score::Score;
use crate::evaluate::{Network, Weights};
use crate::game::{Error, Position, Rule};
use crate::grid::Bitboard;
pub use crate::platform::Stop;
use crate::platform::simd::{Isa, dispatch};
use crate::platform::{Helpers, new_rng};
use crate::search::{Budget, Histories, Params, Search, SearchResult};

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

    /// Plays at a level from 1, the classic player, to 10, full strength.
    pub fn set_level(&mut self, level: u8) -> Result<(), Error> {
        // As released, the variant is `Invalid`.
        self.level = Level::new(level).map_err(|error| Error::Invalid(error.to_string()))?;
        Ok(())
    }

    /// With a seed, the same position and node limit give the same move from a cleared state.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Sizes the transposition table in bytes. By default it grows with the searches, up to 256 MiB.
    pub fn set_hash_size(&mut self, bytes: Option<usize>) {
        self.memory.hash = bytes;
    }

    /// Keeps the whole process under this many bytes, by shrinking the transposition table if need be.
    pub fn set_memory_limit(&mut self, bytes: Option<usize>) {
        self.memory.process = bytes;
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

    /// Chooses a move. It fails only if the game is over or a thread cannot start.
    pub fn best_move(&mut self, position: &Position, limits: &Limits) -> Result<Report, Error> {
        self.search(position, limits, &Stop::default(), |_| {})
    }

    /// As [`Self::best_move`], but it can be stopped, and it reports after each iteration.
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, Error> {
        let budget = limits.budget(stop);
        let start = budget.hard.start;
        let report = |result: &SearchResult| {
            let mut report = Report::new(result, start.elapsed());
            report.lines.truncate(limits.lines.max(1));
            report
        };
        let result = self.think(position, limits, budget, &mut |result| progress(&report(result)))?;
        Ok(report(&result))
    }

    /// Among how many of its best lines it picks its move in this position.
    pub(crate) fn choices(&self, position: &Position) -> usize {
        self.level.style(position).lines
    }

    fn think(
        &mut self,
        position: &Position,
        limits: &Limits,
        mut budget: Budget,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> Result<SearchResult, Error> {
        if position.outcome().is_some() {
            return Err(Error::GameOver);
        }
        let barred: Bitboard =
            limits.barred.iter().copied().filter(|&point| position.is_empty(point)).collect();
        let mut rng = self.rng_for(position);
        if self.level == Level::CLASSIC {
            return Ok(level::play_classic(position, barred, &mut rng));
        }
        let style = self.level.style(position);
        budget.hard.nodes = budget.hard.nodes.into_iter().chain(style.nodes).min();

        self.prepare_threads()?;
        let network = self.network(position.rule());
        let table = self.memory.table(&budget, self.threads);
        let search = Search {
            position,
            network: Some(&network),
            table,
            params: &Params::default(),
            budget: &budget,
            lines: limits.lines.max(style.lines),
            margin: 0,
            barred,
            helpers: &self.helpers,
        };
        let mut result = dispatch!(self.isa, |simd| search.run(simd, &mut self.histories, progress));
        style.choose(&mut result, &mut rng);
        Ok(result)
    }

    /// A seeded generator depends on the position alone, not on the requests that came before.
    fn rng_for(&self, position: &Position) -> Pcg64 {
        let Some(seed) = self.seed else { return new_rng(None) };
        let stir = |seed: u64, index: usize| Pcg64::seed_from_u64(seed ^ index as u64).random();
        Pcg64::seed_from_u64(position.moves().iter().map(|point| point.index()).fold(stir(seed, 0), stir))
    }

    fn prepare_threads(&mut self) -> Result<(), Error> {
        self.histories.resize_with(self.threads, Histories::new);
        if self.helpers.count() != self.threads - 1 {
            let helpers = Helpers::new(self.threads - 1);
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
