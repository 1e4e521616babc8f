//! What a thread has learned of which moves cut off. It is a small correction to the policy.

use crate::grid::{Color, Point};

/// A score for each colour and cell, between `-MAX` and `MAX`.
#[derive(Clone)]
pub struct History(Box<[[i16; Point::COUNT]; 2]>);

impl History {
    pub(super) const MAX: i32 = 4096;

    #[inline(always)]
    pub(super) fn get(&self, color: Color, point: Point) -> i32 {
        self.0[color][point.index()].into()
    }

    /// Moves the score by `bonus`, and by less the nearer it is to that end of its range.
    #[inline(always)]
    pub(super) fn reward(&mut self, color: Color, point: Point, bonus: i32) {
        let (score, bonus) = (&mut self.0[color][point.index()], bonus.clamp(-Self::MAX, Self::MAX));
        *score += (bonus - i32::from(*score) * bonus.abs() / Self::MAX) as i16;
    }
}

impl Default for History {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}
