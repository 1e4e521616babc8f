//! The moves at the root, and one iteration over them.

use std::cmp::Reverse;

use super::moves::Move;
use super::node::{Node, NodeType};
use super::worker::{Pv, Worker};
use crate::evaluate::score::{self, INFINITE};
use crate::grid::{Bitboard, Point};
use crate::platform::simd::Simd;
use crate::sort::{Board, Rank, Stencil, Threat};

/// The middle of the board is worth a look even when every stone is near an edge.
const MIDDLE: Stencil = Stencil::new(1, 1);
/// The most moves that are scored beside the best one.
const RIVALS: usize = 3;

/// The moves to choose among: at least `wanted` if there are so many, and none only on a full board.
pub fn root_moves<S: Simd>(board: &mut Board<S>, barred: Bitboard, wanted: usize) -> Bitboard {
    let (us, empty) = (board.to_move(), board.empty());
    let legal: Bitboard = empty.iter().filter(|&point| board.is_legal(point)).collect();
    let ordinary = board.candidates() | MIDDLE.at(board.size().centre());
    let urgent = match board.replies() {
        _ if board.best(us) == Rank::Five => board.at_least(Rank::Five, us),
        (Threat::None, _) => ordinary,
        (_, replies) => replies,
    };
    // If nothing stops the threat, stand in its way: the opponent may yet go wrong.
    let in_the_way = board.at_least(board.best(!us).max(Rank::FourThree), !us);
    let mut moves = Bitboard::EMPTY;
    for more in [urgent, in_the_way, ordinary, empty] {
        if moves.len() < wanted.max(1) {
            moves |= (more & legal) - barred;
        }
    }
    // There is no pass, so a barred move or even a foul is played if nothing else is left.
    [moves, legal, empty].into_iter().find(|cells| !cells.is_empty()).unwrap_or_default()
}

/// A move at the root, and what the search has learned of it.
#[derive(Clone)]
pub struct RootMove {
    pub point: Point,
    /// How far its policy falls below the best one's.
    gap: i32,
    /// The score from the last search in which it beat alpha.
    pub score: i32,
    /// Whether it did so in the latest search.
    pub leads: bool,
    /// Whether it is known to lose by force.
    pub loses: bool,
    pub nodes: u64,
    pub pv: Pv,
}

impl RootMove {
    pub fn new(point: Point, gap: i32) -> Self {
        let pv = Pv::from_iter([point]);
        Self { point, gap, score: -INFINITE, leads: false, loses: false, nodes: 0, pv }
    }
}

/// Puts the leading moves first, best first. The others keep their order.
pub fn sort(moves: &mut [RootMove]) {
    let key = |root: &RootMove| Reverse(if root.leads { root.score } else { -INFINITE });
    // An insertion sort is stable, allocates nothing, and has only a few moves to shift.
    for index in 1..moves.len() {
        let place = moves[..index].partition_point(|earlier| key(earlier) <= key(&moves[index]));
        moves[place..=index].rotate_right(1);
    }
}

impl<S: Simd> Worker<'_, S> {
    /// The cells in the order of their policy.
    pub fn rate_root(&mut self, cells: Bitboard) -> Vec<RootMove> {
        let mut rated = Vec::new();
        self.evaluator.policy(&mut self.board, &cells, |point, policy| rated.push((policy, point)));
        rated.sort_by_key(|&(policy, _)| Reverse(policy));
        rated.iter().map(|&(policy, point)| RootMove::new(point, rated[0].0 - policy)).collect()
    }

    /// Runs one iteration in a window around the last score, widened until the score falls inside.
    /// The best move ends up first, also if the iteration is cut short.
    pub fn iterate(&mut self, moves: &mut [RootMove], depth: u32) {
        self.iteration = depth;
        let (last, mut width) = (moves[0].score, self.params.aspiration + moves[0].score.abs() / 16);
        let narrow = depth >= 4 && !score::is_forced(last);
        let (mut alpha, mut beta) = if narrow { (last - width, last + width) } else { (-INFINITE, INFINITE) };
        loop {
            let score = self.search_root(moves, alpha, beta);
            sort(moves);
            if self.aborted || (alpha < score && score < beta) {
                return;
            }
            width = if score::is_forced(score) { 2 * INFINITE } else { 2 * width };
            if score <= alpha {
                alpha = (score - width).max(-INFINITE);
            } else {
                beta = (score + width).min(INFINITE);
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut alpha: i32, beta: i32) -> i32 {
        moves.iter_mut().for_each(|root| root.leads = false);
        let (mut best, mut tried) = (-INFINITE, 0);
        for root in moves {
            let hopeless = root.loses || self.prunes_root(root, tried);
            if best > -score::FORCED && hopeless {
                continue;
            }
            let Some(score) = self.search_root_move(root, alpha, beta, tried) else { break };
            (best, alpha) = (best.max(score), alpha.max(score));
            tried += 1;
            if best >= beta {
                break;
            }
        }
        best
    }

    /// Adds to the best line those of the first few moves that come within `margin` of it, best first.
    pub fn add_rivals(&mut self, moves: Vec<RootMove>, margin: i32, lines: &mut Vec<(i32, Vec<Point>)>) {
        let (best, mut top) = (lines[0].1[0], lines[0].0);
        for (mut root, tried) in moves.into_iter().filter(|root| root.point != best).zip(1..) {
            if lines.len() > RIVALS || top >= score::FORCED || self.prunes_root(&root, 2 * tried) {
                break;
            }
            let Some(score) = self.search_root_move(&mut root, top - margin, INFINITE, tried) else { break };
            if root.leads {
                lines.push((score, root.pv.to_vec()));
                top = top.max(score);
            }
        }
        lines.retain(|line| line.0 >= top - margin);
        lines.sort_by_key(|line| Reverse(line.0));
    }

    /// The root prunes as a far deeper node would. A move that has ever led is kept.
    fn prunes_root(&self, root: &RootMove, tried: i32) -> bool {
        let depth = self.params.root_width * self.iteration as i32;
        let node = Node { alpha: 0, beta: 0, depth, kind: NodeType::Pv, threat: Threat::None };
        root.score == -INFINITE && self.prunes_move(&node, self.as_move(root), tried)
    }

    /// A move that has ever led counts as the policy's best. The root's spread counts as the usual one.
    fn as_move(&self, root: &RootMove) -> Move {
        let gap = if root.score == -INFINITE { root.gap } else { 0 };
        Move { point: root.point, gap, spread: Some(self.params.usual_spread) }
    }

    /// Searches one move and notes the result in it. `tried` is 0 for a move that needs a full window.
    pub fn search_root_move(
        &mut self,
        root: &mut RootMove,
        alpha: i32,
        beta: i32,
        tried: i32,
    ) -> Option<i32> {
        let node = Node {
            alpha,
            beta,
            depth: self.iteration as i32 * self.params.iteration_depth,
            kind: NodeType::Pv,
            threat: Threat::None,
        };
        let nodes = self.nodes;
        self.pvs[1].clear();
        let score = if self.board.rank(root.point, self.board.to_move()) == Rank::Five {
            score::win_at(1)
        } else if !self.board.is_legal(root.point) {
            -score::win_at(1)
        } else {
            self.try_move(&node, self.as_move(root), tried, 0)
        };
        root.nodes += self.nodes - nodes;
        if self.aborted {
            return None;
        }
        root.loses = score <= -score::FORCED;
        if score > alpha {
            self.extend_pv(root.point);
            (root.score, root.leads) = (score, true);
            root.pv.clone_from(&self.pvs[0]);
        }
        Some(score)
    }
}
