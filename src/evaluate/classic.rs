//! Hand-set tables: the classic player's judgement, and the seed of training.

use crate::grid::{Color, Point};
use crate::platform::simd::Simd;
use crate::scan::Shape;
use crate::sort::{Board, Rank};

const BY_SHAPE: [i32; Shape::COUNT] = [0, 1, 2, 4, 9, 11, 12, 22, 26, 22, 40, 0, 40];
const BY_RANK: [i32; Rank::COUNT] = [0, 0, 10, 10, 35, 200, 0, 0, 35, 500, 2000, 10_000];

/// How much `color` would gain by playing on an empty cell.
pub fn cell_score<S: Simd>(board: &Board<S>, point: Point, color: Color) -> i32 {
    match board.rank(point, color) {
        Rank::Foul => 0,
        Rank::DoubleThree if board.rule().has_fouls(color) => 0,
        rank => {
            BY_RANK[rank as usize]
                + board.scan().shapes(point, color).map(|s| BY_SHAPE[s as usize]).iter().sum::<i32>()
        }
    }
}

/// Threats decide nothing by their size alone, so each cell's part is capped. The search settles them.
fn promise<S: Simd>(board: &Board<S>, point: Point, color: Color) -> i32 {
    cell_score(board, point, color).min(130)
}

pub(super) fn value<S: Simd>(board: &Board<S>) -> i32 {
    let total = |color: Color| {
        board.at_least(Rank::Spare, color).iter().map(|p| promise(board, p, color) - 10).sum::<i32>()
    };
    let us = board.to_move();
    (5 * total(us) - 3 * total(!us)) / 8 + 20
}

pub(super) fn policy<S: Simd>(board: &Board<S>, point: Point) -> i32 {
    let us = board.to_move();
    12 * promise(board, point, us) + 10 * promise(board, point, !us)
}
