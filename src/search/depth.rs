//! How deep each move is searched: fractional plies, reductions and the depth of a re-search.

use super::PLY;
use super::moves::Move;
use super::node::{Node, NodeType};
use super::worker::Worker;
use crate::evaluate::POLICY_UNIT;
use crate::grid::Point;
use crate::platform::simd::Simd;
use crate::sort::{Rank, Threat};

/// Beyond this depth a defence grows no dearer.
const DEAREST_DEFENCE: i32 = 9 * PLY;
/// The lead over alpha that a reduced move usually shows, and the most that counts.
const USUAL_LEAD: i32 = 30;
const MAX_LEAD: i32 = 100;

/// Sixteen times the natural logarithm, by straight lines between powers of two. Integers keep the
/// search the same on every platform.
#[inline(always)]
fn log16(number: i32) -> i32 {
    let power = number.max(1).ilog2();
    let fraction = (number.max(1) << 4 >> power) - 16;
    (16 * power as i32 + fraction) * 177 / 256
}

impl<S: Simd> Worker<'_, S> {
    /// The depth that a move uses up. Forcing lines and obvious moves are cheap, so the search sees further
    /// where it has less to choose from.
    #[inline(always)]
    pub fn cost(&self, node: &Node, next: Move) -> i32 {
        let params = self.params;
        // A threat is cheapest to answer near the horizon, where its answer would otherwise not be seen.
        let by_depth = params.defence_cost_per_ply * node.depth.min(DEAREST_DEFENCE) / (4 * PLY);
        let cost = match (node.threat, self.board.rank(next.point, self.board.to_move())) {
            (Threat::None, Rank::Nothing | Rank::Spare | Rank::TwoSpares) => params.quiet_cost,
            (Threat::None, Rank::Three) => params.three_cost,
            (Threat::None, _) => params.attack_cost,
            (Threat::FourThree, _) => params.four_three_defence_cost + by_depth,
            _ => params.defence_cost + by_depth,
        };
        let by_choice = match next.spread {
            Some(spread) => params.spread_cost * (spread - params.usual_spread) / POLICY_UNIT,
            None => -params.table_move_relief,
        };
        (cost + by_choice).max(1)
    }

    /// Internal iterative reduction: a deep node that has no move in the table has seldom mattered.
    #[inline(always)]
    pub fn internal_reduction(&self, depth: i32, kind: NodeType, table_move: Option<Point>) -> i32 {
        let applies = table_move.is_none() && kind != NodeType::Pv && depth >= self.params.unknown_depth;
        if applies { self.params.unknown_reduction.min(depth - 1) } else { 0 }
    }

    /// How much less deep a move is searched at first.
    #[inline(always)]
    pub fn late_move_reduction(&self, node: &Node, next: Move, tried: i32) -> i32 {
        let (params, us) = (self.params, self.board.to_move());
        let mut reduction = params.late_reduction * log16(node.depth / PLY + 1) * log16(tried + 1) / 256;
        reduction += params.policy_reduction * next.gap / POLICY_UNIT;
        if node.threat == Threat::None {
            if self.board.rank(next.point, us) > Rank::Three {
                reduction = (reduction - params.attack_relief).max(0);
            }
            if self.board.rank(next.point, !us) > Rank::Three {
                reduction -= params.block_relief;
            }
        }
        if node.kind == NodeType::Cut {
            reduction += params.cut_reduction;
        }
        (reduction - params.common_relief).max(0)
    }

    /// A reduced move that beat alpha by much is searched again deeper than others, and one that barely did less deep.
    #[inline(always)]
    pub fn re_search_extension(&self, lead: i32) -> i32 {
        self.params.re_search_by_lead * (lead.min(MAX_LEAD) - USUAL_LEAD) / 64
    }
}
