//! Iterative deepening on one thread or many, and the choice of the answer.

use std::cmp::Reverse;
use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::multi_pv::Queue;
use super::root::{self, RootMove, root_moves};
use super::trend::Trend;
use super::worker::{Shared, Worker};
use super::{Budget, Histories, Params, TranspositionTable};
use crate::evaluate::{Network, score};
use crate::game::Position;
use crate::grid::{Bitboard, Point};
use crate::platform::Helpers;
use crate::platform::simd::Simd;

/// Iterations spent looking for a shorter win, or a longer resistance, once the result is known.
const AFTER_FORCED: u32 = 6;

/// One search of an unfinished position.
pub struct Search<'a> {
    /// The root.
    pub position: &'a Position,
    /// A network for the position's rule, or none for the hand-set tables.
    pub network: Option<&'a Arc<Network>>,
    /// The transposition table.
    pub table: &'a TranspositionTable,
    /// Margins and reductions.
    pub params: &'a Params,
    /// When to end.
    pub budget: &'a Budget,
    /// How many best moves to find; at least one.
    pub lines: usize,
    /// With one line, also score the few moves that come within this of the best. Training learns from them.
    pub margin: i32,
    /// Also note one in this many of the positions that the network is asked about, for training.
    pub note_every: Option<NonZeroU64>,
    /// Moves not to play.
    pub barred: Bitboard,
    /// The threads beyond the caller's own.
    pub helpers: &'a Helpers,
}

/// What a search has found so far.
#[derive(Clone, Default)]
pub struct SearchResult {
    /// A score and its line for each move, best first.
    pub lines: Vec<(i32, Vec<Point>)>,
    /// The last finished iteration.
    pub depth: u32,
    /// The greatest ply reached.
    pub deepest: usize,
    /// The nodes of all threads.
    pub nodes: u64,
    /// Those of them made by the leaves' search by fours, once the search has ended.
    pub four_nodes: u64,
    /// The line to each position that was [noted](Search::note_every), once the search has ended.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the trainer reads it"))]
    pub noted: Vec<Vec<Point>>,
}

impl SearchResult {
    fn of<S: Simd>(worker: &mut Worker<'_, S>, moves: &[RootMove], depth: u32) -> Self {
        let lines = moves.iter().map(|root| (root.score, root.pv.to_vec())).collect();
        Self { lines, depth, deepest: worker.deepest, nodes: worker.total_nodes(), ..Self::default() }
    }

    fn score(&self) -> i32 {
        self.lines[0].0
    }

    /// An iteration that is cut short may have proven a listed move lost without finding a better one. Such a move
    /// goes behind the others. If none is left, the best of the unlisted moves at depth 1 takes the first place.
    fn demote_lost_moves<S: Simd>(&mut self, worker: &mut Worker<'_, S>, moves: &[RootMove]) {
        let lost = |line: &[Point]| moves.iter().find(|root| root.point == line[0] && root.loses);
        for line in &mut self.lines {
            // A move that failed low has only a bound, and keeps its old score.
            if let Some(root) = lost(&line.1).filter(|root| root.score <= -score::FORCED) {
                *line = (root.score, root.pv.to_vec());
            }
        }
        self.lines.sort_by_key(|(score, line)| (lost(line).is_some(), Reverse(*score)));
        if lost(&self.lines[0].1).is_none() {
            return;
        }
        let mut others: Vec<_> = moves.iter().filter(|root| !root.loses).cloned().collect();
        if !others.is_empty() {
            // No limit ends an iteration of depth 1.
            worker.aborted = false;
            worker.iterate(&mut others, 1);
        }
        if let Some(best) = others.first().filter(|best| !best.loses) {
            self.lines.pop();
            self.lines.insert(0, (best.score, best.pv.to_vec()));
            self.depth = 1;
        }
    }

    /// Orders the results of several threads: a forced win, the shorter the better, then a forced loss, and then
    /// an opinion. Among losses and among opinions the deeper search is believed.
    fn authority(&self) -> (u8, i32, i32) {
        match self.score() {
            score if score >= score::FORCED => (2, score, 0),
            score => (u8::from(score <= -score::FORCED), self.depth as i32, score),
        }
    }
}

