//! A review as an annotated game.

use super::{Judgement, Review};
use crate::record::{Move, Node, NodeId, Record, Tree};

impl Review {
    /// The game with all that it had, a comment on each move, and the best line as a variation of each bad one.
    pub fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        record.root_mut().add_comment(&self.totals().join("\n"));
        for (node, judgement) in record.main_line_with_nodes().1.into_iter().zip(&self.moves) {
            // A pass that the file only implies has no node to comment on.
            let Some(node) = node else { continue };
            record.tree[node].add_comment(&judgement.comment());
            if judgement.mistake.is_some() || judgement.missed_win {
                add_best_line(&mut record.tree, node, judgement);
            }
        }
        record
    }
}

/// It follows any variation that the game has already, for as long as the two agree.
fn add_best_line(tree: &mut Tree, played: NodeId, judgement: &Judgement) {
    let (mut last, mut color) = (tree.parent(played).unwrap_or(NodeId::ROOT), judgement.color);
    let set_up = tree[played].notes().set_up.clone();
    if !set_up.is_empty() {
        last = tree.push(last, Node::default());
        tree[last].notes_mut().set_up = set_up;
    }
    for &point in &judgement.pv {
        (last, color) = (tree.play(last, Move { color, point: Some(point) }), !color);
    }
}
