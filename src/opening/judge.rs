//! Many searches under the limits of one move.

use std::cmp::Reverse;
use std::time::Duration;

use crate::engine::{Engine, Limits, Line, Stop};
use crate::evaluate::score::WIN;
use crate::game::{Error, Outcome, Position};
use crate::grid::{Color, Point};
use crate::solve::HardLimits;

/// The part of a game clock that one decision takes is one in this many.
const CLOCK_PARTS: u32 = 10;
/// The time for a decision when neither time nor nodes are limited.
const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// Each round of [`Judge::narrow`] keeps one candidate in this many.
const THINNING: usize = 4;

/// The engine, with one allowance to share out. A `share` is a part of the whole, from 0 to 1.
pub struct Judge<'a> {
    engine: &'a mut Engine,
    limits: HardLimits,
    depth: Option<u32>,
    nodes_used: u64,
}

/// A candidate, and its score if there was time to search it.
pub(super) type Rated<T> = (T, Option<i32>);

impl<'a> Judge<'a> {
    /// The allowance runs from now. Raising `stop` spends all of it.
    pub fn new(engine: &'a mut Engine, limits: &Limits, stop: &Stop) -> Self {
        let time = limits.time.into_iter().chain(limits.clock.map(|clock| clock / CLOCK_PARTS)).min();
        let time = time.or(limits.nodes.is_none().then_some(DEFAULT_TIME));
        let hard = HardLimits { stop: stop.clone(), ..HardLimits::new(time, limits.nodes) };
        Self { engine, limits: hard, depth: limits.depth, nodes_used: 0 }
    }

    /// The share that is still unspent.
    pub(super) fn left(&self) -> f64 {
        1.0 - self.limits.share_used(self.nodes_used)
    }

    /// The best `count` of the `allowed` moves, best first. There are fewer only if fewer are legal.
    pub(super) fn best_lines(
        &mut self,
        position: &Position,
        allowed: &[Point],
        count: usize,
        share: f64,
    ) -> Result<Vec<Line>, Error> {
        let mut barred: Vec<_> = position.size().points().filter(|point| !allowed.contains(point)).collect();
        let mut lines = Vec::new();
        // The classic player names one move at a time.
        while lines.len() < count {
            let limits = self.limits(share).with_lines(count - lines.len()).with_barred(barred.clone());
            let mut found = self.search(position, &limits)?;
            found.retain(|line| !barred.contains(&line.pv[0]));
            if found.is_empty() {
                break;
            }
            barred.extend(found.iter().map(|line| line.pv[0]));
            lines.extend(found);
        }
        lines.sort_by_key(|line| Reverse(line.score));
        Ok(lines)
    }

    pub(super) fn best_line(&mut self, position: &Position, share: f64) -> Result<Line, Error> {
        Ok(self.search(position, &self.limits(share))?.swap_remove(0))
    }

    /// The score of a position, finished or not, for one side.
    pub(super) fn score(&mut self, position: &Position, side: Color, share: f64) -> Result<i32, Error> {
        let (owner, score) = match position.outcome() {
            Some(Outcome::Win(winner)) => (winner, WIN),
            Some(Outcome::Draw) => (side, 0),
            None => (position.to_move(), self.best_line(position, share)?.score.value()),
        };
        Ok(if owner == side { score } else { -score })
    }

    /// Orders the candidates by how near to `target` they `measure`. Each round takes the same share and
    /// looks at fewer of them, so the hopeless ones cost a glance and the last few get a long search.
    pub(super) fn narrow<T>(
        &mut self,
        candidates: impl IntoIterator<Item = T>,
        target: i32,
        share: f64,
        mut measure: impl FnMut(&mut Self, &T, f64) -> Result<i32, Error>,
    ) -> Result<Vec<Rated<T>>, Error> {
        let mut rated: Vec<Rated<T>> = candidates.into_iter().map(|candidate| (candidate, None)).collect();
        let thin = |&count: &usize| (count > THINNING).then(|| count.div_ceil(THINNING));
        let rounds: Vec<_> = std::iter::successors(Some(rated.len()), thin).collect();
        let end = (self.left() - share).max(0.0);
        for (round, &count) in rounds.iter().enumerate() {
            let round_end = self.left() - (self.left() - end).max(0.0) / (rounds.len() - round) as f64;
            for (index, (candidate, score)) in rated[..count].iter_mut().enumerate() {
                let spare = self.left() - round_end;
                if spare <= 0.0 {
                    break;
                }
                let measured = measure(self, candidate, spare / (count - index) as f64)?;
                // A search that was stopped knows less than the one before it.
                if !self.limits.stop.is_raised() {
                    *score = Some(measured);
                }
            }
            rated[..count].sort_by_key(|(_, score)| score.map_or(u32::MAX, |score| score.abs_diff(target)));
        }
        Ok(rated)
    }

    fn limits(&self, share: f64) -> Limits {
        let share = share.min(self.left());
        Limits {
            time: self
                .limits
                .time
                .map(|time| Duration::try_from_secs_f64(time.as_secs_f64() * share).unwrap_or(time)),
            nodes: self.limits.nodes.map(|nodes| ((nodes as f64 * share) as u64).max(1)),
            depth: self.depth,
            ..Limits::default().for_analysis()
        }
    }

    fn search(&mut self, position: &Position, limits: &Limits) -> Result<Vec<Line>, Error> {
        let report = self.engine.search_without_clearing(position, limits, &self.limits.stop, &mut |_| {})?;
        self.nodes_used += report.nodes;
        Ok(report.lines)
    }
}

/// The position after one more move.
pub(super) fn after(position: &Position, point: Point) -> Result<Position, Error> {
    let mut next = position.clone();
    next.play(point).map(|()| next)
}

/// The first of some candidates. There are none only on a full board.
pub(super) fn first<T>(candidates: Vec<T>) -> Result<T, Error> {
    candidates.into_iter().next().ok_or(Error::GameOver)
}
