//! The search as the solver's [`Adviser`]. Its advice is what it leaves in a table of its own.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::transposition::{Bound, Entry};
use super::{Budget, Histories, PLY, Params, Search, TranspositionTable};
use crate::evaluate::{Network, score};
use crate::game::Position;
use crate::grid::Bitboard;
use crate::platform::Helpers;
use crate::platform::simd::Simd;
use crate::solve::{Advice, Adviser, HardLimits};
use crate::sort::Board;

/// Most wins are proven in fewer nodes than a useful search takes.
const PATIENCE: u64 = 50_000;

/// A win is found sooner by a search that is wider and more forcing than the one that plays best.
fn params() -> Params {
    Params {
        quiet_cost: 130,
        policy_reduction: 45,
        leaf_fours: 400,
        singular_depth: i32::MAX,
        ..Params::default()
    }
}

/// It starts from nothing, so that the solver's answer repeats. Most problems are solved before it allocates.
pub struct SearchAdviser<'a, S> {
    simd: S,
    position: &'a Position,
    network: &'a Arc<Network>,
    helpers: &'a Helpers,
    table_bytes: usize,
    table: OnceLock<TranspositionTable>,
    histories: Mutex<Vec<Box<Histories>>>,
}

impl<'a, S: Simd> SearchAdviser<'a, S> {
    pub fn new(
        simd: S,
        position: &'a Position,
        network: &'a Arc<Network>,
        helpers: &'a Helpers,
        table_bytes: usize,
    ) -> Self {
        Self {
            simd,
            position,
            network,
            helpers,
            table_bytes,
            table: OnceLock::new(),
            histories: Mutex::default(),
        }
    }
}

impl<S: Simd> Adviser for SearchAdviser<'_, S> {
    fn patience(&self) -> u64 {
        PATIENCE
    }

    fn think(&self, limits: HardLimits) -> u64 {
        let table = self.table.get_or_init(|| {
            let table = TranspositionTable::new(self.table_bytes);
            table.prefer_large_pages();
            table
        });
        let root = Board::new(self.simd, self.position).key();
        if table.probe(root, 0).is_some_and(|entry| score::is_forced(entry.score)) {
            return 0;
        }
        let mut histories = self.histories.lock().unwrap_or_else(PoisonError::into_inner);
        histories.resize_with(self.helpers.count() + 1, Histories::new);
        let search = Search {
            position: self.position,
            network: Some(self.network),
            table,
            params: &params(),
            budget: &Budget { any_win: true, ..Budget::new(limits) },
            lines: 1,
            margin: 0,
            note_every: None,
            barred: Bitboard::EMPTY,
            helpers: self.helpers,
        };
        let result = search.run(self.simd, &mut histories, &mut |_| {});
        // A search keeps its root out of the table.
        let ((score, line), depth) = (&result.lines[0], result.depth as i32 * PLY);
        table.store(
            root,
            0,
            Entry { best: Some(line[0]), score: *score, value: 0, depth, bound: Bound::Exact },
        );
        result.nodes
    }

    fn advice(&self, key: u64) -> Option<Advice> {
        let entry = self.table.get()?.probe(key, 0).filter(|entry| entry.at_least(entry.score))?;
        Some(Advice { cell: entry.best?, score: entry.score })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluate::Weights;
    use crate::game::Rule;
    use crate::grid::Size;
    use crate::platform::simd::Portable;

    #[test]
    fn it_advises_the_win_that_it_has_found_and_then_rests() {
        let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8a1i8a15j9o1j10o15").unwrap();
        let network = Arc::new(Network::new(&Weights::embedded(Rule::Freestyle), Rule::Freestyle));
        let (helpers, root) = (Helpers::default(), Board::new(Portable, &position).key());
        let adviser = SearchAdviser::new(Portable, &position, &network, &helpers, 1 << 20);
        let think = || adviser.think(HardLimits::new(None, Some(50_000)));
        assert!(adviser.advice(root).is_none());
        assert!((1..50_000).contains(&think()));
        assert!(adviser.advice(root).unwrap().score >= score::FORCED);
        assert_eq!(think(), 0);
    }
}
