//! What a search found.

use std::fmt;
use std::time::Duration;

use crate::grid::Point;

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
        (self.0.abs() >= 29_000).then(|| (30_000 - self.0.abs()) * self.0.signum())
    }

    /// The expected result from 0 to 1, a draw counting a half.
    pub fn win_rate(self) -> f64 {
        1.0 / (1.0 + (-f64::from(self.0) / 200.0).exp())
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

/// A move, its score and the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The score after the first move, for the side that plays it.
    pub score: Score,
    /// The moves of both sides. Never empty.
    pub pv: Vec<Point>,
}

/// The result of a search, or its state after an iteration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The chosen move's line, then any others that were asked for, best first. Never empty.
    pub lines: Vec<Line>,
    /// The depth of the last finished iteration.
    pub depth: u32,
    /// The greatest ply that any line reached.
    pub selective_depth: u32,
    /// The stones made, over all threads.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].pv[0]
    }

    /// The score of that move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}
