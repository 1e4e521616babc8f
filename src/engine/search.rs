//! The facade of the search: a position and limits in; a report out.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::level::play_classic;
use super::mirrors::Mirrors;
use super::{Engine, Level, Limits, Report, Stop};
use crate::game::{Error, Position};
use crate::grid::Bitboard;
use crate::platform::new_rng;
use crate::platform::simd::dispatch;
use crate::search::{Budget, Params, Search, SearchResult};

impl Engine {
    /// Chooses a move. It fails only if the game is over, a thread cannot start, or no
    /// [allowed](Limits::with_allowed) move can be played. Give it a limit, since nothing else can stop it.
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
        // Clearing makes the answer repeat. On several threads it would vary anyway, so there it is not done.
        if limits.is_analysis() && limits.counts_work() && self.threads() == 1 {
            self.clear();
        }
        self.search_without_clearing(position, limits, stop, &mut progress)
    }

    /// For a task of many searches, each of which builds on those before.
    pub(crate) fn search_without_clearing(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Error> {
        let mut budget = limits.budget(stop);
        if position.outcome().is_some() {
            return Err(Error::GameOver);
        }
        let excluded = limits.excluded(position)?;
        let (mirrors, start, wanted) =
            (Mirrors::new(position, excluded), budget.hard.start, limits.lines.max(1));
        let report = |result: &SearchResult| {
            let mut report = Report::new(result, start.elapsed(), &mirrors, limits.is_distinct);
            report.lines.truncate(wanted);
            report
        };
        let mut rng = self.rng_for(position, limits);
        if self.level == Level::CLASSIC {
            return Ok(report(&play_classic(position, excluded, &mut rng)));
        }

        let style = self.level.style(position, limits.is_analysis());
        budget.hard.nodes = budget.hard.nodes.into_iter().chain(style.nodes).min();
        let progress = &mut |result: &SearchResult| progress(&report(result));
        let mut result =
            self.run(position, budget, wanted.max(style.lines), mirrors.unsearched(), progress)?;
        style.choose(&mut result, &mut rng);
        if style.lines > 1 && !limits.is_analysis() {
            mirrors.turn_at_random(&mut result.lines[0].1, &mut rng);
        }
        Ok(report(&result))
    }

    /// One search on every thread, with no chance in it.
    pub(super) fn run(
        &mut self,
        position: &Position,
        budget: Budget,
        lines: usize,
        barred: Bitboard,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> Result<SearchResult, Error> {
        self.prepare_threads()?;
        let (network, threads) = (self.network(position.rule()), self.threads());
        let search = Search {
            position,
            network: Some(&network),
            table: self.memory.table(&budget, threads),
            params: &Params::default(),
            budget: &budget,
            lines,
            margin: 0,
            note_every: None,
            barred,
            helpers: &self.helpers,
        };
        Ok(dispatch!(self.isa, |simd| search.run(simd, &mut self.histories, progress)))
    }

    /// The engine's own seed. Analysis has one in any case, so that it repeats at the lower levels too.
    pub(crate) fn seed_for(&self, limits: &Limits) -> Option<u64> {
        self.seed.or(limits.is_analysis().then_some(0))
    }

    /// A seeded generator depends on the position alone, not on the requests that came before.
    fn rng_for(&self, position: &Position, limits: &Limits) -> Pcg64 {
        let stir = |seed: u64, index: usize| Pcg64::seed_from_u64(seed ^ index as u64).random();
        let moves = position.moves().iter().map(|point| point.index());
        new_rng(self.seed_for(limits).map(|seed| moves.fold(stir(seed, 0), stir)))
    }
}
