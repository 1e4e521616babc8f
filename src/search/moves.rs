//! The order in which a node tries its moves.

use arrayvec::ArrayVec;

use super::worker::Worker;
use crate::grid::{Bitboard, Point, Size};
use crate::platform::simd::Simd;

/// A move, and how far its policy falls below the best one's.
#[derive(Clone, Copy)]
pub struct Move {
    pub point: Point,
    pub gap: i32,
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
        }
    }

    /// Few moves are ever tried, so finding each by a vectorised scan beats sorting them.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, worker: &mut Worker<'_, S>) -> Option<Move> {
        if let Some(point) = self.first.take() {
            self.table_move = Some(point);
            return Some(Move { point, gap: 0 });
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
        Some(Move { point, gap: self.best_rating - rating })
    }

    #[inline(never)]
    fn rate<S: Simd>(&mut self, worker: &mut Worker<'_, S>) {
        let Worker { board, evaluator, histories, params, .. } = worker;
        let bonus = histories.history.bonus(board, params);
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
    }
}
