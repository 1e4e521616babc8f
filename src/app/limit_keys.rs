//! The limits of one search as the flags and the key `limits` of a JSON position give them.

use std::num::{NonZero, NonZeroU16, NonZeroU32, NonZeroU64};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::game::{parse_moves, with_known_keys};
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
        let own = Self::read(&with_known_keys(object.clone(), known), known, record).context("limits")?;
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
            time_ms: number(object, "time_ms", 0)?,
            depth: number(object, "depth", 1)?.and_then(NonZero::new),
            nodes: number(object, "nodes", 1)?.and_then(NonZero::new),
            lines: number(object, "lines", 1)?.and_then(NonZero::new),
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

/// A whole number from `least` (0 or 1) up, which some scripts write as a float. A missing key and `null` give `None`.
pub fn number<T: TryFrom<u64>>(object: &Value, name: &str, least: u64) -> Result<Option<T>> {
    let value = &object[name];
    let whole = |float: &f64| float.fract() == 0.0 && (0.0..u64::MAX as f64).contains(float);
    let number = value.as_u64().or(value.as_f64().filter(whole).map(|float| float as u64));
    match number.filter(|&number| number >= least).map(T::try_from) {
        Some(Ok(number)) => Ok(Some(number)),
        Some(Err(_)) => bail!("{name}: {value} is too large"),
        None if value.is_null() => Ok(None),
        None => bail!(
            "{name}: {}",
            Error::syntax(&value.to_string(), ["a whole number", "a whole number from 1"][least as usize])
        ),
    }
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
