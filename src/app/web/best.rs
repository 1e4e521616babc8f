//! `POST /api/best`: the best move in a position, for scripts.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::refusal::JsonBody;
use super::{Refusal, Server};
use crate::app::limit_keys::{LimitKeys, number};
use crate::game::with_known_keys;
use crate::record::{ReadOptions, Record};
use crate::{Limits, Report};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// What the keys beside those of the position ask for. They mean what the flags of `tengen best` do.
struct Settings {
    limits: Limits,
    counts_work: bool,
    level: Option<u8>,
    seed: Option<u64>,
}

#[derive(Serialize)]
pub struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

pub async fn best(
    State(server): State<Arc<Server>>,
    JsonBody(object): JsonBody<Value>,
) -> Result<Json<Reply>, Refusal> {
    let object = with_known_keys(object, &Settings::KEYS);
    let mut game = object
        .as_object()
        .cloned()
        .ok_or_else(|| Refusal::bad("expected a JSON object that describes a position"))?;
    game.retain(|key, _| !Settings::KEYS.contains(&key.as_str()));
    let record = Record::from_json(&game.into(), ReadOptions::default())?;
    let position = record.position()?;
    let settings = Settings::read(&object, &record, server.config.max_time).map_err(Refusal::bad)?;
    let lease = server.analysis_engines.lease(position.rule(), settings.level.unwrap_or(10)).await?;
    let search = lease.start(move |engine, stop| {
        engine.set_seed(settings.seed);
        if settings.counts_work {
            engine.set_threads(1)?;
        }
        if settings.counts_work || settings.seed.is_some() {
            engine.clear();
            engine.set_hash_size(None);
        }
        engine.search(&position, &settings.limits, stop, |_| {})
    });
    let warnings = record.warnings.iter().map(ToString::to_string).collect();
    Ok(Json(Reply { id: record.id, report: search.result().await?, warnings }))
}

impl Settings {
    const KEYS: [&str; 8] = ["time_ms", "depth", "nodes", "lines", "distinct", "random", "level", "seed"];

    fn read(object: &Value, record: &Record, most: Duration) -> anyhow::Result<Self> {
        let switch = |name: &'static str| Option::<bool>::deserialize(&object[name]).context(name);
        let keys = LimitKeys::numbers(object)?.for_record(record, LimitKeys::ALL)?;
        let mut limits = keys
            .limits_or(DEFAULT_TIME.min(most))
            .with_distinct(switch("distinct")?.unwrap_or(false))
            .with_random(switch("random")?.unwrap_or(true));
        // A time that the caller did not ask for only guards the server, and must not hurry a forced move.
        limits.wants_score = limits.time.is_none();
        let time = *limits.time.get_or_insert(most);
        ensure!(time <= most, "time_ms is above this server's limit of {}", most.as_millis());
        Ok(Self {
            limits,
            counts_work: keys.counts_work(),
            level: number(object, "level", 0)?,
            seed: number(object, "seed", 0)?,
        })
    }
}
