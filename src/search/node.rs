//! One node of the principal variation search.

use arrayvec::ArrayVec;

use super::PLY;
use super::moves::{Move, Moves};
use super::situation::Situation;
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use crate::evaluate::score::{self, win_at};
use crate::grid::{Bitboard, Point};
use crate::platform::simd::Simd;
use crate::sort::Threat;

/// What a node is expected to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    /// Return an exact score: it lies on the principal variation.
    Pv,
    /// Fail high.
    Cut,
    /// Fail low.
    All,
}

impl NodeType {
    /// The kind of the first child.
    pub fn child(self) -> Self {
        match self {
            Self::Pv => Self::Pv,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        }
    }
}

/// The question put to a node whose moves are about to be tried.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub kind: NodeType,
    pub threat: Threat,
}

/// The best that a node's moves have done so far.
pub struct Best {
    pub score: i32,
    /// Set once a move beats alpha.
    pub point: Option<Point>,
    pub tried: i32,
}

/// What a search of a node's other moves says about the table's move.
pub enum Singularity {
    /// Search it deeper by this much, which is zero unless it is the only good move.
    Extend(i32),
    /// Another move cuts off too (multi-cut), so the node fails high with this score.
    MultiCut(i32),
}

impl<S: Simd> Worker<'_, S> {
    /// The score for the side to move. Outside the window it is only a bound.
    pub fn search(&mut self, alpha: i32, beta: i32, depth: i32, kind: NodeType) -> i32 {
        self.board.simd().enter(
            #[inline(always)]
            || {
                if self.aborted {
                    0
                } else if let Some(score) = self.known_score() {
                    score
                } else if self.faces_four() {
                    self.block(alpha, beta, |worker, alpha, beta| {
                        worker.search(alpha, beta, depth, kind.child())
                    })
                } else if depth <= 0 {
                    self.quiescence(alpha, beta)
                } else {
                    self.interior(alpha, beta, depth, kind)
                }
            },
        )
    }

    #[inline(always)]
    fn interior(&mut self, alpha: i32, beta: i32, depth: i32, kind: NodeType) -> i32 {
        let (key, ply) = (self.board.key(), self.board.ply());

        // 1. Mate distance pruning: no line here can beat a shorter forced win that is already known.
        let (alpha, beta) = (alpha.max(-win_at(ply as i32 + 4)), beta.min(win_at(ply as i32 + 3)));
        if alpha >= beta {
            return alpha;
        }

        // 2. Probe the transposition table, whose entry may settle the node and saves asking the network.
        let entry = self.table.probe(key, ply);
        let enough = depth - self.params.table_slack - self.params.table_slack_per_ply * depth / PLY;
        if let Some(entry) = entry.filter(|entry| kind != NodeType::Pv && entry.settles(alpha, beta, enough))
        {
            return entry.score;
        }
        let raw = self.raw_value(entry);
        let value = self.correct(raw);

        // 3. Reverse futility pruning and razoring: trust the value where it is far outside the window.
        if kind != NodeType::Pv
            && let Some(score) = self.prune_node(alpha, depth, value, raw, entry)
        {
            if entry.is_none() {
                let bound = if score::is_forced(score) { Bound::Lower } else { Bound::None };
                self.table.store(key, ply, Entry { best: None, score, value: raw, depth: 0, bound });
            }
            return score;
        }

        // 4. Singular extension: extend the table's move if no other comes close. If another cuts off too, stop here.
        let table_move = entry.and_then(|entry| entry.best);
        let (threat, mut cells) = self.board.replies();
        if threat == Threat::None && depth < self.params.narrow_depth {
            cells &= self.active_cells(table_move);
        }
        let reduction = self.internal_reduction(depth, kind, table_move);
        let mut node = Node { alpha, beta, depth: depth - reduction, kind, threat };
        let extension = match self.singularity(&node, cells, entry) {
            Singularity::Extend(extension) => extension,
            Singularity::MultiCut(score) => return score,
        };

        // 5. Try the moves. Before a quiet position is called lost, try all other cells too.
        let mut best = Best { score: -win_at(ply as i32 + threat.plies_to_lose()), point: None, tried: 0 };
        self.try_moves(&mut node, &mut best, cells, table_move, extension);
        if threat == Threat::None && best.score <= -score::FORCED && best.score < beta {
            self.try_moves(&mut node, &mut best, self.board.empty() - cells, None, 0);
        }

        // 6. The shallower a cutoff, the more of its lead over beta is luck.
        if best.score >= beta && !score::is_forced(best.score) && !score::is_forced(beta) {
            let doubt = self.params.cutoff_doubt;
            best.score = (best.score * depth + beta * doubt) / (depth + doubt);
        }

        // 7. Store the result under the depth that was asked for, and learn from how far it lies from the value.
        if !self.aborted {
            let bound = match best.point {
                _ if best.score >= beta => Bound::Lower,
                Some(_) => Bound::Exact,
                None => Bound::Upper,
            };
            let entry = Entry { best: best.point, score: best.score, value: raw, depth, bound };
            self.table.store(key, ply, entry);
            if entry.improves_on(value) {
                self.update_correction(best.score - value, depth);
            }
        }
        best.score
    }

    /// Searches the cells in order, until one cuts off or the rest are not worth a look.
    pub fn try_moves(
        &mut self,
        node: &mut Node,
        best: &mut Best,
        cells: Bitboard,
        table_move: Option<Point>,
        extension: i32,
    ) {
        self.board.simd().enter(
            #[inline(always)]
            || {
                let mut moves = Moves::new(cells, table_move);
                let mut failed = ArrayVec::<Point, 16>::new();
                while let Some(next) = moves.next(self) {
                    // Pruning before a move is known to survive would report false wins.
                    if best.score > -score::FORCED && self.prunes_move(node, next, best.tried) {
                        if node.threat == Threat::None {
                            break;
                        }
                        continue;
                    }
                    if !self.board.is_legal(next.point) {
                        continue;
                    }
                    let extension = if Some(next.point) == table_move { extension } else { 0 };
                    let score = self.try_move(node, next, best.tried, extension);
                    if self.aborted {
                        return;
                    }
                    best.tried += 1;
                    best.score = best.score.max(score);
                    if score > node.alpha {
                        (best.point, node.alpha) = (Some(next.point), score);
                        if node.kind == NodeType::Pv {
                            self.extend_pv(next.point);
                        }
                    }
                    if score >= node.beta {
                        return self.reward(node, next.point, &failed);
                    }
                    let _ = failed.try_push(next.point);
                }
            },
        );
    }

    /// Searches a move after `tried` others. All but the first must beat alpha in a null window, at reduced depth.
    #[inline(always)]
    pub fn try_move(&mut self, node: &Node, next: Move, tried: i32, extension: i32) -> i32 {
        let Node { alpha, beta, kind, .. } = *node;
        let (first, mut depth) = (tried == 0, node.depth + extension - self.cost(node, next));
        let reduction = if first { 0 } else { self.late_move_reduction(node, next, tried) };
        self.stack[self.board.ply()].gap = next.gap;
        self.make(next.point);
        let mut score = alpha + 1;
        if !first {
            score = -self.search(-alpha - 1, -alpha, depth - reduction, NodeType::Cut);
            if score > alpha && reduction > 0 && depth > 0 && score < score::FORCED {
                let kind = if kind == NodeType::Cut { NodeType::All } else { NodeType::Cut };
                depth += self.re_search_extension(score - alpha);
                score = -self.search(-alpha - 1, -alpha, depth, kind);
            }
        }
        if first || (kind == NodeType::Pv && score > alpha && score < beta) {
            score = -self.search(-beta, -alpha, depth, kind.child());
        }
        self.board.undo();
        score
    }

    #[inline(always)]
    fn reward(&mut self, node: &Node, point: Point, failed: &[Point]) {
        let bonus = (self.params.history_rate * node.depth / 16).min(1200);
        let (history, situation) = (&mut self.histories.history, Situation::new(&self.board));
        history.reward(&situation, point, bonus);
        failed.iter().for_each(|&other| history.reward(&situation, other, -bonus));
    }
}
