//! A whole win, and its file format.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::attack::{Answers, Attack};
use crate::game::{Error, Position, PositionJson, Rule};
use crate::grid::{Color, Point, Size, Symmetry};

/// Version 2 adds quiet moves.
const NEWEST: u64 = 2;

/// One move of the attacker. The numbers are those of other nodes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Node {
    #[serde(rename = "move")]
    pub cell: Point,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub replies: BTreeMap<Point, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<usize>,
    /// Whether `otherwise` may be any win, and not only one by fours.
    #[serde(rename = "quiet", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_quiet: bool,
}

impl Node {
    pub fn new(cell: Point) -> Self {
        Self { cell, replies: BTreeMap::new(), otherwise: None, is_quiet: false }
    }

    /// A quiet move with an answer to each defence. The commonest answer is not listed, and serves for all others.
    pub fn quiet(cell: Point, mut replies: BTreeMap<Point, usize>) -> Self {
        let count = |&wanted: &usize| replies.values().filter(|&&next| next == wanted).count();
        let otherwise = replies.values().copied().max_by_key(count).filter(|next| count(next) > 1);
        replies.retain(|_, next| Some(*next) != otherwise);
        Self { cell, replies, otherwise, is_quiet: otherwise.is_some() }
    }

    fn next(&self) -> impl Iterator<Item = usize> {
        self.replies.values().chain(&self.otherwise).copied()
    }

    fn renumbered(&self, number: impl Fn(usize) -> usize) -> Self {
        let replies = self.replies.iter().map(|(&defence, &next)| (defence, number(next))).collect();
        Self { replies, otherwise: self.otherwise.map(number), ..*self }
    }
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
        let mut builder = ProofBuilder::default();
        let first = builder.add_attack(win);
        builder.finish(position, first)
    }

    /// The lengths are right if nodes lead only to later ones, as ours do.
    fn of_nodes(position: Position, nodes: Vec<Node>) -> Self {
        let mut lengths = vec![0; nodes.len()];
        for (index, node) in nodes.iter().enumerate().rev() {
            lengths[index] = 1 + node.next().map(|next| lengths[next]).max().unwrap_or(0);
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
        if !version.is_some_and(|version| (1..=NEWEST).contains(&version)) {
            let stated = version.map_or("no version".into(), |version| format!("version {version}"));
            return refuse(format!("the proof has {stated}, and this program reads version 1 to {NEWEST}"));
        }
        let Body { position, nodes } = serde_json::from_str(text).map_err(bad_json)?;
        let position = position.into_position(Rule::default(), Size::default());
        Self::with_nodes(position.map_err(|error| Error::Invalid(format!("position: {error}")))?, nodes)
    }

    /// From nodes that were stored. Whether it holds is for [`Self::check`] to say.
    pub(crate) fn with_nodes(position: Position, nodes: Vec<Node>) -> Result<Self, Error> {
        let last =
            nodes.len().checked_sub(1).ok_or_else(|| Error::Invalid("the proof has no nodes".into()))?;
        for (index, node) in nodes.iter().enumerate() {
            if let Some(next) = node.next().find(|&next| next > last) {
                return Err(Error::Invalid(format!(
                    "node {index} leads to node {next}, and the last is {last}"
                )));
            }
        }
        Ok(Self::of_nodes(position, nodes))
    }

    /// The same moves in another position, where they may or may not hold.
    pub(crate) fn applied_to(&self, position: &Position) -> Self {
        Self { position: position.clone(), ..self.clone() }
    }

    /// The same proof on a board that is turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let image = |point| symmetry.apply(point, self.position.size());
        let node = |node: &Node| Node {
            cell: image(node.cell),
            replies: node.replies.iter().map(|(&defence, &next)| (image(defence), next)).collect(),
            ..*node
        };
        Self {
            position: self.position.transformed(symmetry),
            nodes: self.nodes.iter().map(node).collect(),
            lengths: self.lengths.clone(),
        }
    }

    /// What is left of the proof after its first move and this defence. It is none if the two cannot be played, or
    /// leave no win that the proof shows.
    pub fn after(&self, defence: Point) -> Option<Self> {
        let (mut position, first) = (self.position.clone(), &self.nodes[0]);
        position.play(first.cell).and_then(|()| position.play(defence)).ok()?;
        let mut builder = ProofBuilder::default();
        let next = match position.legal_moves().find(|&cell| position.wins(cell, position.to_move())) {
            Some(five) => builder.add(Node::new(five)),
            None => builder.graft(self, *first.replies.get(&defence).or(first.otherwise.as_ref())?)?,
        };
        position.outcome().is_none().then(|| builder.finish(&position, next))
    }

    /// Writes a proof file, with one node a line. It has version 1 if that will do.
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
        let version = if self.nodes.iter().any(|node| node.is_quiet) { NEWEST } else { 1 };
        let head = format!(r#""format":"{}","version":{version}"#, Self::FORMAT);
        format!("{{{head},\n\"position\":{position},\n\"nodes\":[\n{}\n]}}\n", nodes.join(",\n"))
    }

    /// The position in which the side to move wins.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub(super) fn length(&self, node: usize) -> usize {
        self.lengths[node]
    }
}

/// Joins wins into one proof, and gives equal branches one number. Each node comes after those that it leads to.
#[derive(Default)]
pub struct ProofBuilder {
    nodes: Vec<Node>,
    by_content: HashMap<Node, usize>,
    by_address: HashMap<(Point, Option<*const Answers>), usize>,
}

impl ProofBuilder {
    pub fn add(&mut self, node: Node) -> usize {
        *self.by_content.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        })
    }

    /// Adds a node of a proof, and all that it leads to. None if a node leads back, which none of ours does.
    pub fn graft(&mut self, proof: &Proof, first: usize) -> Option<usize> {
        let mut numbers = BTreeMap::from([(first, 0)]);
        for (index, node) in proof.nodes.iter().enumerate().skip(first) {
            if numbers.contains_key(&index) {
                node.next().all(|next| next > index).then_some(())?;
                numbers.extend(node.next().map(|next| (next, 0)));
            }
        }
        for index in numbers.keys().rev().copied().collect::<Vec<_>>() {
            let number = self.add(proof.nodes[index].renumbered(|next| numbers[&next]));
            numbers.insert(index, number);
        }
        Some(numbers[&first])
    }

    /// The proof that starts with this node, which is the last that counts.
    pub fn finish(self, position: &Position, first: usize) -> Proof {
        let nodes = self.nodes[..=first].iter().rev().map(|node| node.renumbered(|next| first - next));
        Proof::of_nodes(position.clone(), nodes.collect())
    }

    fn add_attack(&mut self, attack: &Attack) -> usize {
        let address = (attack.cell, attack.then.as_ref().map(Arc::as_ptr));
        if let Some(&number) = self.by_address.get(&address) {
            return number;
        }
        let otherwise = attack.otherwise().map(|next| self.add_attack(next));
        let replies =
            attack.replies().iter().map(|(defence, next)| (*defence, self.add_attack(next))).collect();
        let number = self.add(Node { replies, otherwise, ..Node::new(attack.cell) });
        self.by_address.insert(address, number);
        number
    }
}
