//! A whole win, and its file format.

use std::cmp::Reverse;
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
        Self { position: position.clone(), nodes }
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
        Ok(Self { position: position.map_err(|error| Error::Invalid(format!("position: {error}")))?, nodes })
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

    /// The moves of both sides against the longest defence, up to a five or a four that cannot be met.
    pub fn line(&self) -> Vec<Point> {
        let lengths = self.lengths();
        let (mut position, mut node) = (self.position.clone(), &self.nodes[0]);
        while position.play(node.cell).is_ok() {
            let is_legal = |cell: &Point| position.is_legal(*cell);
            let listed =
                node.replies.iter().map(|(&cell, &next)| (cell, next)).filter(|reply| is_legal(&reply.0));
            // If every defence that matters is a foul, the defender can only play elsewhere.
            let other =
                || node.otherwise.and_then(|next| Some((position.size().points().find(is_legal)?, next)));
            match listed.min_by_key(|reply| Reverse(lengths[reply.1])).or_else(other) {
                Some((defence, next)) if position.play(defence).is_ok() => node = &self.nodes[next],
                _ => break,
            }
        }
        position.moves()[self.position.moves().len()..].to_vec()
    }

    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The most moves that the attacker needs from each node, if nodes lead only to later ones, as ours do.
    pub(crate) fn lengths(&self) -> Vec<usize> {
        let mut lengths = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let next = node.replies.values().chain(&node.otherwise);
            lengths[index] = 1 + next.map(|&next| lengths[next]).max().unwrap_or(0);
        }
        lengths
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
