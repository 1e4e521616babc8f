//! A win as the searches build it, from the leaves up. Positions that transpose share their branches.

use std::sync::Arc;

use crate::grid::Point;

/// A winning move, with the answer to each defence.
#[derive(Clone)]
pub struct Attack {
    pub cell: Point,
    /// Nothing follows a five, or a four that cannot be met.
    pub then: Option<Arc<Answers>>,
}

pub struct Answers {
    replies: Vec<(Point, Attack)>,
    otherwise: Option<Attack>,
}

impl Attack {
    #[inline(always)]
    pub fn last(cell: Point) -> Self {
        Self { cell, then: None }
    }

    pub fn new(cell: Point, replies: Vec<(Point, Attack)>, otherwise: Option<Attack>) -> Self {
        let goes_on = !replies.is_empty() || otherwise.is_some();
        Self { cell, then: goes_on.then(|| Arc::new(Answers { replies, otherwise })) }
    }

    /// The defences that need an answer of their own.
    #[inline(always)]
    pub fn replies(&self) -> &[(Point, Attack)] {
        self.then.as_ref().map_or(&[], |answers| &answers.replies)
    }

    #[inline(always)]
    pub fn reply(&self, defence: Point) -> Option<&Attack> {
        self.replies().iter().find(|reply| reply.0 == defence).map(|reply| &reply.1)
    }

    /// The win by fours that answers every other defence.
    pub fn otherwise(&self) -> Option<&Attack> {
        self.then.as_ref()?.otherwise.as_ref()
    }

    /// Whether another attack has the same answers.
    pub fn is_shared(&self) -> bool {
        self.then.as_ref().is_some_and(|answers| Arc::strong_count(answers) > 1)
    }

    /// About the memory that a win by fours holds.
    pub fn bytes(&self) -> usize {
        self.replies().iter().map(|reply| 128 + reply.1.bytes()).sum()
    }
}
