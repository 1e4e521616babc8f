//! The history heuristic: what a thread has learned of which moves cut off. It is a small correction to the policy.

use super::Params;
use super::history_score::{PLACES, Row, place};
use super::situation::Situation;
use crate::grid::Point;
use crate::sort::Rank;

/// The scores of one colour's moves in one kind of position.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Rows {
    anywhere: Row,
    /// By the opponent's last move, and by our own.
    after: [[Row; PLACES]; 2],
    /// By the opponent's threats, and by our own.
    amid: [[Row; THREAT_ROWS]; 2],
}

const THREAT_ROWS: usize = 256;

/// Tables for each colour, in quiet positions and under a threat.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct History([[Rows; 2]; 2]);

#[inline(always)]
fn kind(situation: &Situation) -> usize {
    (situation.best[0] >= Rank::FourThree).into()
}

impl History {
    /// What to add to the policy of each move.
    #[inline(always)]
    pub fn bonus<'a>(&'a self, situation: &Situation, params: &'a Params) -> impl Fn(Point) -> i32 + use<'a> {
        let Situation { to_move, recent: [last, own], threats: [theirs, ours], .. } = *situation;
        let Rows { anywhere, after, amid } = &self.0[to_move][kind(situation)];
        let (replies, follow_ups) = (&after[0][last], &after[1][own]);
        let (defences, attacks) = (&amid[0][theirs % THREAT_ROWS], &amid[1][ours % THREAT_ROWS]);
        #[inline(always)]
        move |point| {
            let place = place(point);
            anywhere[place].scaled(params.history_weight)
                + replies[place].scaled(params.reply_weight)
                + follow_ups[place].scaled(params.follow_up_weight)
                + defences[place].scaled(params.threats_weight)
                + attacks[place].scaled(params.threats_weight)
        }
    }

    /// Raises or lowers a move. Rows other than the first are seldom met, so they learn twice as fast.
    #[inline(always)]
    pub fn reward(&mut self, situation: &Situation, point: Point, bonus: i32) {
        let Rows { anywhere, after, amid } = &mut self.0[situation.to_move][kind(situation)];
        anywhere[place(point)].update(bonus);
        for side in 0..2 {
            after[side][situation.recent[side]][place(point)].update(2 * bonus);
            amid[side][situation.threats[side] % THREAT_ROWS][place(point)].update(2 * bonus);
        }
    }
}
