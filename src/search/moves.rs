//! The order in which a node tries its moves.

use arrayvec::ArrayVec;

use super::History;
use super::worker::Worker;
use crate::grid::{Bitboard, Point, Size};
use crate::simd::Simd;

/// A move, and how far its policy falls below the best one's.
#[derive(Clone, Copy)]
pub struct Move {
    pub point: Point,
    pub gap: i32,
}

/// Gives the table's move first, and rates the others only if that one fails to cut off.
pub struct Moves {
    first: Option<Point>,
    unrated: Bitboard,
    /// A rating in the high bits and a point in the low ones, so that all keys differ.
    keys: ArrayVec<i32, { Size::MAX_CELLS }>,
    last_key: i32,
    best_rating: i32,
}

const POINT_BITS: u32 = Point::COUNT.ilog2();

impl Moves {
    /// `hint` is used only if it is one of the cells.
    #[inline(always)]
    pub fn new(cells: Bitboard, hint: Option<Point>) -> Self {
        let first = hint.filter(|&point| cells.contains(point));
        Self { first, unrated: cells, keys: ArrayVec::new(), last_key: i32::MAX, best_rating: i32::MIN }
    }

    /// Few moves are ever tried, so finding each by a vectorised scan beats sorting them.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, worker: &mut Worker<'_, S>) -> Option<Move> {
        if let Some(point) = self.first.take() {
            self.unrated.remove(point);
            return Some(Move { point, gap: 0 });
        }
        if self.last_key == i32::MAX {
            self.rate(worker);
        }
        let last = self.last_key;
        self.last_key =
            self.keys.iter().fold(i32::MIN, |best, &key| best.max(if key < last { key } else { i32::MIN }));
        let rating = self.last_key >> POINT_BITS;
        self.best_rating = self.best_rating.max(rating);
        let point = Point::from_index(self.last_key as usize);
        (self.last_key != i32::MIN).then_some(Move { point, gap: self.best_rating - rating })
    }

    #[inline(never)]
    fn rate<S: Simd>(&mut self, worker: &mut Worker<'_, S>) {
        let Worker { board, evaluator, history, params, killers, .. } = worker;
        let (us, killer) = (board.to_move(), killers[board.ply()]);
        evaluator.policy(
            board,
            self.unrated.iter(),
            #[inline(always)]
            |point, policy| {
                let learned = history.get(us, point) * params.history_weight / History::MAX;
                let rating = policy + learned + i32::from(Some(point) == killer) * params.killer_bonus;
                self.keys.push(rating << POINT_BITS | point.index() as i32);
            },
        );
    }
}
