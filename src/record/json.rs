//! Positions as JSON objects, one after another or in an array.

use serde::Deserialize;
use serde_json::{Deserializer, Value};

use super::{Games, ReadOptions, Record, games_from};
use crate::game::{Error, PositionJson};

pub fn read(text: &str, options: ReadOptions) -> Games<'_> {
    let values = Deserializer::from_str(text).into_iter().flat_map(|value| match value {
        Ok(Value::Array(items)) => items.into_iter().map(Ok).collect(),
        other => vec![other],
    });
    let mut values =
        values.map(|value| value.map_err(|error| Error::Malformed(format!("bad JSON: {error}"))));
    games_from(move || match values.next().transpose()? {
        Some(value) if !value.is_object() => Err(Error::syntax(&value.to_string(), "a JSON object")),
        object => Ok(object.map(|object| Record::from_json(&object, options))),
    })
}

impl Record {
    /// The game that a JSON object describes. The options fill in missing keys.
    pub fn from_json(object: &Value, options: ReadOptions) -> Result<Self, Error> {
        let json = PositionJson::deserialize(object).map_err(Error::malformed)?;
        let count = json.stones_set_up();
        let position =
            json.into_position(options.rule.unwrap_or_default(), options.size.unwrap_or_default())?;
        let keys = object.as_object().into_iter().flatten();
        let others = keys.filter(|(key, _)| *key != "id" && !PositionJson::KEYS.contains(&key.as_str()));
        Ok(Self {
            id: object.get("id").cloned(),
            other_keys: others.map(|(key, value)| (key.clone(), value.clone())).collect(),
            ..Self::leading_to(&position, count)
        })
    }
}
