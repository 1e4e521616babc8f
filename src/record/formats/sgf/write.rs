//! Writes a record as one SGF game.

use std::io::{self, Write};

use super::info;
use super::value::{COLORS, MARKS, SET_UP, letters};
use crate::record::{Node, NodeId, Property, Record, Tree};

pub fn write(output: &mut impl Write, record: &Record) -> io::Result<()> {
    write_root(output, record)?;
    let tree = &record.tree;
    for id in tree.walk().skip(1) {
        output.write_all(if has_siblings(tree, id) { b"\n(;" } else { b";" })?;
        if let Some(turn) = tree[id].turn {
            write!(output, "{}[{}]", COLORS[turn.color], turn.point.map(letters).unwrap_or_default())?;
        }
        write_properties(output, notes(&tree[id]).iter().chain(&tree[id].notes().properties))?;
        if tree.children(id).next().is_none() {
            close_variations(output, tree, id)?;
        }
    }
    writeln!(output, ")")
}

fn has_siblings(tree: &Tree, id: NodeId) -> bool {
    tree.parent(id).is_some_and(|parent| tree.children(parent).nth(1).is_some())
}

/// Closes each variation that ends at this leaf.
fn close_variations(output: &mut impl Write, tree: &Tree, leaf: NodeId) -> io::Result<()> {
    for id in tree.upwards(leaf).filter(|&id| has_siblings(tree, id)) {
        output.write_all(b")")?;
        if tree.next_sibling(id).is_some() {
            break;
        }
    }
    Ok(())
}

fn write_root(output: &mut impl Write, record: &Record) -> io::Result<()> {
    let (root, size) = (&record.tree[NodeId::ROOT], record.size);
    let sides = if size.is_square() { size.width().to_string() } else { size.to_string().replace('x', ":") };
    // A file for a go editor says 1 here, and must still open in it.
    let game = root.property("GM").map_or("4", Property::escaped);
    write!(output, "(;FF[4]GM[{game}]CA[UTF-8]SZ[{sides}]")?;
    let others = root
        .notes()
        .properties
        .iter()
        .filter(|kept| kept.name() != "GM" && !info::NAMES.contains(&kept.name()));
    write_properties(output, info::properties(record).iter().chain(&notes(root)).chain(others))
}

/// The notes that have fields, as properties.
fn notes(node: &Node) -> Vec<Property> {
    let notes = node.notes();
    let mut all = Vec::new();
    let mut add = |name: &str, text: &str| all.push(Property::from_text(name, text));
    match (notes.time_ms, notes.comment.as_str()) {
        (None, "") => {}
        (None, comment) => add("C", comment),
        (Some(time), "") => add("C", &format!("{time}ms")),
        (Some(time), comment) => add("C", &format!("{time}ms\n{comment}")),
    }
    for (name, color) in SET_UP {
        notes.set_up.iter().filter(|stone| stone.1 == color).for_each(|stone| add(name, &letters(stone.0)));
    }
    notes.to_move.iter().for_each(|&color| add("PL", COLORS[color]));
    for (name, mark) in MARKS {
        notes.marks.iter().filter(|shape| shape.1 == mark).for_each(|shape| add(name, &letters(shape.0)));
    }
    notes.labels.iter().for_each(|(point, text)| add("LB", &format!("{}:{text}", letters(*point))));
    all
}

/// Values of one name in a row make a list.
fn write_properties<'a>(
    output: &mut impl Write,
    properties: impl Iterator<Item = &'a Property>,
) -> io::Result<()> {
    let mut last = "";
    for property in properties {
        let name = if std::mem::replace(&mut last, property.name()) == property.name() { "" } else { last };
        write!(output, "{name}[{}]", property.escaped())?;
    }
    Ok(())
}
