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

use super::Problem;
use super::attack::Attack;
use super::counter::NodeCounter;
use super::vcf::{Effort, Vcf};
use crate::evaluate::Evaluator;
use crate::grid::Color;
use crate::platform::simd::Simd;
use crate::sort::Board;

/// Quick searches for fours seldom meet an old position again, so their table may as well fit the cache.
const QUICK_FOURS_BYTES: usize = 3 << 20;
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
fn search<S: Simd>(simd: S, problem: &Problem, breadth: Breadth) -> Option<Status> {
    let helpers = problem.helpers.count();
    let for_fours = problem.memory / 4 / (helpers + 1);
    let for_fours = if breadth == Breadth::Likely { for_fours.min(QUICK_FOURS_BYTES) } else { for_fours };
    let (table, verdict) = (ProofTable::new(problem.memory / 4 * 3), OnceLock::new());
    let work = || {
        let board = Board::new(simd, problem.position);
        let (evaluator, values) = (Evaluator::new(problem.network, &board), Values::new());
        let vcf = Vcf::new(NodeCounter::new(problem.shared), for_fours);
        let (attacker, quiet_moves) = (board.to_move(), problem.quiet_moves);
        let mut prover =
            Prover { board, evaluator, values, vcf, table: &table, attacker, breadth, quiet_moves };
        let status = prover.visit(f32::INFINITY, None, Effort::Thorough);
        // A failure counts only if no thread had begun to give up.
        if problem.shared.halt() || matches!(status, Status::Won(_)) {
            verdict.get_or_init(|| status);
        }
    };
    problem.helpers.run(&mut vec![(); helpers], |()| work(), work);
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
}

impl<S: Simd> Prover<'_, S> {
    /// Searches until the position is settled or its number reaches `limit`. The `hint` won in a position
    /// much like this one. `effort` goes into the first search for fours: the threat's, or the attacker's own.
    fn visit(&mut self, limit: f32, hint: Option<&Attack>, effort: Effort) -> Status {
        let key = self.board.key() ^ QUIET_KEY.wrapping_mul(self.quiet_moves.into());
        let shared = self.vcf.counter.shared;
        let mut searched = None;
        // A visit that rounding ended before it had done anything would be repeated for ever.
        let mut leave_at = limit * 1.001;
        loop {
            if shared.is_halted() {
                leave_at = 0.0;
            }
            match self.table.advance(key, searched.take(), leave_at, hint) {
                Some(Turn::Leave(status)) => return status,
                Some(Turn::Descend(descent)) => searched = Some(self.descend(descent)),
                None => match self.expand(hint, effort) {
                    Expansion::Open(node) => {
                        if !self.table.insert(key, node) {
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
