//! What a caller may ask of one search.

use std::time::Duration;

use crate::grid::Point;
use crate::platform::Stop;
use crate::search::Budget;
use crate::solve::HardLimits;

/// When a search ends, and what it considers. The first limit reached ends it.
///
/// With no limit of time, depth or nodes, a search goes on until it is stopped or has nothing left to learn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) clock: Option<Duration>,
    pub(crate) increment: Duration,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) lines: usize,
    pub(crate) barred: Vec<Point>,
    /// The score matters as much as the move, so a forced move gets its full time too.
    pub(crate) wants_score: bool,
}

impl Limits {
    /// Takes at most this long, and nearly all of it unless the move is forced or the game decided.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Plans by a game clock that shows `remaining` and gains `increment` after each move.
    #[must_use]
    pub fn with_clock(self, remaining: Duration, increment: Duration) -> Self {
        Self { clock: Some(remaining), increment, ..self }
    }

    /// Ends after the iteration of this depth.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Ends after about this many nodes, over all threads.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Reports this many best moves, each with its own score and line.
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Plays none of these moves, unless nothing else is legal.
    #[must_use]
    pub fn with_barred(self, barred: impl IntoIterator<Item = Point>) -> Self {
        Self { barred: barred.into_iter().collect(), ..self }
    }

    /// Asks for analysis rather than play. The score matters as much as the move, so even a forced move is
    /// searched for the whole time.
    #[must_use]
    pub fn for_analysis(self) -> Self {
        Self { wants_score: true, ..self }
    }

    /// The limits as the search takes them, counted from now.
    pub(super) fn budget(&self, stop: &Stop) -> Budget {
        let hard = HardLimits { stop: stop.clone(), ..HardLimits::new(self.time, self.nodes) };
        let budget = Budget {
            depth: self.depth.map_or(Budget::MAX_DEPTH, |depth| depth.min(Budget::MAX_DEPTH)),
            spare_time: !self.wants_score && self.time.or(self.clock).is_some(),
            ..Budget::new(hard)
        };
        match self.clock {
            Some(remaining) => budget.with_clock(remaining, self.increment),
            None => budget,
        }
    }
}
