//! One line of a game with nothing noted: stones that are set up, and then moves in turn.

use serde::{Deserialize, Serialize};

use super::{Move, NodeId, Tree};
use crate::game::{Error, Position, Rule};
use crate::grid::{Color, Point, Size};

/// A board, and what has been played on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MoveList {
    /// The rule in force.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// Stones that stand before the first move.
    pub stones: Vec<(Point, Color)>,
    /// Whether White plays the first of the moves. The sides take turns from there.
    pub white_begins: bool,
    /// `None` is a pass.
    pub moves: Vec<Option<Point>>,
}

impl MoveList {
    /// An empty board.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self { rule, size, ..Self::default() }
    }

    /// The position after the last move. As in a game between people, play may go on after a five or a foul that
    /// nobody saw.
    pub fn position(&self) -> Result<Position, Error> {
        let mut position = self.start()?;
        for (index, &point) in self.moves.iter().enumerate() {
            position.play_on(point).map_err(|error| error.in_move(index))?;
        }
        Ok(position)
    }

    /// The position before the first move.
    pub fn start(&self) -> Result<Position, Error> {
        Position::from_stones(self.rule, self.size, self.stones.iter().copied(), self.color_of(0))
    }

    /// Who plays the move with this index, counted from 0.
    pub fn color_of(&self, ply: usize) -> Color {
        Color::of_ply(ply + usize::from(self.white_begins))
    }

    /// The position's first `count` stones, set up, and the others as moves.
    pub(super) fn leading_to(position: &Position, count: usize) -> Self {
        let (stones, moves) = position.moves().split_at(count);
        Self {
            stones: stones.iter().filter_map(|&point| Some((point, position.stone(point)?))).collect(),
            white_begins: position.to_move() != Color::of_ply(moves.len()),
            moves: moves.iter().copied().map(Some).collect(),
            ..Self::new(position.rule(), position.size())
        }
    }

    /// Turns the first `count` moves into stones that are set up.
    pub(crate) fn set_up_first(&mut self, count: usize) {
        for ply in 0..count {
            self.stones.extend(self.moves[ply].map(|point| (point, self.color_of(ply))));
        }
        self.white_begins = self.color_of(count) == Color::White;
        self.moves.drain(..count);
    }

    pub(super) fn to_move(&self) -> Color {
        self.color_of(self.moves.len())
    }

    pub(super) fn tree(&self) -> Tree {
        let mut tree = Tree::default();
        if self.white_begins || !self.stones.is_empty() {
            let notes = tree[NodeId::ROOT].notes_mut();
            notes.set_up = self.stones.iter().map(|&(point, color)| (point, Some(color))).collect();
            notes.to_move = Some(self.color_of(0));
        }
        let mut last = NodeId::ROOT;
        for (ply, &point) in self.moves.iter().enumerate() {
            last = tree.push(last, Move { color: self.color_of(ply), point });
        }
        tree
    }

    /// Plays a path of a tree on this empty board. It returns the node of each move, which is none for a pass that
    /// is only implied. Where stones are set up after moves, those moves become set-up stones too.
    pub(super) fn follow(
        &mut self,
        tree: &Tree,
        path: impl IntoIterator<Item = NodeId>,
    ) -> Vec<Option<NodeId>> {
        let (mut nodes, mut stated) = (Vec::new(), None);
        for id in path {
            let (turn, notes) = (tree[id].turn, tree[id].notes());
            if !notes.set_up.is_empty() && !self.moves.is_empty() {
                stated = stated.or(Some(self.to_move()));
                self.set_up_first(self.moves.len());
                nodes.clear();
            }
            for &(point, color) in &notes.set_up {
                self.stones.retain(|&(other, _)| other != point);
                self.stones.extend(color.map(|color| (point, color)));
            }
            stated = notes.to_move.or(stated);
            if let Some(Move { color, point }) = turn {
                self.give_turn(color);
                nodes.resize(self.moves.len(), None);
                self.moves.push(point);
                nodes.push(Some(id));
                stated = None;
            }
        }
        let black = self.stones.iter().filter(|(_, color)| *color == Color::Black).count();
        let by_count = if 2 * black > self.stones.len() { Color::White } else { Color::Black };
        self.give_turn(stated.unwrap_or(if self.moves.is_empty() { by_count } else { self.to_move() }));
        nodes.resize(self.moves.len(), None);
        nodes
    }

    /// If the other side is to move, it passes.
    fn give_turn(&mut self, color: Color) {
        if self.moves.is_empty() {
            self.white_begins = color == Color::White;
        } else if self.to_move() != color {
            self.moves.push(None);
        }
    }
}
