//! A better value than the network's own: less its recent errors, and blended with the value before.

use super::PLY;
use super::experience::Errors;
use super::tally::{Tally, place};
use super::worker::Worker;
use crate::platform::simd::Simd;

/// A greater error is most likely tactics, which say nothing of other positions.
const MAX_ERROR: i32 = 300;
const MAX_BONUS: i32 = 1000;

impl<S: Simd> Worker<'_, S> {
    /// The two tallies of errors that this position falls under.
    #[inline(always)]
    fn errors(&mut self) -> [&mut Tally; 2] {
        let (board, us) = (&self.board, self.board.to_move());
        let Errors { by_last_move, by_ranks } = &mut self.experience.errors[us];
        let ranks = &mut by_ranks[board.best(us) as usize][board.best(!us) as usize];
        [&mut by_last_move[board.recent()[0].map_or(0, place)], ranks]
    }

    /// Corrects the network's value of this position, and notes the result for the plies below.
    #[inline(always)]
    pub fn correct(&mut self, raw: i32) -> i32 {
        let (params, ply) = (self.params, self.board.ply());
        let [by_last_move, by_ranks] = self.errors();
        let mut value =
            raw + by_last_move.share_of(params.correct_by_move) + by_ranks.share_of(params.correct_by_ranks);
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
    pub fn note_error(&mut self, error: i32, depth: i32) {
        let bonus = error.clamp(-MAX_ERROR, MAX_ERROR) * depth / PLY * self.params.correct_rate / 64;
        let (bonus, [by_last_move, by_ranks]) = (bonus.clamp(-MAX_BONUS, MAX_BONUS), self.errors());
        by_last_move.nudge(bonus);
        // There are few pairs of ranks, so each is met often.
        by_ranks.nudge(bonus / 4);
    }
}
