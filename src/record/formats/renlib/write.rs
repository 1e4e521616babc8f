//! Merges games into one library, and writes it.

use std::collections::HashSet;
use std::io::{self, Write};

use encoding_rs::Encoding;

use super::layout::*;
use crate::grid::{Bitboard, Color, Point, Size};
use crate::record::{LeftOut, Move, Node, NodeId, Part, Record, Tree};

/// The size of RenLib's own arrays.
const MAX_LINE: usize = SIDE * SIDE;

/// A tree that RenLib can hold: the sides take turns, every node but the root is a move, and no two siblings are equal.
#[derive(Default)]
pub struct Library {
    tree: Tree,
    /// Each node's comments, so that one which many games share is there once.
    comments: HashSet<(NodeId, String)>,
}

/// A node of the library, and the line that leads to it.
#[derive(Clone, Copy)]
struct Line {
    end: NodeId,
    ply: usize,
    taken: Bitboard,
}

impl Library {
    /// Adds a game on 15x15. A branch that sets stones up or cannot be played is left out.
    pub fn add(&mut self, record: &Record, left_out: &mut LeftOut) {
        let mut waiting = vec![(NodeId::ROOT, Line { end: NodeId::ROOT, ply: 0, taken: Bitboard::EMPTY })];
        while let Some((id, line)) = waiting.pop() {
            waiting.extend(record.tree.next_sibling(id).map(|sibling| (sibling, line)));
            let Some(line) = self.follow(line, &record.tree[id]) else {
                left_out.add(Part::Variations, 1);
                continue;
            };
            self.add_notes(line, &record.tree[id], left_out);
            waiting.extend(record.tree.children(id).next().map(|child| (child, line)));
        }
    }

    /// Whether RenLib has a flag for this SGF property.
    pub fn holds_property(name: &str) -> bool {
        PROPERTIES.iter().any(|&(_, known)| known == name)
    }

    fn follow(&mut self, mut line: Line, node: &Node) -> Option<Line> {
        if !node.notes().set_up.is_empty() {
            return None;
        }
        let Some(turn) = node.turn else { return Some(line) };
        let pass =
            (turn.color != Color::of_ply(line.ply)).then_some(Move { color: !turn.color, point: None });
        if line.ply + usize::from(pass.is_some()) >= MAX_LINE
            || turn.point.is_some_and(|point| !line.is_free(point))
        {
            return None;
        }
        for turn in pass.into_iter().chain([turn]) {
            (line.end, line.ply) = (self.tree.play(line.end, turn), line.ply + 1);
        }
        turn.point.inspect(|&point| line.taken.insert(point));
        Some(line)
    }

    fn add_notes(&mut self, line: Line, node: &Node, left_out: &mut LeftOut) {
        let (notes, target) = (node.notes(), &mut self.tree[line.end]);
        if !notes.comment.is_empty() && self.comments.insert((line.end, notes.comment.clone())) {
            target.add_comment(&notes.comment);
        }
        for (point, text) in &notes.labels {
            match target.notes().labels.iter().find(|(other, _)| other == point) {
                // A label needs a node, and a reader may take that for a move.
                None if line.is_free(*point) => target.notes_mut().labels.push((*point, text.clone())),
                Some((_, same)) if same == text => {}
                _ => left_out.add(Part::Labels, 1),
            }
        }
        for (_, name) in PROPERTIES {
            if node.property(name).is_some() && target.property(name).is_none() {
                target.add_property(name, "1");
            }
        }
    }

    pub fn write(
        &self,
        output: &mut impl Write,
        charset: &'static Encoding,
        left_out: &mut LeftOut,
    ) -> io::Result<()> {
        let tree = &self.tree;
        let point = |id: NodeId| tree[id].turn.and_then(|turn| turn.point);
        // Version 3.0 has no root, which is how RenLib writes a library that can do without.
        let is_plain = tree.children(NodeId::ROOT).map(|id| cell(point(id))).eq([CENTRE])
            && !tree[NodeId::ROOT].has_notes()
            && tree.walk().skip(1).all(|id| point(id).is_some());
        let mut header = [0xff; HEADER_LENGTH];
        header[..MAGIC.len() + 2].copy_from_slice(&[MAGIC, &[3, if is_plain { 0 } else { 4 }]].concat());
        output.write_all(&header)?;

        // A label on a cell that no child plays gets a node of its own, after the children.
        let lone_labels = |id: NodeId| {
            let is_lone =
                move |label: &&(Point, String)| tree.children(id).all(|child| point(child) != Some(label.0));
            tree[id].notes().labels.iter().filter(is_lone)
        };
        let mut nodes = NodeWriter { output, charset, left_out };
        for id in tree.walk().skip(usize::from(is_plain)) {
            let (parent, is_leaf) = (tree.parent(id), tree.children(id).next().is_none());
            let has_sibling =
                tree.next_sibling(id).is_some() || parent.is_some_and(|id| lone_labels(id).next().is_some());
            let mut flags =
                flag(HAS_SIBLING, has_sibling) | flag(IS_LEAF, is_leaf && lone_labels(id).next().is_none());
            for (bit, name) in PROPERTIES {
                flags |= flag(bit, tree[id].property(name).is_some());
            }
            let label = parent.and_then(|parent| {
                tree[parent].notes().labels.iter().find(|label| Some(label.0) == point(id))
            });
            nodes.write(point(id), flags, &tree[id].notes().comment, label.map_or("", |label| &label.1))?;

            // A leaf ends its own subtree, and that of each ancestor whose last child it lies under.
            for done in tree.upwards(id).take(if is_leaf { usize::MAX } else { 0 }) {
                let mut labels = lone_labels(done).peekable();
                while let Some((point, text)) = labels.next() {
                    nodes.write(
                        Some(*point),
                        NO_MOVE | IS_LEAF | flag(HAS_SIBLING, labels.peek().is_some()),
                        "",
                        text,
                    )?;
                }
                if tree.next_sibling(done).is_some() {
                    break;
                }
            }
        }
        Ok(())
    }
}

impl Line {
    fn is_free(&self, point: Point) -> bool {
        Size::default().contains(point) && !self.taken.contains(point)
    }
}

fn flag(bit: u8, is_set: bool) -> u8 {
    if is_set { bit } else { 0 }
}

struct NodeWriter<'a, W> {
    output: &'a mut W,
    charset: &'static Encoding,
    left_out: &'a mut LeftOut,
}

impl<W: Write> NodeWriter<'_, W> {
    fn write(&mut self, point: Option<Point>, flags: u8, comment: &str, label: &str) -> io::Result<()> {
        let flags = flags | flag(HAS_COMMENT, !comment.is_empty()) | flag(IS_EXTENDED, !label.is_empty());
        self.output.write_all(&[cell(point), flags])?;
        if !label.is_empty() {
            self.output.write_all(&HAS_LABEL)?;
        }
        self.text(
            &comment
                .replacen('\n', TITLE_END, usize::from(!comment.contains(TITLE_END)))
                .replace('\n', "\r\n"),
        )?;
        self.text(label)
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        let text = text.replace('\0', " ");
        let (bytes, _, is_lossy) = self.charset.encode(&text);
        self.left_out.add(Part::Characters, usize::from(is_lossy));
        self.output.write_all(&bytes)?;
        self.output.write_all(&[0, 0][bytes.len() % 2..])
    }
}