impl Search<'_> {
    /// Searches with one thread for each of the `histories`. `progress` hears of each finished iteration.
    pub fn run<S: Simd>(
        &self,
        simd: S,
        histories: &mut [Box<Histories>],
        progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        let shared = Shared::default();
        let mut workers: Vec<_> =
            histories.iter_mut().map(|own| Worker::new(simd, self, own, &shared)).collect();
        let cells = root_moves(&mut workers[0].board, self.barred, self.lines);
        let mut moves = workers[0].rate_root(cells);
        // Equal scores keep their order. So if every move loses at once, one that stands in the way comes first.
        let urgent = root_moves(&mut workers[0].board, self.barred, 1);
        moves.sort_by_key(|root| !urgent.contains(root.point));
        let result = if self.lines > 1 {
            self.multi_pv(&mut workers, moves, progress)
        } else {
            let mut result = self.lazy_smp(&mut workers, &moves, &shared, progress);
            if self.margin > 0 && !score::is_forced(result.score()) {
                shared.done.store(false, Relaxed);
                workers[0].add_rivals(moves, self.margin, &mut result.lines);
            }
            result
        };
        let nodes = workers.iter().map(|worker| worker.nodes).sum();
        let four_nodes = workers.iter().map(|worker| worker.four_nodes).sum();
        let noted = workers.into_iter().flat_map(|worker| worker.noted).collect();
        SearchResult { nodes, four_nodes, noted, ..result }
    }

    /// One best move, by Lazy SMP: every thread searches the whole root, and they meet only in the table.
    fn lazy_smp<S: Simd>(
        &self,
        workers: &mut [Worker<'_, S>],
        moves: &[RootMove],
        shared: &Shared,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        let mut threads: Vec<_> = workers.iter_mut().map(|worker| (worker, moves.to_vec(), None)).collect();
        let (main, helpers) = threads.split_at_mut(1);
        self.helpers.run(
            helpers,
            |(worker, moves, result)| {
                if !shared.done.load(Relaxed) {
                    *result = Some(self.deepen(worker, moves, &mut |_| {}));
                }
            },
            || {
                let (worker, moves, result) = &mut main[0];
                *result = Some(self.deepen(worker, moves, progress));
                shared.done.store(true, Relaxed);
            },
        );
        // A move that any thread has proven lost is lost for all.
        let all_moves = threads.iter().flat_map(|(_, moves, _)| moves);
        let lost: Bitboard = all_moves.filter(|root| root.loses).map(|root| root.point).collect();
        let results = threads.into_iter().filter_map(|(worker, mut moves, result)| {
            let mut result = result?;
            moves.iter_mut().for_each(|root| root.loses = lost.contains(root.point));
            result.demote_lost_moves(worker, &moves);
            Some(result)
        });
        // Of equals the last is taken, which should be the main thread.
        results.rev().max_by_key(SearchResult::authority).unwrap_or_default()
    }

    fn deepen<S: Simd>(
        &self,
        worker: &mut Worker<'_, S>,
        moves: &mut [RootMove],
        progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        let (mut depth, mut forced_for, mut trend) = (0, 0, Trend::default());
        loop {
            worker.iterate(moves, depth + 1);
            depth += u32::from(!worker.aborted);
            let result = SearchResult::of(worker, &moves[..1], depth);
            if worker.aborted {
                return result;
            }
            progress(&result);

            let score = result.score();
            forced_for = if score::is_forced(score) { forced_for + 1 } else { 0 };
            let no_choice =
                self.budget.spare_time && !moves[0].loses && moves[1..].iter().all(|root| root.loses);
            let difficulty = trend.difficulty(moves, self.params);
            if (no_choice && !self.may_show_win(score))
                || is_known(score, forced_for)
                || (self.budget.any_win && score >= score::FORCED)
                || self.budget.is_spent(depth, result.nodes, difficulty)
            {
                return result;
            }
        }
    }

    /// Whether to search a forced move a little longer, only so that a forced win behind it is announced.
    fn may_show_win(&self, score: i32) -> bool {
        score >= score::UNIT && self.budget.hard.start.elapsed() < self.budget.forced_move_time()
    }

    /// Several best moves. Only whole iterations count, so that all lines have one depth.
    fn multi_pv<S: Simd>(
        &self,
        workers: &mut [Worker<'_, S>],
        mut moves: Vec<RootMove>,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        let mut scores = vec![0; self.lines.min(moves.len())];
        let (mut result, mut forced_for) = (SearchResult::default(), 0);
        for depth in 1.. {
            let queue = Queue::new(&mut moves, &mut scores);
            let (main, helpers) = workers.split_at_mut(1);
            self.helpers.run(helpers, |worker| worker.serve(&queue, depth), || main[0].serve(&queue, depth));
            if workers.iter().any(|worker| worker.aborted) {
                result.demote_lost_moves(&mut workers[0], &moves);
                break;
            }
            root::sort(&mut moves);
            result = SearchResult::of(&mut workers[0], &moves[..scores.len()], depth);
            progress(&result);
            forced_for = if scores.iter().all(|&score| score::is_forced(score)) { forced_for + 1 } else { 0 };
            if forced_for > AFTER_FORCED || self.budget.is_spent(depth, result.nodes, 1.0) {
                break;
            }
        }
        result
    }
}

/// Whether a forced result has stood for long enough, or is too short to improve on.
fn is_known(score: i32, forced_for: u32) -> bool {
    forced_for > AFTER_FORCED || score.abs() >= score::win_at(3)
}
