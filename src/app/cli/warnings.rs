//! Doubts about the input that do not stop an answer.

use std::collections::HashSet;
use std::fmt::Display;

use crate::app::limit_keys::LimitKeys;
use crate::app::stderr::tell;
use crate::game::printable;
use crate::record::{Record, Warning};

/// A script that never reads standard error must not be blocked by it, however long its batch is.
const MOST_TOLD: usize = 20;

/// What to say about a game, with the flag or key that mends it. Garbled text matters only where it is written out.
pub fn warnings(record: &Record) -> Vec<String> {
    let own = record.warnings.iter().filter_map(|warning| match warning {
        Warning::Undecodable => None,
        Warning::UnknownCharset(_) => Some(format!("{warning}: --encoding names another")),
        Warning::LinkShowsPly(ply) => Some(format!("{warning}: --ply {ply} stops there")),
        _ => Some(warning.to_string()),
    });
    let is_among = |keys: &[&str], key: &str| keys.iter().any(|known| known.eq_ignore_ascii_case(key));
    let misplaced = record.other_keys.keys().filter_map(|key| match () {
        () if is_among(LimitKeys::ALL, key) => {
            Some(format!("the key {key:?} is ignored: it belongs inside \"limits\""))
        }
        () if is_among(&["level", "seed", "threads"], key) => {
            Some(format!("the key {key:?} is ignored: only a flag sets it"))
        }
        () => None,
    });
    own.chain(misplaced).collect()
}

/// Tells each warning on standard error, the first time that it comes.
#[derive(Default)]
pub struct Warner(HashSet<String>);

impl Warner {
    pub fn warn(&mut self, place: Option<impl Display>, record: &Record) {
        for warning in warnings(record) {
            if self.0.len() < MOST_TOLD && self.0.insert(warning.clone()) {
                let place = place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
                tell!("warning: {}", printable(&(place + &warning)));
            }
        }
    }
}
