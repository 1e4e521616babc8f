//! Searches that prove a win, and the checker of their proofs.
//!
//! [`Fours`] serves the main search at its leaves. A [`Problem`] is solved in full, and a win comes with
//! a [`Proof`].

mod attack;
mod check;
mod fours;
mod keys;
mod meter;
mod proof;
mod replay;
#[cfg(test)]
mod tests;
mod vcf;
mod vct;

use std::sync::Arc;

pub use fours::Fours;
pub use meter::Allowance;
use meter::Meter;
pub use proof::Proof;
use rayon::ThreadPool;
use vcf::{Effort, Vcf};

use crate::evaluate::Network;
use crate::game::Position;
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
    pub allowance: &'a Allowance,
    /// The most bytes that the tables may take.
    pub memory: usize,
    /// It steers a search by threats, and has no say in the verdict.
    pub network: Option<&'a Arc<Network>>,
    /// Threads that search beside the caller's.
    pub pool: Option<&'a ThreadPool>,
}

impl Problem<'_> {
    pub fn solve<S: Simd>(&self, simd: S) -> Verdict {
        let win = match self.kind {
            WinKind::Vcf => {
                let mut board = Board::new(simd, self.position);
                let win = Vcf::new(Meter::new(self.allowance), self.memory).find(&mut board, Effort::Exact);
                win.map(|win| replay::trim(&mut board, &win))
            }
            WinKind::Vct => vct::solve(simd, self),
        };
        match win {
            Some(win) => Verdict::Win(Box::new(Proof::new(self.position, &win))),
            None if self.allowance.is_halted() => Verdict::Unknown,
            None => Verdict::None,
        }
    }
}
