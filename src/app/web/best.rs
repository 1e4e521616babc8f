//! `POST /api/best`: the best move in a position, for scripts.

use std::num::{NonZeroU16, NonZeroU32, NonZeroU64};
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::refusal::JsonBody;
use super::{Refusal, Server};
use crate::engine::{Limits, Report};
use crate::record::{ReadOptions, Record};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// The keys beside those of the position. They mean what the flags of `tengen best` do.
struct Settings {
    time_ms: Option<u64>,
    depth: Option<NonZeroU32>,
    nodes: Option<NonZeroU64>,
    lines: Option<NonZeroU16>,
    level: Option<u8>,
    seed: Option<u64>,
}

#[derive(Serialize)]
pub struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
    #[serde(flatten)]
    report: Report,
}

pub async fn best(
    State(server): State<Arc<Server>>,
    JsonBody(object): JsonBody<Value>,
) -> Result<Json<Reply>, Refusal> {
    if !object.is_object() {
        return Err(Refusal::bad("expected a JSON object that describes a position"));
    }
    let record = Record::from_json(&object, ReadOptions::default())?;
    let (position, settings) = (record.position()?, Settings::read(&object)?);
    let limits = settings.limits(server.config.max_time)?;
    let lease = server.analysis_engines.lease(position.rule(), settings.level.unwrap_or(10)).await?;
    let search = lease.start(move |engine, stop| {
        engine.set_seed(settings.seed);
        if settings.counts_work() {
            engine.set_threads(1)?;
        }
        if settings.counts_work() || settings.seed.is_some() {
            engine.clear();
            engine.set_hash_size(None);
        }
        engine.search(&position, &limits, stop, |_| {})
    });
    Ok(Json(Reply { id: record.id, report: search.result().await? }))
}

impl Settings {
    fn read(object: &Value) -> Result<Self, Refusal> {
        fn key<T: DeserializeOwned>(object: &Value, name: &str) -> Result<T, Refusal> {
            T::deserialize(&object[name]).map_err(|error| Refusal::bad(format_args!("{name}: {error}")))
        }
        Ok(Self {
            time_ms: key(object, "time_ms")?,
            depth: key(object, "depth")?,
            nodes: key(object, "nodes")?,
            lines: key(object, "lines")?,
            level: key(object, "level")?,
            seed: key(object, "seed")?,
        })
    }

    fn limits(&self, most: Duration) -> Result<Limits, Refusal> {
        let default = if self.counts_work() { most } else { DEFAULT_TIME.min(most) };
        let time = self.time_ms.map_or(default, Duration::from_millis);
        if time > most {
            return Err(Refusal::bad(format_args!(
                "time_ms is above this server's limit of {}",
                most.as_millis()
            )));
        }
        Ok(Limits {
            time: Some(time),
            depth: self.depth.map(NonZeroU32::get),
            nodes: self.nodes.map(NonZeroU64::get),
            lines: self.lines.map_or(1, |lines| lines.get().into()),
            // A time that the caller did not ask for only guards the server, and must not hurry the search.
            wants_score: self.time_ms.is_none() && self.counts_work(),
            ..Limits::default()
        })
    }

    fn counts_work(&self) -> bool {
        self.nodes.is_some() || self.depth.is_some()
    }
}
