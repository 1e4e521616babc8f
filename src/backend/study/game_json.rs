//! A record as the pages and the stored studies hold it. Its nodes are a flat list, so no depth is too great.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::game::{Error, Rule};
use crate::grid::{Color, Point, Size};
use crate::record::{Mark, Move, Node, NodeId, OpeningNotes, Property, Record};

/// The fields of a [`Record`].
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GameJson {
    rule: Rule,
    size: Size,
    players: [String; 2],
    people: [bool; 2],
    /// `black`, `white` or `draw`.
    result: Option<String>,
    reason: String,
    event: String,
    round: String,
    date: String,
    opening: OpeningNotes,
    id: Option<Value>,
    other_keys: Map<String, Value>,
    /// The root first, each node after its parent, and siblings in their order.
    nodes: Vec<NodeJson>,
}

/// The pages add keys of their own, for evaluations and proofs.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct NodeJson {
    /// Its index in the list.
    parent: usize,
    /// Set in a move. If there is no cell, it is a pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Point>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    set_up: Vec<(Point, Option<Color>)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_move: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_ms: Option<u32>,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    labels: Vec<(Point, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<(Point, Mark)>,
    /// Each name with its value, as SGF spells that.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    properties: Vec<(String, String)>,
}

impl From<Record> for GameJson {
    fn from(record: Record) -> Self {
        let Record {
            rule,
            size,
            tree,
            players,
            people,
            result,
            reason,
            event,
            round,
            date,
            opening,
            id,
            other_keys,
            ..
        } = record;
        let indices: HashMap<_, _> = tree.walk().zip(0..).collect();
        let node = |id: NodeId| {
            let (turn, notes) = (tree[id].turn, tree[id].notes().clone());
            NodeJson {
                parent: tree.parent(id).map_or(0, |parent| indices[&parent]),
                color: turn.map(|turn| turn.color),
                cell: turn.and_then(|turn| turn.point),
                set_up: notes.set_up,
                to_move: notes.to_move,
                time_ms: notes.time_ms,
                comment: notes.comment,
                labels: notes.labels,
                marks: notes.marks,
                properties: notes
                    .properties
                    .iter()
                    .map(|property| (property.name().into(), property.escaped().into()))
                    .collect(),
            }
        };
        let (result, nodes) = (result.map(|result| result.to_string()), tree.walk().map(node).collect());
        Self {
            rule,
            size,
            players,
            people,
            result,
            reason,
            event,
            round,
            date,
            opening,
            id,
            other_keys,
            nodes,
        }
    }
}

impl TryFrom<GameJson> for Record {
    type Error = Error;

    fn try_from(game: GameJson) -> Result<Self, Error> {
        let GameJson {
            rule,
            size,
            players,
            people,
            result,
            reason,
            event,
            round,
            date,
            opening,
            id,
            other_keys,
            nodes,
        } = game;
        let result = result.and_then(|result| result.parse().ok());
        let mut record = Self {
            players,
            people,
            result,
            reason,
            event,
            round,
            date,
            opening,
            id,
            other_keys,
            ..Self::new(rule, size, [])
        };
        let mut ids = Vec::new();
        for json in nodes {
            let (parent, node) = (ids.get(json.parent).copied(), json.into_node(size)?);
            match parent {
                Some(parent) => ids.push(record.tree.push(parent, node)),
                None if ids.is_empty() && node.turn.is_none() => {
                    (*record.root_mut(), ids) = (node, vec![NodeId::ROOT])
                }
                None => return Err(Error::malformed("a node comes before its parent")),
            }
        }
        Ok(record)
    }
}

impl NodeJson {
    fn into_node(self, size: Size) -> Result<Node, Error> {
        let noted = self.set_up.iter().map(|stone| stone.0).chain(self.labels.iter().map(|label| label.0));
        if let Some(point) = noted
            .chain(self.marks.iter().map(|mark| mark.0))
            .chain(self.cell)
            .find(|&point| !size.contains(point))
        {
            return Err(Error::OffBoard(point, size));
        }
        let property = |(name, value): &(String, String)| {
            Property::new(name, "").map(|_| Property::from_sgf(name, value))
        };
        let mut node = self.color.map_or_else(Node::default, |color| Move { color, point: self.cell }.into());
        let notes = node.notes_mut();
        notes.properties = self.properties.iter().map(property).collect::<Result<_, _>>()?;
        (notes.set_up, notes.to_move, notes.time_ms) = (self.set_up, self.to_move, self.time_ms);
        (notes.comment, notes.labels, notes.marks) = (self.comment, self.labels, self.marks);
        Ok(node)
    }
}
