//! The tree of a game. Its nodes lie in one vector and link to each other, so nothing recurses over it.

use std::iter::successors;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::node::{Move, Node};

/// A node's place in its [`Tree`]. It stays valid whatever is done to that tree, and means nothing in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The node from which every line starts. It has no move.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Moves and their variations. A node's first child continues its line. Index it by a [`NodeId`].
#[derive(Clone, Debug)]
pub struct Tree {
    slots: Vec<Slot>,
}

#[derive(Clone, Debug, Default)]
struct Slot {
    node: Node,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

impl Default for Tree {
    fn default() -> Self {
        Self { slots: vec![Slot::default()] }
    }
}

impl Tree {
    /// Adds a node as the last child of `parent`.
    pub fn push(&mut self, parent: NodeId, node: impl Into<Node>) -> NodeId {
        let id = NodeId(NonZeroU32::MIN.saturating_add(self.slots.len() as u32));
        self.slots.push(Slot { node: node.into(), ..Slot::default() });
        self.link(parent, id);
        id
    }

    /// The child of `parent` that plays this move. It is added if there is none.
    pub fn play(&mut self, parent: NodeId, turn: Move) -> NodeId {
        let known = self.children(parent).find(|&child| self[child].turn == Some(turn));
        known.unwrap_or_else(|| self.push(parent, turn))
    }

    /// Cuts a node off, with all that follows it. The root stays.
    pub fn remove(&mut self, id: NodeId) {
        if let Some(parent) = self.slots[id.index()].parent.take() {
            self.relink(parent, self.children(parent).filter(|&child| child != id).collect());
        }
    }

    /// Makes the line to this node the main line.
    pub fn promote(&mut self, id: NodeId) {
        for step in self.path(id).windows(2) {
            let (parent, first) = (step[0], step[1]);
            let others = self.children(parent).filter(|&child| child != first);
            self.relink(parent, [first].into_iter().chain(others).collect());
        }
    }

    /// The node before this one.
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.slots[id.index()].parent
    }

    /// The node's continuation, and then its variations.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.slots[id.index()].first_child, |&child| self.next_sibling(child))
    }

    /// The next alternative to this node.
    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.slots[id.index()].next_sibling
    }

    /// The root, its first child, that one's first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(NodeId::ROOT), |&id| self.children(id).next())
    }

    /// The nodes from the root to this one.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = self.upwards(id).collect();
        path.reverse();
        path
    }

    /// Every node, depth first: a node, then its children, then its next sibling.
    pub fn walk(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(NodeId::ROOT), |&id| {
            self.children(id).next().or_else(|| self.upwards(id).find_map(|id| self.next_sibling(id)))
        })
    }

    /// How many lines there are beside the main one.
    pub fn variations(&self) -> usize {
        self.walk().filter(|&id| self.next_sibling(id).is_some()).count()
    }

    /// The node, its parent, and so on to the root.
    pub(super) fn upwards(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self.parent(id))
    }

    fn link(&mut self, parent: NodeId, id: NodeId) {
        let slot = &mut self.slots[id.index()];
        (slot.parent, slot.next_sibling) = (Some(parent), None);
        match self.slots[parent.index()].last_child.replace(id) {
            Some(before) => self.slots[before.index()].next_sibling = Some(id),
            None => self.slots[parent.index()].first_child = Some(id),
        }
    }

    fn relink(&mut self, parent: NodeId, children: Vec<NodeId>) {
        let slot = &mut self.slots[parent.index()];
        (slot.first_child, slot.last_child) = (None, None);
        children.into_iter().for_each(|child| self.link(parent, child));
    }
}

/// Trees are equal if they have the same nodes in the same places, in whatever order those were added.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        fn shape(tree: &Tree) -> impl Iterator<Item = (&Node, usize)> {
            tree.walk().map(|id| (&tree[id], tree.children(id).count()))
        }
        shape(self).eq(shape(other))
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.slots[id.index()].node
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.slots[id.index()].node
    }
}
