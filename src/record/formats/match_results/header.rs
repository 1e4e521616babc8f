//! As much of a results file's header as a game's record needs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::game::{Error, Rule};
use crate::grid::Size;

pub const FORMAT: &str = "tengen-match";
/// Version 2 adds adjudication, and headers whose engines differ from those of the header before.
const NEWEST: u32 = 2;

#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct MatchHeader {
    pub setup: MatchSetup,
    #[serde(default)]
    pub info: MatchInfo,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct MatchSetup {
    pub rule: Rule,
    pub size: Size,
    #[serde(default)]
    pub swap2: bool,
    #[serde(default)]
    pub engines: Vec<EngineLimits>,
}

/// A limit of 0 is no limit.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct EngineLimits {
    name: String,
    time_ms: u32,
    game_ms: u32,
    increment_ms: u32,
    nodes: u64,
    depth: u32,
}

/// What describes a tournament without bearing on its results, and so never keeps it from resuming.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MatchInfo {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub event: String,
    /// The day on which it began, in UTC.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub date: String,
    /// Each engine's answer to ABOUT, by its name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub about: BTreeMap<String, String>,
}

impl MatchInfo {
    /// A later run may rename the event. The earliest date and each engine's first ABOUT stand.
    pub fn update(&mut self, later: &Self) {
        if !later.event.is_empty() {
            self.event.clone_from(&later.event);
        }
        if !later.date.is_empty() && (self.date.is_empty() || later.date < self.date) {
            self.date.clone_from(&later.date);
        }
        for (name, about) in &later.about {
            self.about.entry(name.clone()).or_insert_with(|| about.clone());
        }
    }
}

impl MatchSetup {
    pub fn opening_rule(&self) -> Option<&'static str> {
        self.swap2.then_some("Swap2")
    }

    /// An engine's limits, in words.
    pub fn time_control(&self, name: &str) -> String {
        let Some(engine) = self.engines.iter().find(|engine| engine.name == name) else {
            return String::new();
        };
        let seconds = |ms: u32| f64::from(ms) / 1000.0;
        let increment = if engine.increment_ms > 0 {
            format!("+{}", seconds(engine.increment_ms))
        } else {
            String::new()
        };
        let limits = [
            (engine.game_ms > 0).then(|| format!("{}{increment} s a game", seconds(engine.game_ms))),
            (engine.time_ms > 0).then(|| format!("{} s a move", seconds(engine.time_ms))),
            (engine.nodes > 0).then(|| format!("{} nodes a move", engine.nodes)),
            (engine.depth > 0).then(|| format!("depth {}", engine.depth)),
        ];
        limits.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

pub fn check_version(header: &Value) -> Result<(), Error> {
    let version = &header["version"];
    if (1..=NEWEST).any(|known| *version == known) {
        Ok(())
    } else {
        Err(Error::Version { found: version.to_string(), newest: NEWEST })
    }
}
