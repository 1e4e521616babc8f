//! Which nodes and moves are searched: reverse futility pruning, razoring, singular extensions with multi-cut, and
//! late move pruning.

use super::PLY;
use super::moves::Move;
use super::node::{Best, Node, NodeType, Singularity};
use super::transposition::Entry;
use super::worker::Worker;
use crate::evaluate::score;
use crate::grid::{Bitboard, Color, Point};
use crate::platform::simd::Simd;
use crate::sort::{Rank, Stencil, Threat};

const BESIDE: Stencil = Stencil::new(1, 2);
/// The margins of pruning count from the window, but from no further out than this. It is not tuned with the other
/// numbers, since games hardly tell how soon a win is proven.
const FURTHEST_WINDOW: i32 = 600;

impl<S: Simd> Worker<'_, S> {
    /// The score of a null-window node whose moves need not be tried. `raw` is its value before correction.
    #[inline(always)]
    pub fn prune_node(
        &mut self,
        alpha: i32,
        depth: i32,
        value: i32,
        raw: i32,
        entry: Option<Entry>,
    ) -> Option<i32> {
        let params = self.params;
        // A stored bound is a better guess than the static value.
        let known = entry.filter(|entry| entry.improves_on(value));
        let guess = known.map_or(value, |entry| entry.score);
        if score::is_forced(alpha) || score::is_forced(guess) {
            return None;
        }
        // The deeper the search that it came from, the less is left to doubt.
        let trusted = known.map_or(0, |entry| entry.depth * params.table_trust / 64);
        let (us, depth) = (self.board.to_move(), (depth - trusted).max(PLY / 2).min(depth));
        // Values that are all winning differ mostly by noise. Pruning by those differences would hide the mate.
        let level = alpha.clamp(-FURTHEST_WINDOW, FURTHEST_WINDOW);
        // Reverse futility: so far above the window that no search is likely to bring it back.
        let threat = self.board.best(!us);
        let threatened = i32::from(threat >= Rank::FourThree);
        let margin = params.futility_base + params.futility_per_ply * depth / PLY;
        let doubt = threatened * params.futility_threatened
            + i32::from(threat >= Rank::OpenFour) * params.futility_open_three
            + (value - raw).abs() * params.futility_doubt / 64;
        if guess > alpha && guess - margin - doubt > level {
            return Some(guess - (guess - alpha - 1) * params.futility_discount.min(64) / 64);
        }
        // Razoring: so far below it that only a win by fours would help.
        let margin = params.razor_base + params.razor_per_square * (depth * depth / PLY) / PLY;
        let can_attack = self.board.best(us) >= Rank::ThreePlus && self.board.best(us) != Rank::Four;
        let margin = margin * if can_attack { 64 } else { params.razor_idle } / 64;
        let margin = margin + threatened * margin * params.razor_threatened / 64;
        (guess < alpha && guess + margin < level).then(|| self.win_by_fours().unwrap_or(guess))
    }

    /// The cells that build or break two lines at once, or lie by one of the last two stones.
    #[inline(always)]
    pub fn active_cells(&self, table_move: Option<Point>) -> Bitboard {
        let mut cells = self.board.at_least(Rank::TwoSpares, Color::Black);
        cells |= self.board.at_least(Rank::TwoSpares, Color::White);
        for point in self.board.recent().into_iter().flatten() {
            cells |= BESIDE.at(point);
        }
        if let Some(point) = table_move.filter(|&point| self.board.size().contains(point)) {
            cells.insert(point);
        }
        cells
    }

    /// Searches the other moves at half depth, against a bound a little below the score of the table's move.
    #[inline(always)]
    pub fn singularity(&mut self, node: &Node, mut cells: Bitboard, entry: Option<Entry>) -> Singularity {
        let Some(entry @ Entry { best: Some(point), .. }) = entry else { return Singularity::Extend(0) };
        let trusted = entry.at_least(entry.score)
            && entry.depth + 3 * PLY >= node.depth
            && !score::is_forced(entry.score);
        // The cap on the ply keeps a line of extensions from running on.
        let in_range =
            node.depth >= self.params.singular_depth && self.board.ply() < self.iteration as usize * 5 / 2;
        if !(trusted && in_range && cells.contains(point)) {
            return Singularity::Extend(0);
        }
        cells.remove(point);
        let beta = entry.score - self.params.singular_margin * node.depth / PLY;
        let kind = if node.kind == NodeType::Cut { NodeType::Cut } else { NodeType::All };
        let mut others = Node { alpha: beta - 1, beta, depth: node.depth / 2, kind, threat: node.threat };
        // No loss is claimed from this search, so it may prune from the start.
        let mut best = Best { score: beta - 1, point: None, tried: 0 };
        self.try_moves(&mut others, &mut best, cells, None, 0);
        match best.score {
            score if score < beta => Singularity::Extend(self.params.singular_extension),
            _ if beta >= node.beta => Singularity::MultiCut(beta),
            _ => Singularity::Extend(0),
        }
    }

    /// Whether a move comes too late, or looks too poor, to be searched at this depth.
    #[inline(always)]
    pub fn prunes_move(&self, node: &Node, next: Move, tried: i32) -> bool {
        let params = self.params;
        let late = 16 * tried >= params.moves_base + params.moves_per_ply * node.depth / PLY;
        let leeway = if node.kind == NodeType::Pv { params.policy_gap_on_pv } else { 0 };
        let poor = next.gap > params.policy_gap_base + params.policy_gap_per_ply * node.depth / PLY + leeway;
        (late && (node.threat == Threat::None || self.is_delay(node, next))) || poor
    }

    /// Whether the move is a four that leaves the opponent's threat standing. Such fours push a loss
    /// over the horizon.
    #[inline(always)]
    fn is_delay(&self, node: &Node, next: Move) -> bool {
        let us = self.board.to_move();
        node.threat != Threat::None
            && self.board.rank(next.point, us) >= Rank::Four
            && self.board.rank(next.point, !us) < Rank::Foul
    }
}
