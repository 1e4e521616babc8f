//! Correction history: the network's value, less its recent errors in like positions, blended with its parent's.

use super::PLY;
use super::history_score::{HistoryScore, PLACES, Row};
use super::situation::{HASHES, Situation};
use super::worker::{Frame, Worker};
use crate::platform::simd::Simd;
use crate::sort::Rank;

/// A greater error is most likely tactics, which say nothing of other positions.
const MAX_ERROR: i32 = 300;
const MAX_BONUS: i32 = 1000;
/// The policy gap at which a move counts as wholly unlikely.
const MAX_GAP: i32 = 1024;
/// An eighth of all pairs of places, to stay in the cache. Being prime, it scatters the pairs of one fight.
const MOVE_PAIRS: usize = 8087;

/// How far searches have come out above the value, for one colour to move. Pairs are as in [`Situation`].
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct CorrectionHistory {
    by_move: [Row; 2],
    by_both_moves: [HistoryScore; MOVE_PAIRS],
    by_threats: [[HistoryScore; HASHES]; 2],
    by_ranks: [[HistoryScore; Rank::COUNT]; Rank::COUNT],
}

/// An entry that a position falls under.
struct Correction<'a> {
    score: &'a mut HistoryScore,
    weight: i32,
    /// How fast it learns, in quarters: the more seldom it is met, the faster.
    rate: i32,
}

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    fn corrections(&mut self) -> [Correction<'_>; 6] {
        let Situation { to_move, best, recent: [last, own], threats } = Situation::new(&self.board);
        let CorrectionHistory {
            by_move: [by_last_move, by_own_move],
            by_both_moves,
            by_threats: [by_their_threats, by_our_threats],
            by_ranks,
        } = &mut self.histories.correction[to_move];
        let (params, entry) = (self.params, |score, weight, rate| Correction { score, weight, rate });
        [
            entry(&mut by_ranks[best[0] as usize][best[1] as usize], params.correct_by_ranks, 1),
            entry(&mut by_last_move[last], params.correct_by_move, 4),
            entry(&mut by_own_move[own], params.correct_by_own_move, 4),
            entry(&mut by_both_moves[(last * PLACES + own) % MOVE_PAIRS], params.correct_by_both_moves, 8),
            entry(&mut by_their_threats[threats[0]], params.correct_by_threats, 8),
            entry(&mut by_our_threats[threats[1]], params.correct_by_threats, 8),
        ]
    }

    /// Corrects the network's value of this position, and notes the result for the plies below.
    #[inline(always)]
    pub fn correct(&mut self, raw: i32) -> i32 {
        let (params, ply) = (self.params, self.board.ply());
        let mut value = raw;
        for Correction { score, weight, .. } in self.corrections() {
            value += score.scaled(weight);
        }
        // One move seldom changes much, so the value before it is a second opinion. A block has none.
        let by_gap = |most: i32, gap: i32| most * gap.min(MAX_GAP) / MAX_GAP;
        value += match self.stack[..ply] {
            [.., Frame { value: Some(parent), gap }] => {
                let share = params.parent_blend - by_gap(params.parent_blend_by_gap, gap);
                (-parent - value) * share / 64
            }
            [.., Frame { value: Some(before_four), gap }, _block] => {
                (before_four - value) * params.four_blend / 64 - by_gap(params.wasted_four, gap)
            }
            _ => 0,
        };
        self.stack[ply].value = Some(value);
        value
    }

    /// Learns that a search of this depth came out `error` above the corrected value.
    #[inline(always)]
    pub fn update_correction(&mut self, error: i32, depth: i32) {
        let bonus = error.clamp(-MAX_ERROR, MAX_ERROR) * depth / PLY * self.params.correct_rate / 64;
        for Correction { score, rate, .. } in self.corrections() {
            score.update(bonus.clamp(-MAX_BONUS, MAX_BONUS) * rate / 4);
        }
    }
}
