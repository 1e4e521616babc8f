//! What a caller may ask of one search.

use std::time::Duration;

use crate::game::{Error, Position};
use crate::grid::{Bitboard, Point};
use crate::platform::Stop;
use crate::search::Budget;
use crate::solve::HardLimits;

/// When a search ends, and what it considers. The first limit reached ends it.
///
/// With no limit of time, depth or nodes, a search goes on until it is stopped or has nothing left to learn.
///
/// # Playing and analysing
///
/// By default a search is for *play*: below three stones it draws its move from those close to the best, so that
/// games differ, and it builds on the searches before it. More than one line, [`Self::with_random`] set to false
/// and [`Self::for_analysis`] each make it *analysis*. At full strength its first line is then the best one found.
/// On one thread with a limit of nodes or depth it starts from a cleared engine, so its answer repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) clock: Option<Duration>,
    pub(crate) increment: Duration,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) lines: usize,
    pub(crate) barred: Vec<Point>,
    pub(crate) allowed: Option<Vec<Point>>,
    pub(crate) is_distinct: bool,
    pub(crate) is_not_random: bool,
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

    /// Plays only one of these moves. A search fails if one is occupied or off the board, or if
    /// all are fouls or barred.
    #[must_use]
    pub fn with_allowed(self, allowed: impl IntoIterator<Item = Point>) -> Self {
        Self { allowed: Some(allowed.into_iter().collect()), ..self }
    }

    /// If true, moves that a symmetry of the position makes equal share one line, as its
    /// [`equivalent`](crate::Line::equivalent) moves. By default each has a line of its own.
    #[must_use]
    pub fn with_distinct(self, is_distinct: bool) -> Self {
        Self { is_distinct, ..self }
    }

    /// If false, chance plays no part. A level below 10 still errs, in a way that the seed fixes.
    #[must_use]
    pub fn with_random(self, is_random: bool) -> Self {
        Self { is_not_random: !is_random, ..self }
    }

    /// Chance plays no part, and even a forced move is searched for the whole time, since its score is wanted.
    #[must_use]
    pub fn for_analysis(self) -> Self {
        Self { wants_score: true, ..self.with_random(false) }
    }

    /// These limits, with this time if nothing else would end a search.
    pub(crate) fn or_time(self, time: Duration) -> Self {
        let is_endless = self.time.or(self.clock).is_none() && !self.counts_work();
        if is_endless { self.with_time(time) } else { self }
    }

    pub(super) fn is_analysis(&self) -> bool {
        self.is_not_random || self.lines > 1
    }

    /// Whether the search may end on a count of its work, which unlike the clock is the same each time.
    pub(super) fn counts_work(&self) -> bool {
        self.nodes.is_some() || self.depth.is_some_and(|depth| depth < Budget::MAX_DEPTH)
    }

    /// The empty cells that are barred, or not allowed.
    pub(super) fn excluded(&self, position: &Position) -> Result<Bitboard, Error> {
        let barred: Bitboard =
            self.barred.iter().copied().filter(|&point| position.is_empty(point)).collect();
        let Some(allowed) = &self.allowed else { return Ok(barred) };
        allowed.iter().try_for_each(|&point| position.check_empty(point))?;
        let left = allowed.iter().copied().collect::<Bitboard>() - barred;
        if !left.iter().any(|point| position.is_legal(point)) {
            return Err(Error::NothingAllowed);
        }
        Ok(position
            .size()
            .points()
            .filter(|&point| position.is_empty(point) && !left.contains(point))
            .collect())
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
