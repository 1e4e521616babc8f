//! RenLib's libraries into a database, and out of one. Rapfi's conventions for board text carry results.

use std::collections::HashSet;

use super::store::{Store, authority};
use crate::book::yixin::{YixinRecord, label};
use crate::evaluate::score::WIN;
use crate::game::Position;
use crate::record::text::Decoder;
use crate::record::{Move, NodeId, Record};

/// Takes every line that can be played from this empty board, and returns the number of its moves. Only a
/// library's labels may be results: in any other file `a` is just a letter.
pub fn import(store: &mut Store, record: &Record, board: &Position, is_library: bool) -> usize {
    let (tree, mut count, mut waiting) = (&record.tree, 0, vec![(NodeId::ROOT, board.clone())]);
    while let Some((id, before)) = waiting.pop() {
        waiting.extend(tree.next_sibling(id).map(|sibling| (sibling, before.clone())));
        let (mut position, notes) = (before.clone(), tree[id].notes());
        let is_played = |turn: Move| {
            turn.color == before.to_move()
                && turn.point.is_some_and(|point| position.play_on(Some(point)).is_ok())
        };
        if !notes.set_up.is_empty() || !tree[id].turn.is_none_or(is_played) {
            continue;
        }
        count += usize::from(tree[id].turn.is_some());
        if tree[id].turn.is_some() || !notes.comment.is_empty() {
            store.edit(&position, |record, _| record.add_comment(notes.comment.as_bytes()));
        }
        for (point, text) in &notes.labels {
            let mut next = position.clone();
            if next.play_on(Some(*point)).is_ok() {
                let result = result_of(text, next.moves().len()).filter(|_| is_library);
                store.edit(&next, |record, _| {
                    if let Some(result) =
                        result.clone().filter(|result| authority(result) > authority(record))
                    {
                        (record.label, record.value, record.depth_and_bound) =
                            (result.label, result.value, result.depth_and_bound);
                    }
                });
                result.is_none().then(|| store.set_board_text(&position, *point, text));
            }
        }
        waiting.extend(tree.children(id).next().map(|child| (child, position)));
    }
    count
}

/// `W` or `L` with the number of the move that makes five, `a` for a win, `c` for a loss, or `v` and a value. All are for
/// the side whose move leaves these many stones.
fn result_of(text: &str, stones: usize) -> Option<YixinRecord> {
    let (letter, digits) = (text.chars().next()?, text.get(1..)?);
    let number = if digits.is_empty() { None } else { Some(digits.parse::<i16>().ok()?) };
    let plies = number.map(|five| i32::from(five) - stones as i32).filter(|plies| (1..500).contains(plies));
    let (label, value) = match letter {
        'W' => (label::WIN, plies.map(|plies| (plies - WIN) as i16)),
        'L' => (label::LOSS, plies.map(|plies| (WIN - plies) as i16)),
        'a' if number.is_none() => (label::WIN, None),
        'c' if number.is_none() => (label::LOSS, None),
        'v' => (label::NONE, Some(-number?.clamp(-6000, 6000))),
        'm' => (label::NONE, Some(number?.clamp(-6000, 6000))),
        _ => return None,
    };
    let mut record = YixinRecord { label, value: value.unwrap_or(0), ..YixinRecord::default() };
    value.inspect(|_| record.set_depth(0));
    Some(record)
}

/// The tree below a position, with results as board text. A position that several lines reach is continued once.
pub fn export(store: &Store, root: &Position, decoder: &mut Decoder) -> Record {
    let (mut record, mut seen) = (Record::from_position(root), HashSet::new());
    let mut waiting = vec![(record.tree.main_line().last().unwrap_or(NodeId::ROOT), root.clone())];
    while let Some((id, position)) = waiting.pop() {
        if !seen.insert(position.canonical_key()) {
            continue;
        }
        let (own, mut siblings) = (store.get(&position).unwrap_or_default(), HashSet::new());
        record.tree[id].add_comment(&decoder.decode(&own.comment));
        for (point, next, child) in
            store.children(&position).into_iter().filter(|(_, next, _)| siblings.insert(next.canonical_key()))
        {
            let text = own.board_text(&position, point).map(|text| decoder.decode(text).into_owned());
            let text = text.or_else(|| text_of(&child, next.moves().len()));
            record.tree[id].notes_mut().labels.extend(text.map(|text| (point, text)));
            waiting
                .push((record.tree.push(id, Move { color: position.to_move(), point: Some(point) }), next));
        }
    }
    record
}

/// The inverse of [`result_of`].
fn text_of(record: &YixinRecord, stones: usize) -> Option<String> {
    let five = record
        .shown()
        .get(1..)
        .and_then(|steps| steps.parse::<usize>().ok())
        .map(|steps| (stones + steps - 1).to_string());
    match record.label() {
        label::WIN => Some(format!("W{}", five.unwrap_or_default())),
        label::LOSS => Some(format!("L{}", five.unwrap_or_default())),
        _ => (record.bound() != 0).then(|| format!("v{}", -i32::from(record.value))),
    }
}
