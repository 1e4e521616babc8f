//! The limits of one search as the flags and the key `limits` of a JSON position give them.

use std::num::{NonZeroU16, NonZeroU32, NonZeroU64};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::game::parse_moves;
use crate::record::Record;
use crate::{Error, Limits, Point};

/// When a search ends, and what it considers. Any of it may be left open.
#[derive(Clone, Default)]
pub struct LimitKeys {
    pub time_ms: Option<u64>,
    pub depth: Option<NonZeroU32>,
    pub nodes: Option<NonZeroU64>,
    pub lines: Option<NonZeroU16>,
    pub allow: Option<Vec<Point>>,
    pub avoid: Vec<Point>,
}

impl LimitKeys {
    /// Every key of `limits`.
    pub const ALL: &[&str] = &["time_ms", "depth", "nodes", "lines", "allow", "avoid"];

    /// These limits, overridden by the position's own, which may have only the `known` keys.
    ///
    /// Any of time, depth and nodes replaces all three, or a short default would cut a long search off.
    pub fn for_record(&self, record: &Record, known: &[&str]) -> Result<Self> {
        let Some(object) = record.other_keys.get("limits").filter(|value| !value.is_null()) else {
            return Ok(self.clone());
        };
        let own = Self::read(object, known, record).context("limits")?;
        let ends = if own.time_ms.is_some() || own.counts_work() { &own } else { self };
        Ok(Self {
            time_ms: ends.time_ms,
            depth: ends.depth,
            nodes: ends.nodes,
            lines: own.lines.or(self.lines),
            ..own
        })
    }

    fn read(object: &Value, known: &[&str], record: &Record) -> Result<Self> {
        for name in object.as_object().context("expected a JSON object")?.keys() {
            ensure!(known.contains(&name.as_str()), "{name:?} is not one of {}", known.join(", "));
        }
        let moves = |name: &'static str| cells(&object[name], record).context(name);
        Ok(Self {
            allow: moves("allow")?,
            avoid: moves("avoid")?.unwrap_or_default(),
            ..Self::numbers(object)?
        })
    }

    /// The four numbers, from an object that may have any other keys.
    pub fn numbers(object: &Value) -> Result<Self> {
        Ok(Self {
            time_ms: key(object, "time_ms")?,
            depth: key(object, "depth")?,
            nodes: key(object, "nodes")?,
            lines: key(object, "lines")?,
            ..Self::default()
        })
    }

    /// Whether the user expects the same answer each time, which takes one thread and a cleared engine.
    pub fn counts_work(&self) -> bool {
        self.nodes.is_some() || self.depth.is_some()
    }

    /// The limits, with this time if nothing else would end the search.
    pub fn limits_or(&self, default: Duration) -> Limits {
        Limits {
            time: self.time_ms.map(Duration::from_millis).or((!self.counts_work()).then_some(default)),
            depth: self.depth.map(NonZeroU32::get),
            nodes: self.nodes.map(NonZeroU64::get),
            lines: self.lines.map_or(1, |lines| lines.get().into()),
            allowed: self.allow.clone(),
            barred: self.avoid.clone(),
            ..Limits::default()
        }
    }
}

/// One key of an object. A missing one reads as `null`, and an error names it.
pub fn key<T: DeserializeOwned>(object: &Value, name: &'static str) -> Result<T> {
    T::deserialize(&object[name]).context(name)
}

/// Cells of the game's board, as one string or as an array.
fn cells(value: &Value, record: &Record) -> Result<Option<Vec<Point>>> {
    let points = match value {
        Value::String(text) => Some(parse_moves(text)?),
        other => Option::<Vec<Point>>::deserialize(other)?,
    };
    match points.iter().flatten().find(|&&point| !record.size.contains(point)) {
        Some(&point) => Err(Error::OffBoard(point, record.size).into()),
        None => Ok(points),
    }
}
