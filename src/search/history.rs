//! The history heuristic: what a thread has learned of which moves cut off. It is a small correction to the policy.

use super::Params;
use super::history_score::{PLACES, Row, place};
use crate::grid::Point;
use crate::platform::simd::Simd;
use crate::sort::{Board, Rank};

/// The scores of one colour's moves in one kind of position.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Rows {
    anywhere: Row,
    /// By the opponent's last move, and by our own.
    after: [[Row; PLACES]; 2],
}

/// Tables for each colour, in quiet positions and under a threat.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct History([[Rows; 2]; 2]);

/// Which tables a board uses, and which of their rows.
#[inline(always)]
fn context<S: Simd>(board: &Board<S>) -> (usize, [usize; 2]) {
    let (threatened, [last, own]) = (board.best(!board.to_move()) >= Rank::FourThree, board.recent());
    (threatened.into(), [last.map_or(0, place), own.map_or(0, place)])
}

impl History {
    /// What to add to the policy of each move on this board.
    #[inline(always)]
    pub fn bonus<'a, S: Simd>(
        &'a self,
        board: &Board<S>,
        params: &'a Params,
    ) -> impl Fn(Point) -> i32 + use<'a, S> {
        let (kind, [last, own]) = context(board);
        let Rows { anywhere, after } = &self.0[board.to_move()][kind];
        let (replies, follow_ups) = (&after[0][last], &after[1][own]);
        #[inline(always)]
        move |point| {
            anywhere[place(point)].scaled(params.history_weight)
                + replies[place(point)].scaled(params.reply_weight)
                + follow_ups[place(point)].scaled(params.follow_up_weight)
        }
    }

    /// Raises or lowers a move. The rows of one earlier move are seldom met, so they learn twice as fast.
    #[inline(always)]
    pub fn reward<S: Simd>(&mut self, board: &Board<S>, point: Point, bonus: i32) {
        let (kind, [last, own]) = context(board);
        let Rows { anywhere, after } = &mut self.0[board.to_move()][kind];
        anywhere[place(point)].update(bonus);
        after[0][last][place(point)].update(2 * bonus);
        after[1][own][place(point)].update(2 * bonus);
    }
}
