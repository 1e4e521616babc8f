//! The properties of the root that a record has fields for.
//!
//! A file may say more than the field holds, as `RE[B+Resign]` does. Such a property stays in the root too, and is
//! written back for as long as it agrees with the field.

use super::value::color;
use crate::game::{Outcome, parse_moves};
use crate::grid::{Color, Point};
use crate::record::formats::names;
use crate::record::{NodeId, Property, Record};

/// In the order in which they are written. `OR`, `OS` and `OF` are our own: the opening rule, its swaps and its offers.
pub const NAMES: [&str; 11] = ["RU", "EV", "RO", "DT", "PB", "PW", "RE", "TE", "OR", "OS", "OF"];

/// Fills the fields from the root's properties, and keeps only those that they do not spell.
pub fn lift(record: &mut Record) {
    for name in NAMES {
        let properties = &record.tree[NodeId::ROOT].notes().properties;
        let mut named = (0..properties.len()).filter(|&index| properties[index].name() == name);
        let (Some(index), others) = (named.next(), named.count()) else { continue };
        let text = properties[index].text();
        set(record, name, &text);
        if others == 0 && !text.is_empty() && text == get(record, name) {
            record.root_mut().notes_mut().properties.remove(index);
        }
    }
    let named = record.tree[NodeId::ROOT].property("RU").map(Property::text).unwrap_or_default();
    if record.opening.rule.is_empty() && names::has_opening_rule(&named) {
        record.opening.rule = named.trim().into();
    }
}

/// What to write for the fields.
pub fn properties(record: &Record) -> Vec<Property> {
    let kept = &record.tree[NodeId::ROOT].notes().properties;
    let mut scratch = Record::new(Default::default(), record.size, []);
    let mut all = Vec::new();
    for name in NAMES {
        let text = get(record, name);
        let mut kept = kept.iter().filter(|property| property.name() == name).peekable();
        if kept.peek().is_some_and(|first| {
            set(&mut scratch, name, &first.text());
            get(&scratch, name) == text
        }) {
            all.extend(kept.cloned());
        } else if !text.is_empty() {
            all.push(Property::from_text(name, &text));
        }
    }
    all
}

fn get(record: &Record, name: &str) -> String {
    match name {
        "RU" => record.rule.code().to_string(),
        "EV" => record.event.clone(),
        "RO" => record.round.clone(),
        "DT" => record.date.clone(),
        "PB" => record.players[Color::Black].clone(),
        "PW" => record.players[Color::White].clone(),
        "RE" => match record.result {
            Some(Outcome::Win(color)) => ["B+1", "W+1"][color].into(),
            Some(Outcome::Draw) => "0".into(),
            None => String::new(),
        },
        "TE" => record.reason.clone(),
        "OR" => record.opening.rule.clone(),
        "OS" => record.opening.swaps.clone(),
        _ => record.opening.offers.iter().map(Point::to_string).collect::<Vec<_>>().join(" "),
    }
}

fn set(record: &mut Record, name: &str, text: &str) {
    let text = text.trim().to_owned();
    match name {
        "RU" => record.rule = names::rule(&text).unwrap_or_default(),
        "EV" => record.event = text,
        "RO" => record.round = text,
        "DT" => record.date = text,
        "PB" => record.players[Color::Black] = text,
        "PW" => record.players[Color::White] = text,
        "RE" => record.result = result(&text.to_ascii_lowercase()),
        "TE" => record.reason = text,
        "OR" => record.opening.rule = text,
        "OS" => record.opening.swaps = text,
        _ => record.opening.offers = parse_moves(&text).unwrap_or_default(),
    }
}

/// Some programs write a draw as `B+Draw`.
fn result(text: &str) -> Option<Outcome> {
    let is_draw = |word: &str| ["0", "d", "draw", "jigo", "tie"].contains(&word.trim());
    match text.split_once('+') {
        Some((_, how)) if how.trim() != "0" && is_draw(how) => Some(Outcome::Draw),
        Some((winner, _)) => color(winner).map(Outcome::Win),
        None => is_draw(text).then_some(Outcome::Draw),
    }
}
