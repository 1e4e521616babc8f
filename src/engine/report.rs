//! What a search found.

use std::time::Duration;

use super::mirrors::Mirrors;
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
    /// With [distinct lines](crate::Limits::with_distinct), the other moves that are the same as the first under
    /// a symmetry of the position.
    pub equivalent: Vec<Point>,
}

/// The result of a search, or its state after an iteration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The chosen move's line, then any others that were asked for, best first. Never empty.
    pub lines: Vec<Line>,
    /// The depth of the last finished iteration. It is 1 if a limit fell just after the best move was refuted, so
    /// that another had to be found at a glance.
    pub depth: u32,
    /// The greatest ply that any line reached.
    pub selective_depth: u32,
    /// The nodes searched, over all threads.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
    /// Whether distinct lines were asked for. Only then does the JSON have the key `equivalent`.
    pub(super) is_distinct: bool,
}

impl Report {
    pub(super) fn new(result: &SearchResult, time: Duration, mirrors: &Mirrors, is_distinct: bool) -> Self {
        let mut lines = Vec::with_capacity(result.lines.len());
        for (score, pv) in &result.lines {
            let line = Line { score: Score(*score), pv: pv.clone(), equivalent: Vec::new() };
            let copies = mirrors.copies(&line);
            if is_distinct {
                lines.push(Line { equivalent: copies.iter().map(|copy| copy.pv[0]).collect(), ..line });
            } else {
                lines.push(line);
                lines.extend(copies);
            }
        }
        Self {
            lines,
            is_distinct,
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
