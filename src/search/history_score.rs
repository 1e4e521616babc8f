//! The counter that both the move history and the correction history are made of.

use crate::grid::Point;

const FULL: i32 = 4096;
const SIDE: usize = 16;
pub const PLACES: usize = SIDE * SIDE;

/// A score between `-FULL` and `FULL`, with "history gravity": each update pulls it back in proportion to its
/// size, so that old results fade.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct HistoryScore(i16);

/// A score for each [`place`].
pub type Row = [HistoryScore; PLACES];

/// Cells sixteen apart share a place, which keeps the tables in the cache.
#[inline(always)]
pub fn place(point: Point) -> usize {
    point.y() % SIDE * SIDE + point.x() % SIDE
}

impl HistoryScore {
    /// Moves the score by `bonus`, and by less the nearer it is to that end of its range.
    #[inline(always)]
    pub fn update(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-FULL, FULL);
        self.0 += (bonus - i32::from(self.0) * bonus.abs() / FULL) as i16;
    }

    /// The score on another scale: all of `weight` at the top of the range, and its negative at the bottom.
    #[inline(always)]
    pub fn scaled(self, weight: i32) -> i32 {
        (i32::from(self.0) * weight) >> FULL.ilog2()
    }
}
