//! Correction history: the network's value, less its recent errors in like positions, blended with its parent's.

use super::PLY;
use super::histories::CorrectionHistory;
use super::history_score::{HistoryScore, place};
use super::worker::Worker;
use crate::platform::simd::Simd;

/// A greater error is most likely tactics, which say nothing of other positions.
const MAX_ERROR: i32 = 300;
const MAX_BONUS: i32 = 1000;

impl<S: Simd> Worker<'_, S> {
    /// The two entries of the correction history that this position falls under.
    #[inline(always)]
    fn correction(&mut self) -> [&mut HistoryScore; 2] {
        let (board, us) = (&self.board, self.board.to_move());
        let CorrectionHistory { by_last_move, by_ranks } = &mut self.histories.correction[us];
        let ranks = &mut by_ranks[board.best(us) as usize][board.best(!us) as usize];
        [&mut by_last_move[board.recent()[0].map_or(0, place)], ranks]
    }

    /// Corrects the network's value of this position, and notes the result for the plies below.
    #[inline(always)]
    pub fn correct(&mut self, raw: i32) -> i32 {
        let (params, ply) = (self.params, self.board.ply());
        let [by_last_move, by_ranks] = self.correction();
        let mut value =
            raw + by_last_move.scaled(params.correct_by_move) + by_ranks.scaled(params.correct_by_ranks);
        // One move seldom changes much, so the value before it is a second opinion. A block has none.
        value += match self.values[..ply] {
            [.., Some(parent)] => (-parent - value) * params.parent_blend / 64,
            [.., Some(before_four), None] => (before_four - value) * params.four_blend / 64,
            _ => 0,
        };
        self.values[ply] = Some(value);
        value
    }

    /// Learns that a search of this depth came out `error` above the corrected value.
    #[inline(always)]
    pub fn update_correction(&mut self, error: i32, depth: i32) {
        let bonus = error.clamp(-MAX_ERROR, MAX_ERROR) * depth / PLY * self.params.correct_rate / 64;
        let (bonus, [by_last_move, by_ranks]) = (bonus.clamp(-MAX_BONUS, MAX_BONUS), self.correction());
        by_last_move.update(bonus);
        // There are few pairs of ranks, so each is met often.
        by_ranks.update(bonus / 4);
    }
}
