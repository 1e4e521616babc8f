//! The search for a win by threats (VCT): depth-first proof-number search.
//!
//! A position's *proof number* estimates the work that is left to prove it won: that of the cheapest attack,
//! or the sum over all defences. The search follows the cheapest attack and the hardest defence, and stays
//! below a move until its number passes that of the next best. Since every defence must be beaten anyway,
//! the hardest is the quickest way to refute an attack, and no disproof numbers are kept.
//!
//! A stated number of the attacks may be *quiet*. Such a move must win if the defender passes, and then every
//! empty cell is a defence. One that is met by a four does not count, or any idle four would refute it.

mod estimate;
mod expand;
mod node;
mod table;

use std::sync::OnceLock;

use estimate::Values;
use node::{Descent, Expansion, PASS, Searched, Status, Turn};
use table::ProofTable;

use super::attack::Attack;
use super::counter::NodeCounter;
use super::vcf::{Effort, Vcf};
use super::{Adviser, Problem};
use crate::evaluate::Evaluator;
use crate::grid::Color;
use crate::platform::simd::Simd;
use crate::sort::Board;

/// Quick searches for fours seldom meet an old position again, so their table may as well fit the cache.
const QUICK_FOURS_BYTES: usize = 3 << 20;
/// The adviser's nodes for each of the solver's: without quiet moves, and with them. Its wins often need one.
const ADVISERS_SHARE: (f64, f64) = (0.1, 0.7);
/// Sets a position apart from the same one with another number of quiet moves left.
const QUIET_KEY: u64 = 0x9E37_79B9_7F4A_7C15;

/// Which attacks are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Breadth {
    /// Moves that build a line, and whose threat a bounded search sees. Nearly every win is made of these.
    Likely,
    /// Every move, with an exact test for a threat. Only this can show that there is no win.
    Full,
}

/// A win, if there is one and the search is not halted.
pub fn solve<S: Simd>(simd: S, problem: &Problem) -> Option<Attack> {
    for breadth in [Breadth::Likely, Breadth::Full] {
        match search(simd, problem, breadth)? {
            Status::Won(win) => return Some(win),
            _ => problem.shared.resume(),
        }
    }
    None
}

/// Every thread searches from the root, in one table. The first to finish halts the others.
/// Between rounds of growing length the adviser has its turn.
fn search<S: Simd>(simd: S, problem: &Problem, breadth: Breadth) -> Option<Status> {
    let (shared, threads) = (problem.shared, problem.helpers.count() + 1);
    let (table, verdict) = (ProofTable::new(problem.memory / 4 * 3), OnceLock::new());
    // Each thread sets up its own.
    let mut provers: Vec<Option<Prover<S>>> = (0..threads).map(|_| None).collect();
    let (lead, helpers) = provers.split_at_mut(1);
    let mut nodes = problem.adviser.map_or(u64::MAX, Adviser::patience);
    while !shared.is_halted() {
        let work = |prover: &mut Option<_>| {
            let prover = prover.get_or_insert_with(|| Prover::new(simd, problem, &table, breadth));
            // A failure counts only if no thread had begun to give up.
            if let Some(status) = prover.round(nodes)
                && (shared.halt() || matches!(status, Status::Won(_)))
            {
                verdict.get_or_init(|| status);
            }
        };
        problem.helpers.run(helpers, work, || work(&mut lead[0]));
        if let Some(adviser) = problem.adviser.filter(|_| !shared.is_halted()) {
            let share = if problem.quiet_moves == 0 { ADVISERS_SHARE.0 } else { ADVISERS_SHARE.1 };
            shared.spend(adviser.think(shared.lend((nodes as f64 * threads as f64 * share) as u64)));
        }
        nodes = nodes.saturating_mul(2);
    }
    verdict.into_inner()
}

/// One thread of the search.
struct Prover<'a, S> {
    board: Box<Board<S>>,
    evaluator: Evaluator,
    values: Values,
    vcf: Vcf<'a>,
    table: &'a ProofTable,
    attacker: Color,
    breadth: Breadth,
    /// How many are left in this line.
    quiet_moves: u8,
    adviser: Option<&'a dyn Adviser>,
    /// The rounds that it has finished.
    rounds: u8,
    /// The node at which this round ends.
    last_node: u64,
}

impl<'a, S: Simd> Prover<'a, S> {
    fn new(simd: S, problem: &Problem<'a>, table: &'a ProofTable, breadth: Breadth) -> Self {
        let for_fours = problem.memory / 4 / (problem.helpers.count() + 1);
        let for_fours = if breadth == Breadth::Likely { for_fours.min(QUICK_FOURS_BYTES) } else { for_fours };
        let board = Board::new(simd, problem.position);
        Self {
            evaluator: Evaluator::new(problem.network, &board),
            values: Values::new(),
            vcf: Vcf::new(NodeCounter::new(problem.shared), for_fours),
            table,
            attacker: board.to_move(),
            board,
            breadth,
            quiet_moves: problem.quiet_moves,
            adviser: problem.adviser,
            rounds: 0,
            last_node: 0,
        }
    }

    /// Searches for about this many nodes, and returns the root's status if that is settled.
    fn round(&mut self, nodes: u64) -> Option<Status> {
        self.last_node = self.vcf.counter.nodes.saturating_add(nodes);
        let status = self.visit(f32::INFINITY, None, Effort::Thorough);
        self.rounds += 1;
        (!matches!(status, Status::Open(_))).then_some(status)
    }

    /// Searches until the position is settled or its number reaches `limit`. The `hint` won in a position
    /// much like this one. `effort` goes into the first search for fours: the threat's, or the attacker's own.
    fn visit(&mut self, limit: f32, hint: Option<&Attack>, effort: Effort) -> Status {
        let key = self.board.key() ^ QUIET_KEY.wrapping_mul(self.quiet_moves.into());
        let (shared, table) = (self.vcf.counter.shared, self.table);
        let mut searched = None;
        // A visit that rounding ended before it had done anything would be repeated for ever.
        let mut leave_at = limit * 1.001;
        loop {
            if shared.is_halted() || self.vcf.counter.nodes >= self.last_node {
                leave_at = 0.0;
            }
            let turn = table.advance(key, searched.take(), |node| {
                node.take_advice(self.rounds, || self.bias());
                node.next(leave_at, hint)
            });
            match turn {
                Some(Turn::Leave(status)) => return status,
                Some(Turn::Descend(descent)) => searched = Some(self.descend(descent)),
                None => match self.expand(hint, effort) {
                    Expansion::Open(node) => {
                        if !table.insert(key, node) {
                            shared.halt();
                        }
                    }
                    Expansion::Settled(status) => return status,
                },
            }
            leave_at = limit;
        }
    }

    #[inline(always)]
    fn descend(&mut self, Descent { cell, limit, hint, effort, spends_quiet }: Descent) -> Searched {
        let before = self.vcf.counter.nodes;
        self.vcf.counter.count();
        self.quiet_moves -= u8::from(spends_quiet);
        if cell == PASS {
            self.board.pass()
        } else {
            self.board.make(cell)
        }
        let status = self.visit(limit, hint.as_ref(), effort);
        if cell == PASS {
            self.board.pass()
        } else {
            self.board.undo()
        }
        self.quiet_moves += u8::from(spends_quiet);
        Searched { cell, status, work: self.vcf.counter.nodes - before }
    }
}
