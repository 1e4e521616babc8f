//! Builds a record's tree from a file that lists it depth first, within the limits of size.

use super::{Move, Node, NodeId, Record};
use crate::game::Error;
use crate::grid::{Color, Point};

/// Twice the cells of the largest board leaves room for a pass after every stone.
const MAX_LINE: usize = 1000;
/// Bounds the memory of a tree, in units of a bare node.
const MAX_WEIGHT: usize = 50_000_000;
/// What a node's notes weigh, before their lists.
const NOTES_WEIGHT: usize = 5;
const MAX_NESTING: usize = 100_000;

/// Where the walk stands.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// None in a variation that is not kept.
    node: Option<NodeId>,
    /// The moves from the root.
    pub ply: usize,
}

pub struct Builder {
    pub record: Record,
    pub at: Cursor,
    keeps_variations: bool,
    weight: usize,
}

impl Builder {
    pub fn new(record: Record, keeps_variations: bool) -> Self {
        Self { record, at: Cursor { node: Some(NodeId::ROOT), ply: 0 }, keeps_variations, weight: 0 }
    }

    /// Adds a child to the current node, and goes there.
    pub fn push(&mut self, node: Node) -> Result<(), Error> {
        let Record { size, tree, .. } = &mut self.record;
        if let Some(point) = node.turn.and_then(|turn| turn.point).filter(|&point| !size.contains(point)) {
            return Err(Error::OffBoard(point, *size));
        }
        let ply = self.at.ply + usize::from(node.turn.is_some());
        let parent = self.at.node.filter(|&id| self.keeps_variations || tree.children(id).next().is_none());
        self.weight += parent.map_or(0, |_| weight(&node));
        if ply > MAX_LINE {
            return Err(Error::TooLarge("there are more than 1,000 moves in one line"));
        } else if self.weight > MAX_WEIGHT {
            return Err(Error::TooLarge("the tree is larger than 50 million moves"));
        }
        self.at = Cursor { node: parent.map(|parent| tree.push(parent, node)), ply };
        Ok(())
    }

    /// The next move of a game in which Black began and the sides take turns.
    pub fn next_move(&self, point: Option<Point>) -> Node {
        Move { color: Color::of_ply(self.at.ply), point }.into()
    }

    /// The current node, if it is kept.
    pub fn node(&mut self) -> Option<&mut Node> {
        self.at.node.map(|id| &mut self.record.tree[id])
    }
}

/// Notes a place to which the walk will return.
pub fn fork<T>(forks: &mut Vec<T>, place: T) -> Result<(), Error> {
    forks.push(place);
    if forks.len() < MAX_NESTING {
        Ok(())
    } else {
        Err(Error::TooLarge("variations nest more than 100,000 deep"))
    }
}

/// Text is bounded by the file's own size, but a few bytes of SGF can stand for a rectangle of cells.
fn weight(node: &Node) -> usize {
    let notes = node.notes();
    1 + usize::from(node.has_notes()) * NOTES_WEIGHT + (notes.set_up.len() + notes.marks.len()) / 8
}
