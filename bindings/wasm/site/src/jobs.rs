//! The requests that need an engine. A worker reads one, loads the network of its rule, and runs it.

use std::time::Duration;

use js_sys::Function;
use serde_json::json;
use tengen::Stop;
use tengen::internal::backend::study::{analysis, problems};
use tengen::internal::backend::table::{Duty, Hint};
use tengen::internal::backend::{self, request};
use wasm_bindgen::prelude::*;

use crate::tables::read;

/// These two are the defaults of `tengen serve`.
const MOST_TIME: Duration = Duration::from_secs(10);
const MOVE_TIME: Duration = Duration::from_secs(1);
/// Small enough for a phone that runs several workers.
const HASH_BYTES: usize = 32 << 20;

#[wasm_bindgen(raw_module = "./stop.js")]
extern "C" {
    #[wasm_bindgen(js_name = isStopped)]
    fn is_stopped() -> bool;
}

#[wasm_bindgen]
pub struct Engine(tengen::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(weights: &[u8]) -> Result<Self, JsError> {
        let mut engine = tengen::Engine::with_weights(weights)?;
        engine.set_hash_size(Some(HASH_BYTES));
        Ok(Self(engine))
    }
}

#[wasm_bindgen]
pub struct Job(backend::Job);

#[wasm_bindgen]
impl Job {
    /// The body of `duty` and `hint` is a table's log. The others are the server's routes.
    #[wasm_bindgen(constructor)]
    pub fn new(route: &str, body: &[u8]) -> Result<Self, JsError> {
        Ok(Self(match route {
            "lines" => analysis::lines(request(body)?, MOST_TIME)?,
            "solve" => analysis::solve(request(body)?, MOST_TIME)?,
            "review" => analysis::review(request(body)?, MOST_TIME),
            "attempt" => problems::attempt(request(body)?, MOST_TIME)?,
            "duty" => duty(body)?,
            "hint" => hint(body)?,
            _ => return Err(JsError::new("there is no such page")),
        }))
    }

    pub fn rule(&self) -> String {
        self.0.rule.to_string()
    }

    pub fn level(&self) -> u8 {
        self.0.level
    }

    /// Its reports of progress and its result are JSON.
    pub fn run(self, engine: &mut Engine, progress: &Function) -> Result<String, JsError> {
        let send = |value: serde_json::Value| drop(progress.call1(&JsValue::NULL, &value.to_string().into()));
        Ok(self.0.run(&mut engine.0, &Stop::when(is_stopped), &send)?.to_string())
    }
}

/// Its result is what `Sitting::entry` takes.
fn duty(log: &[u8]) -> Result<backend::Job, JsError> {
    let table = read(log)?;
    let (duty, game) =
        (Duty::at(&table).ok_or(JsError::new("the engine has nothing to do"))?, table.game().clone());
    let level = duty.level(&game);
    let mut job = backend::Job::new(game.position().rule(), move |engine, stop, _| {
        Ok(json!(duty.discharge(&game, engine, MOVE_TIME, stop)?))
    });
    job.level = level;
    Ok(job)
}

fn hint(log: &[u8]) -> Result<backend::Job, JsError> {
    let game = read(log)?.game().clone();
    Ok(backend::Job::new(game.position().rule(), move |engine, stop, _| {
        Ok(json!(Hint::find(&game, engine, MOVE_TIME, stop)?))
    }))
}
