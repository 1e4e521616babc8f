//! The order in which a node tries its moves.

use arrayvec::ArrayVec;

use super::situation::Situation;
use super::worker::Worker;
use crate::evaluate::POLICY_UNIT;
use crate::grid::{Bitboard, Point, Size};
use crate::platform::simd::Simd;

#[derive(Clone, Copy)]
pub struct Move {
    pub point: Point,
    /// How far its policy falls below the best one's.
    pub gap: i32,
    /// How far the best one's probability falls below 1, on the same scale: zero where one move is obvious.
    /// The table's move has none, since it comes before the node's moves are rated.
    pub spread: Option<i32>,
}

/// Gives the table's move first, and rates the others only if that one fails to cut off.
pub struct Moves {
    first: Option<Point>,
    /// The table's move once it has been given. The gaps of the others count from it too.
    table_move: Option<Point>,
    unrated: Bitboard,
    /// A rating in the high bits and a point in the low ones, so that all keys differ.
    keys: ArrayVec<i32, { Size::MAX_CELLS }>,
    given: usize,
    last_key: i32,
    best_rating: i32,
    spread: i32,
}

const POINT_BITS: u32 = Point::COUNT.ilog2();

impl Moves {
    /// `table_move` is used only if it is one of the cells.
    #[inline(always)]
    pub fn new(cells: Bitboard, table_move: Option<Point>) -> Self {
        let first = table_move.filter(|&point| cells.contains(point));
        Self {
            first,
            table_move: None,
            unrated: cells,
            keys: ArrayVec::new(),
            given: 0,
            last_key: i32::MAX,
            best_rating: i32::MIN,
            spread: 0,
        }
    }

    /// Few moves are ever tried, so finding each by a vectorised scan beats sorting them.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, worker: &mut Worker<'_, S>) -> Option<Move> {
        if let Some(point) = self.first.take() {
            self.table_move = Some(point);
            return Some(Move { point, gap: 0, spread: None });
        }
        if self.keys.is_empty() && !self.unrated.is_empty() {
            self.rate(worker);
            self.unrated = Bitboard::EMPTY;
        }
        if self.given == self.keys.len() {
            return None;
        }
        // The distance down to a key that was already given wraps round, so a plain minimum skips it.
        let below = self.last_key.wrapping_sub(1);
        let distance =
            self.keys.iter().fold(u32::MAX, |least, &key| least.min(below.wrapping_sub(key) as u32));
        self.last_key = below.wrapping_sub(distance as i32);
        self.given += 1;
        let rating = self.last_key >> POINT_BITS;
        self.best_rating = self.best_rating.max(rating);
        let point = Point::from_index(self.last_key as usize);
        Some(Move { point, gap: self.best_rating - rating, spread: Some(self.spread) })
    }

    #[inline(never)]
    fn rate<S: Simd>(&mut self, worker: &mut Worker<'_, S>) {
        let Worker { board, evaluator, histories, params, .. } = worker;
        let situation = board.simd().enter(
            #[inline(always)]
            || Situation::new(board),
        );
        let bonus = histories.history.bonus(&situation, params);
        evaluator.policy(
            board,
            &self.unrated,
            #[inline(always)]
            |point, policy| {
                let rating = policy + bonus(point);
                if Some(point) == self.table_move {
                    self.best_rating = rating;
                } else {
                    self.keys.push(rating << POINT_BITS | point.index() as i32);
                }
            },
        );
        let table_rating = self.table_move.map(|_| self.best_rating);
        self.spread = spread(self.keys.iter().map(|key| key >> POINT_BITS).chain(table_rating));
    }
}

/// The logarithm of the sum of the moves' odds against the best one. Both the powers and the logarithm are
/// straight lines between powers of two, in integers, which keeps the search the same on every platform.
#[inline(always)]
fn spread(ratings: impl Iterator<Item = i32> + Clone) -> i32 {
    const ONE: i32 = 1 << 16;
    /// The gap that halves a move's odds.
    const HALVING: i32 = POLICY_UNIT * 693 / 1000;
    let best = ratings.clone().fold(i32::MIN, i32::max);
    let odds = |rating: i32| {
        let halvings = ((best - rating).min(16 * HALVING) * (ONE / HALVING)) as u32;
        (ONE - (halvings % ONE as u32 / 2) as i32) >> (halvings / ONE as u32)
    };
    let sum = ratings.map(odds).sum::<i32>().max(ONE);
    let doublings = (sum / ONE).ilog2();
    HALVING * doublings as i32 + HALVING * ((sum >> doublings) - ONE) / ONE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spread_is_near_the_logarithm_that_it_stands_for() {
        for ratings in [&[700][..], &[50, 50], &[0, -100, -300, -900], &[-40; 400], &[9000, -9000]] {
            let nats = |rating: i32| f64::from(rating) / f64::from(POLICY_UNIT);
            let best = *ratings.iter().max().unwrap();
            let exact = ratings.iter().map(|rating| nats(rating - best).exp()).sum::<f64>().ln();
            // A straight line is up to 0.06 below the logarithm, and a halving is rounded down.
            assert!((nats(spread(ratings.iter().copied())) - exact).abs() < 0.08, "{ratings:?}");
        }
    }
}
