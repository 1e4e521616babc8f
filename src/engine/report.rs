//! What a search found.

use std::time::Duration;

use crate::evaluate::score::Score;
use crate::grid::Point;
use crate::search::SearchResult;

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
    /// The nodes searched, over all threads.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
}

impl Report {
    pub(super) fn new(result: &SearchResult, time: Duration) -> Self {
        Self {
            lines: result
                .lines
                .iter()
                .map(|(score, pv)| Line { score: Score(*score), pv: pv.clone() })
                .collect(),
            depth: result.depth,
            selective_depth: result.depth.max(result.deepest as u32),
            nodes: result.nodes,
            time,
        }
    }

    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].pv[0]
    }

    /// The score of that move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}
