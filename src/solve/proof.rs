//! A whole win, and its file format.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::attack::{Answers, Attack};
use crate::game::{Error, Position, PositionJson, Rule};
use crate::grid::{Color, Point, Size};

const VERSION: u64 = 1;

/// One move of the attacker. The numbers are those of other nodes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Node {
    #[serde(rename = "move")]
    pub cell: Point,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub replies: BTreeMap<Point, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<usize>,
}

/// A forced win for the side to move, with an answer to every defence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    position: Position,
    /// Never empty, and every number in them is in range.
    nodes: Vec<Node>,
    /// The most moves that the attacker needs from each node.
    lengths: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
struct Body {
    position: PositionJson,
    nodes: Vec<Node>,
}

impl Proof {
    pub(crate) const FORMAT: &str = "tengen-proof";

    pub(super) fn new(position: &Position, win: &Attack) -> Self {
        let mut list = List::default();
        let last = list.add(win);
        // The list has each node after those that it leads to, and a proof starts with its first move.
        let mut nodes = list.nodes;
        nodes.reverse();
        for node in &mut nodes {
            node.replies.values_mut().chain(&mut node.otherwise).for_each(|next| *next = last - *next);
        }
        Self::of_nodes(position.clone(), nodes)
    }

    /// The lengths are right if nodes lead only to later ones, as ours do.
    fn of_nodes(position: Position, nodes: Vec<Node>) -> Self {
        let mut lengths = vec![0; nodes.len()];
        for (index, node) in nodes.iter().enumerate().rev() {
            let next = node.replies.values().chain(&node.otherwise);
            lengths[index] = 1 + next.map(|&next| lengths[next]).max().unwrap_or(0);
        }
        Self { position, nodes, lengths }
    }

    /// Reads a proof file. Whether the proof holds is for [`Self::check`] to say.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let bad_json = |error: serde_json::Error| Error::Invalid(format!("this is not a proof: {error}"));
        let refuse = |why: String| Err(Error::Invalid(why));
        let Header { format, version } = serde_json::from_str(text).map_err(bad_json)?;
        if format.as_deref() != Some(Self::FORMAT) {
            return refuse(format!("this is not a proof: its format is not {:?}", Self::FORMAT));
        }
        if version != Some(VERSION) {
            let stated = version.map_or("no version".into(), |version| format!("version {version}"));
            return refuse(format!("the proof has {stated}, and this program reads version {VERSION}"));
        }
        let Body { position, nodes } = serde_json::from_str(text).map_err(bad_json)?;
        if nodes.is_empty() {
            return refuse("the proof has no nodes".into());
        }
        for (index, node) in nodes.iter().enumerate() {
            if let Some(next) =
                node.replies.values().chain(&node.otherwise).find(|&&next| next >= nodes.len())
            {
                return refuse(format!(
                    "node {index} leads to node {next}, and the last is {}",
                    nodes.len() - 1
                ));
            }
        }
        let position = position.into_position(Rule::default(), Size::default());
        Ok(Self::of_nodes(position.map_err(|error| Error::Invalid(format!("position: {error}")))?, nodes))
    }

    /// Writes a proof file, with one node a line.
    pub fn to_json(&self) -> String {
        let position = &self.position;
        let stones = |color| position.stones(color).iter().map(|p| [p.x(), p.y()]).collect::<Vec<_>>();
        let position = json!({
            "rule": position.rule(),
            "size": position.size(),
            "black": stones(Color::Black),
            "white": stones(Color::White),
            "to_move": position.to_move(),
        });
        let nodes: Vec<String> = self.nodes.iter().map(|node| json!(node).to_string()).collect();
        let head = format!(r#""format":"{}","version":{VERSION}"#, Self::FORMAT);
        format!("{{{head},\n\"position\":{position},\n\"nodes\":[\n{}\n]}}\n", nodes.join(",\n"))
    }

    /// The position in which the side to move wins.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub(super) fn length(&self, node: usize) -> usize {
        self.lengths[node]
    }
}

/// Numbers the nodes of a win, and gives equal branches one number.
#[derive(Default)]
struct List {
    nodes: Vec<Node>,
    by_content: HashMap<Node, usize>,
    by_address: HashMap<(Point, Option<*const Answers>), usize>,
}

impl List {
    fn add(&mut self, attack: &Attack) -> usize {
        let address = (attack.cell, attack.then.as_ref().map(Arc::as_ptr));
        if let Some(&number) = self.by_address.get(&address) {
            return number;
        }
        let otherwise = attack.otherwise().map(|next| self.add(next));
        let replies = attack.replies().iter().map(|(defence, next)| (*defence, self.add(next))).collect();
        let node = Node { cell: attack.cell, replies, otherwise };
        let number = *self.by_content.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        });
        self.by_address.insert(address, number);
        number
    }
}
