//! `yxdeletedatabaseall`: removing the moves of a position, and what only they lead to.

use std::collections::HashSet;

use super::store::Store;
use crate::book::yixin::{YixinRecord, label};
use crate::game::{Error, Position};

const FILTERS: &str =
    "a filter: w, l, wl, wld, nonwl, nonwld, wlnostep or wlinstep N, with or without recursive";

/// Returns how many records went.
pub fn prune(store: &mut Store, position: &Position, filter: &str) -> Result<usize, Error> {
    let (is_recursive, words) = (filter.contains("recursive"), filter.replace("recursive", ""));
    let words: Vec<_> = words.split_whitespace().collect();
    picks(&words, &YixinRecord::default()).ok_or_else(|| Error::syntax(filter, FILTERS))?;
    let (mut kept, mut seen, before) = (vec![position.clone()], HashSet::new(), store.len());
    while let Some(position) = kept.pop() {
        for (_, child, record) in store.children(&position) {
            if picks(&words, &record) == Some(true) {
                remove_with_orphans(store, child);
            } else if is_recursive && seen.insert(child.canonical_key()) {
                kept.push(child);
            }
        }
    }
    Ok(before - store.len())
}

/// None for a filter that is not known.
fn picks(filter: &[&str], record: &YixinRecord) -> Option<bool> {
    let has = |labels: &[i8]| labels.contains(&record.label());
    let (is_decided, steps) = (
        has(&[label::WIN, label::LOSS]),
        record.shown().get(1..).and_then(|steps| steps.parse::<u32>().ok()),
    );
    Some(match filter {
        [] => true,
        ["w"] => has(&[label::WIN]),
        ["l"] => has(&[label::LOSS]),
        ["wl"] => is_decided,
        ["wld"] => is_decided || has(&[label::DRAW]),
        ["nonwl"] => !is_decided,
        ["nonwld"] => !is_decided && !has(&[label::DRAW]),
        ["wlnostep"] => is_decided && steps.is_none(),
        ["wlinstep", most] => {
            most.parse().ok().map(|most| is_decided && steps.is_some_and(|steps| steps <= most))?
        }
        _ => return None,
    })
}

fn remove_with_orphans(store: &mut Store, position: Position) {
    let mut doomed = vec![position];
    while let Some(position) = doomed.pop() {
        if store.remove(&position) {
            doomed.extend(
                store
                    .children(&position)
                    .into_iter()
                    .map(|(_, child, _)| child)
                    .filter(|child| !has_parent(store, child)),
            );
        }
    }
}

/// Whether any stone of the last mover, if it were lifted, would leave a position with a record.
fn has_parent(store: &Store, position: &Position) -> bool {
    let mover = !position.to_move();
    position.stones_of(mover).any(|lifted| {
        let stones = position
            .moves()
            .iter()
            .filter(|&&point| point != lifted)
            .filter_map(|&point| Some((point, position.stone(point)?)));
        Position::from_stones(position.rule(), position.size(), stones, mover)
            .is_ok_and(|parent| store.get(&parent).is_some())
    })
}
