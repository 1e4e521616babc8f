//! Searches that prove a win, and the checker of their proofs.
//!
//! [`Fours`] serves the main search at its leaves. A [`Problem`] is solved in full, and a win comes with
//! a [`Proof`].

mod advice;
mod attack;
mod check;
mod counter;
mod fours;
mod keys;
mod limits;
mod proof;
mod replay;
#[cfg(test)]
mod tests;
mod vcf;
mod vct;
mod walk;

use std::sync::Arc;

pub use advice::{Advice, Adviser};
use counter::NodeCounter;
pub use counter::SharedCount;
pub use fours::Fours;
pub use limits::HardLimits;
pub use proof::{Node as ProofNode, Proof, ProofBuilder};
use vcf::{Effort, Vcf};
pub use walk::ProofStep;

use crate::evaluate::Network;
use crate::game::Position;
use crate::platform::Helpers;
use crate::platform::simd::Simd;
use crate::sort::Board;

/// Which moves the attacker may use. The defender may use any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WinKind {
    /// Victory by continuous fours: every move threatens a five.
    Vcf,
    /// Victory by continuous threats: after every move the attacker has a four, or would win by fours if
    /// the defender passed.
    Vct,
}

/// Whether the side to move has a forced win of the kind that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has, and this is the proof.
    Win(Box<Proof>),
    /// It has none of that kind. A slower win is not ruled out.
    None,
    /// A limit was reached first.
    Unknown,
}

/// An unfinished position, and the means to solve it with.
pub struct Problem<'a> {
    pub position: &'a Position,
    pub kind: WinKind,
    /// The most moves in any line of a win by threats that may threaten no win by fours.
    pub quiet_moves: u8,
    /// The limits, and the nodes that have been spent against them.
    pub shared: &'a SharedCount,
    /// The most bytes that the tables may take.
    pub memory: usize,
    /// It steers a search by threats, and has no say in the verdict.
    pub network: Option<&'a Arc<Network>>,
    /// It takes turns with a search by threats that is slow to end.
    pub adviser: Option<&'a dyn Adviser>,
    /// Threads that search beside the caller's.
    pub helpers: &'a Helpers,
}

impl Problem<'_> {
    pub fn solve<S: Simd>(&self, simd: S) -> Verdict {
        let win = match self.kind {
            WinKind::Vcf => {
                let mut board = Board::new(simd, self.position);
                let win =
                    Vcf::new(NodeCounter::new(self.shared), self.memory).find(&mut board, Effort::Exact);
                win.map(|win| replay::trim(&mut board, &win))
            }
            WinKind::Vct => vct::solve(simd, self),
        };
        match win {
            Some(win) => Verdict::Win(Box::new(Proof::new(self.position, &win))),
            None if self.shared.is_halted() => Verdict::Unknown,
            None => Verdict::None,
        }
    }
}
