//! The scale of scores.

use std::fmt;
use std::ops::Neg;

/// The score of a five on the board. A five `n` plies from the root scores `WIN - n`.
pub const WIN: i32 = 30_000;
/// Above every score.
pub const INFINITE: i32 = WIN + 1;
/// From here up, a score is a forced win.
pub const FORCED: i32 = WIN - 1000;
/// No evaluation goes beyond this.
pub const MAX_VALUE: i32 = 4000;
/// A score is the logarithm of the odds of winning, in units of this many to a factor of e.
pub const UNIT: i32 = 200;

/// The score of a five that the side to move makes at this ply from the root.
#[inline(always)]
pub const fn win_at(ply: i32) -> i32 {
    WIN - ply
}

/// Whether either side has a forced win.
#[inline(always)]
pub const fn is_forced(score: i32) -> bool {
    score.abs() >= FORCED
}

/// The worth of a position to the side to move. It prints as `35`, `+M5` or `-M4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// The score as a number: 0 is even, and a forced win is near 30,000.
    pub fn value(self) -> i32 {
        self.0
    }

    /// The plies to a forced five, negative if the opponent makes it.
    pub fn mate(self) -> Option<i32> {
        is_forced(self.0).then(|| (WIN - self.0.abs()) * self.0.signum())
    }

    /// The expected result from 0 to 1, a draw counting a half.
    pub fn win_rate(self) -> f64 {
        match self.mate() {
            Some(plies) => f64::from(plies > 0),
            None => 1.0 / (1.0 + (-f64::from(self.0) / f64::from(UNIT)).exp()),
        }
    }
}

/// The same score for the opponent.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mate() {
            Some(plies) => f.pad(&format!("{}M{}", if plies > 0 { '+' } else { '-' }, plies.abs())),
            None => f.pad(&self.0.to_string()),
        }
    }
}
