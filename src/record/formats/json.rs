//! Positions as JSON objects, one after another or in an array.

use serde::Deserialize;
use serde_json::{Deserializer, Value, json};

use super::{Games, puzzles};
use crate::game::{Error, PositionJson, excerpt, with_known_keys};
use crate::grid::Color;
use crate::record::{MoveList, ReadOptions, Record, Warning};

/// The keys beside those of the position that mean something to Tengen.
const LABELS: [&str; 2] = ["id", "limits"];

/// Whether a text is an array, a collection of puzzles, or objects on several lines.
#[cfg(feature = "cli")]
pub fn is_collection(text: &str, has_lines: bool) -> bool {
    let mut values = Deserializer::from_str(text).into_iter::<Value>().map_while(Result::ok);
    let is_many = |first: Value| first.is_array() || puzzles::read(&first, ReadOptions::default()).is_some();
    values.next().is_some_and(is_many) || (has_lines && values.next().is_some())
}

pub fn read(text: &str, options: ReadOptions) -> Games<'_> {
    let values = Deserializer::from_str(text).into_iter().flat_map(|value| match value {
        Ok(Value::Array(items)) => items.into_iter().map(Ok).collect(),
        other => vec![other],
    });
    Box::new(
        values
            .scan(false, move |is_lost, value| {
                if *is_lost {
                    return None;
                }
                let games = value
                    .map_err(|error| Error::Malformed(format!("bad JSON: {error}")))
                    .and_then(|value| games(&value, options));
                *is_lost = games.is_err();
                Some(games.unwrap_or_else(|error| vec![Err(error)]))
            })
            .flatten(),
    )
}

fn games(value: &Value, options: ReadOptions) -> Result<Vec<Result<Record, Error>>, Error> {
    let object = value.as_object().ok_or_else(|| Error::syntax(&value.to_string(), "a JSON object"))?;
    if let Some(games) = puzzles::read(value, options) {
        return Ok(games);
    }
    let record = Record::from_json(value, options).and_then(|record| match &record.warnings[..] {
        [Warning::NoPosition(key)]
            if record.other_keys.len() == object.len() && !record.other_keys.contains_key("limits") =>
        {
            let keys = PositionJson::KEYS.join(", ");
            Err(Error::Malformed(format!(
                "the object has {key:?}, but none of the keys of a position: {keys}"
            )))
        }
        _ => Ok(record),
    });
    Ok(vec![record])
}

impl Record {
    /// The game that a JSON object describes. The options fill in missing keys, and the case of a key does not matter.
    pub fn from_json(object: &Value, options: ReadOptions) -> Result<Self, Error> {
        let (object, misfits) = with_fitting_keys(object);
        let json = PositionJson::deserialize(&object).map_err(Error::malformed)?;
        let (count, moves) = (json.stones_set_up(), json.moves.clone());
        let (rule, size) = options.board(None, None);
        let position = json.into_position(rule, size)?;
        let line = MoveList {
            white_begins: position.to_move() != Color::of_ply(moves.len()),
            moves,
            ..MoveList::leading_to(&position, count)
        };

        let mut keys = if let Value::Object(keys) = object { keys } else { Default::default() };
        let has_position = ["moves", "black", "white"].iter().any(|&key| keys.contains_key(key));
        let id = keys.remove("id");
        keys.retain(|key, _| !PositionJson::KEYS.contains(&key.as_str()));
        let unknown = keys.keys().find(|key| !has_position && !LABELS.contains(&key.as_str()));
        let ignored =
            misfits.iter().filter(|_| unknown.is_none()).map(|key| Warning::IgnoredKey(excerpt(key)));
        let warnings =
            unknown.map(|key| Warning::NoPosition(excerpt(key))).into_iter().chain(ignored).collect();
        Ok(Self { id, other_keys: keys, warnings, ..Self::from_moves(&line) })
    }
}

/// The object with the known keys in lower case. Those that are left as they were come with it: `"Black": "Ann"`
/// is no list of stones, and other programs' objects have such keys.
fn with_fitting_keys(object: &Value) -> (Value, Vec<String>) {
    let known = [&PositionJson::KEYS[..], &LABELS].concat();
    let Some(keys) = object.as_object() else { return (object.clone(), Vec::new()) };
    let is_misfit = |&(key, value): &(&String, &Value)| {
        let alone = || with_known_keys(json!({ key: value }), &known);
        !known.contains(&key.as_str()) && PositionJson::deserialize(alone()).is_err()
    };
    let misfits: Vec<_> = keys.iter().filter(is_misfit).map(|(key, _)| key.clone()).collect();
    let mut fitting = keys.clone();
    fitting.retain(|key, _| !misfits.contains(key));
    let mut folded = with_known_keys(fitting.into(), &known);
    misfits.iter().for_each(|key| folded[key] = keys[key].clone());
    (folded, misfits)
}
