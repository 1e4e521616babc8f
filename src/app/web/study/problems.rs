//! The trainer's opponent: it judges a move, and defends.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::analysis::LEVEL;
use crate::app::web::Server;
use crate::app::web::refusal::{JsonBody, Refusal, STUDY_MIB};
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Error, Position};
use crate::grid::Point;
use crate::record::MoveList;
use crate::solve::{Proof, Verdict};

const DEFENCE_TIME: Duration = Duration::from_millis(300);

#[derive(Deserialize)]
pub struct Attempt {
    sheet: MoveList,
    cell: Point,
    /// A win that is known in the position. Its move needs no search.
    proof: Option<String>,
}

/// The `verdict` is `solved` for a five, `right` for a proven win, `wrong` if a defence leaves no win by threats, and
/// otherwise `unknown`. With it come the best `defence` and, if the move was right, the `proof` for the next one.
pub async fn attempt(
    State(server): State<Arc<Server>>,
    JsonBody(attempt): JsonBody<Attempt, STUDY_MIB>,
) -> Result<Json<Value>, Refusal> {
    let (position, time) = (attempt.sheet.position()?, server.config.max_time);
    let known = attempt.proof.as_deref().map(Proof::from_json).transpose()?;
    let lease = server.analysis_engines.lease(position.rule(), LEVEL).await?;
    lease
        .start(move |engine, stop| judge(engine, &position, attempt.cell, known, time, stop))
        .result()
        .await
        .map(Json)
}

fn judge(
    engine: &mut Engine,
    position: &Position,
    cell: Point,
    known: Option<Proof>,
    time: Duration,
    stop: &Stop,
) -> Result<Value, Error> {
    let mut after = position.clone();
    after.play(cell)?;
    if after.outcome().is_some() {
        return Ok(
            json!({ "verdict": if position.wins(cell, position.to_move()) { "solved" } else { "wrong" } }),
        );
    }
    let known = known
        .map(|proof| proof.applied_to(position))
        .filter(|proof| proof.first_step().attack() == cell && proof.check().is_ok());
    let verdict = match known {
        Some(proof) => Verdict::Win(Box::new(proof)),
        None => engine.solve_move(position, cell, &Limits::default().with_time(time), stop)?,
    };
    // When every move loses, the search picks the one that holds out longest.
    let defence = engine
        .search(
            &after,
            &Limits::default().with_time(DEFENCE_TIME.min(time)).with_random(false),
            stop,
            |_| {},
        )?
        .best_move();
    Ok(match verdict {
        Verdict::Win(proof) => {
            json!({ "verdict": "right", "defence": defence, "proof": proof.after(defence).map(|rest| rest.to_json()) })
        }
        Verdict::None => json!({ "verdict": "wrong", "defence": defence }),
        Verdict::Unknown => json!({ "verdict": "unknown", "defence": defence }),
    })
}
