//! A record: one game tree, with all that its file said about it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{MoveList, Node, NodeId, Tree, Warning};
use crate::game::{Error, Outcome, Position, Rule};
use crate::grid::{Point, Size};

/// One game. Text that a file does not give is empty.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The rule in force.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The moves and their variations, with set-up stones, comments and marks.
    pub tree: Tree,
    /// Black's name, then White's.
    pub players: [String; 2],
    /// Which of the named players are known to be people. A `.psq` tells them from engines.
    pub people: [bool; 2],
    /// The result as stated, which the board does not show after a resignation or a forfeit.
    pub result: Option<Outcome>,
    /// Why the game ended.
    pub reason: String,
    /// The tournament.
    pub event: String,
    /// The round, or the number of the game.
    pub round: String,
    /// The date, as the file writes it.
    pub date: String,
    /// How the first stones and the colours were settled.
    pub opening: OpeningNotes,
    /// What a JSON object or a database calls the game.
    pub id: Option<Value>,
    /// The other keys of a JSON object, attributes of a database's game, or tags of PGN.
    pub other_keys: Map<String, Value>,
    /// What may have been misread.
    pub warnings: Vec<Warning>,
}

/// What happened in a game's opening that its stones do not show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct OpeningNotes {
    /// The opening rule, as the file names it.
    pub rule: String,
    /// A letter for each chance to swap colours, as RenjuNet writes it: `R` if it was taken, and `-` if not.
    pub swaps: String,
    /// The fifth moves that were offered and not played.
    pub offers: Vec<Point>,
}

impl Record {
    /// A game of these moves from an empty board, Black first.
    pub fn new(rule: Rule, size: Size, moves: impl IntoIterator<Item = Point>) -> Self {
        Self::from_moves(&MoveList {
            moves: moves.into_iter().map(Some).collect(),
            ..MoveList::new(rule, size)
        })
    }

    /// A game of this one line.
    pub fn from_moves(line: &MoveList) -> Self {
        Self {
            rule: line.rule,
            size: line.size,
            tree: line.tree(),
            players: Default::default(),
            people: [false; 2],
            result: None,
            reason: String::new(),
            event: String::new(),
            round: String::new(),
            date: String::new(),
            opening: OpeningNotes::default(),
            id: None,
            other_keys: Map::new(),
            warnings: Vec::new(),
        }
    }

    /// A game that ends in this position. Stones that cannot have been played in turn are set up.
    pub fn from_position(position: &Position) -> Self {
        Self::from_moves(&MoveList::leading_to(position, position.stones_set_up()))
    }

    /// The game itself, without its variations. Two stones of one colour in a row have a pass between them. If
    /// stones are set up in the middle of the game, it starts from there.
    pub fn main_line(&self) -> MoveList {
        self.main_line_with_nodes().0
    }

    /// The same for the line that ends at a node.
    pub fn line_to(&self, node: NodeId) -> MoveList {
        let mut line = MoveList::new(self.rule, self.size);
        line.follow(&self.tree, self.tree.path(node));
        line
    }

    /// The position at the end of the main line.
    pub fn position(&self) -> Result<Position, Error> {
        self.main_line().position()
    }

    /// Drops every variation, and the moves of the main line after the first `ply`.
    pub fn truncate(&mut self, ply: usize) {
        let (line, nodes) = self.main_line_with_nodes();
        let cut = nodes.iter().skip(ply).find_map(|&node| node);
        let (mut tree, mut last) = (Tree::default(), NodeId::ROOT);
        tree[last] = self.tree[last].clone();
        for id in self.tree.main_line().skip(1).take_while(|&id| Some(id) != cut) {
            last = tree.push(last, self.tree[id].clone());
        }
        // What is left must lead to the position before the first move that goes.
        let mut end = Node::default();
        end.notes_mut().set_up = cut.map(|cut| self.tree[cut].notes().set_up.clone()).unwrap_or_default();
        self.tree = tree;
        if ply < line.moves.len() {
            (self.result, self.reason) = (None, String::new());
            if end.has_notes() || self.main_line().to_move() != line.color_of(ply) {
                end.notes_mut().to_move = Some(line.color_of(ply));
                self.tree.push(last, end);
            }
        }
    }

    /// The main line, and the node of each of its moves, which is none for a pass that is only implied.
    pub(crate) fn main_line_with_nodes(&self) -> (MoveList, Vec<Option<NodeId>>) {
        let mut line = MoveList::new(self.rule, self.size);
        let nodes = line.follow(&self.tree, self.tree.main_line());
        (line, nodes)
    }

    /// The root, which holds the comment on the whole game.
    pub(crate) fn root_mut(&mut self) -> &mut Node {
        &mut self.tree[NodeId::ROOT]
    }

    /// Hands each node of the main line after the first `skipped` moves to `note`, with one of the items.
    pub(crate) fn note_moves<T>(
        &mut self,
        skipped: usize,
        items: impl IntoIterator<Item = T>,
        mut note: impl FnMut(&mut Node, T),
    ) {
        for (node, item) in self.main_line_with_nodes().1.into_iter().skip(skipped).zip(items) {
            if let Some(id) = node {
                note(&mut self.tree[id], item);
            }
        }
    }

    /// The record, if its main line can be played.
    pub(super) fn checked(self) -> Result<Self, Error> {
        self.position().map(|_| self)
    }
}
