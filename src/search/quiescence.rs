//! Quiescence: forced blocks are played out, and then the value stands unless a search by fours (VCF) wins.
//!
//! Fours are to this game what captures are to chess: the moves that make a static value meaningless.

use super::MAX_PLY;
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use crate::evaluate::score::{self, win_at};
use crate::platform::simd::Simd;
use crate::solve::Fours;
use crate::sort::{Rank, Threat};

impl<S: Simd> Worker<'_, S> {
    /// The score of a position that needs no search.
    #[inline(always)]
    pub fn known_score(&mut self) -> Option<i32> {
        let ply = self.board.ply();
        if let Some(win) = self.board.quick_win() {
            self.end_pv(win.first);
            return Some(win_at(ply as i32 + win.plies));
        }
        (self.board.is_full() || ply + 1 >= MAX_PLY).then_some(0)
    }

    /// Whether the opponent has a five to play.
    #[inline(always)]
    pub fn faces_four(&self) -> bool {
        self.board.best(!self.board.to_move()) == Rank::Five
    }

    /// Searches each block of a four. That costs no depth and needs neither the table nor the network.
    #[inline(always)]
    pub fn block(
        &mut self,
        mut alpha: i32,
        beta: i32,
        mut child: impl FnMut(&mut Self, i32, i32) -> i32,
    ) -> i32 {
        let mut best = -win_at(self.board.ply() as i32 + Threat::Five.plies_to_lose());
        for point in self.board.blocks().iter() {
            if best >= beta || !self.board.is_legal(point) {
                continue;
            }
            self.make(point);
            let score = -child(self, -beta, -alpha);
            self.board.undo();
            if score >= best {
                (best, alpha) = (score, alpha.max(score));
                self.extend_pv(point);
            }
        }
        best
    }

    /// The score of a position that is not [`Self::known_score`] and faces no four.
    #[inline(always)]
    pub fn quiescence(&mut self, alpha: i32, beta: i32) -> i32 {
        let (key, ply) = (self.board.key(), self.board.ply());
        let entry = self.table.probe(key, ply);
        if let Some(entry) = entry.filter(|entry| entry.settles(alpha, beta, 0)) {
            return entry.score;
        }
        let raw = self.raw_value(entry);
        let value = self.correct(raw);
        // A deeper search that does not settle the leaf may still bound it.
        let is_better =
            |entry: &Entry| entry.depth > 0 && entry.improves_on(value) && !score::is_forced(entry.score);
        let value = entry.filter(is_better).map_or(value, |entry| entry.score);
        let (score, bound) = if value >= beta {
            (value, Bound::Lower)
        } else {
            self.win_by_fours().map_or((value, Bound::Exact), |win| (win, Bound::Lower))
        };
        if entry.is_none_or(|entry| entry.depth == 0 || score::is_forced(score)) {
            let best = self.pvs[ply].first().copied();
            self.table.store(key, ply, Entry { best, score, value: raw, depth: 0, bound });
        }
        score
    }

    /// The score of a win by fours alone, if a short search finds one.
    #[inline(always)]
    pub fn win_by_fours(&mut self) -> Option<i32> {
        let mut fours = Fours::new(self.params.leaf_fours as u32);
        let win = fours.win(&mut self.board);
        self.nodes += u64::from(fours.nodes);
        self.four_nodes += u64::from(fours.nodes);
        let (first, plies) = win?;
        self.end_pv(first);
        Some(win_at(self.board.ply() as i32 + plies))
    }
}
