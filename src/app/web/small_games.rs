//! The routes of the flip puzzle and tic-tac-toe.

use std::sync::Arc;

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use serde_json::Value;

use super::refusal::{JsonBody, Upload, blocking};
use super::{Refusal, Server};
use crate::backend::small_games::{self, FlipInput, Noughts};
use crate::game::Rule;

pub async fn flip(
    asked: Result<Query<FlipInput>, QueryRejection>,
    Upload(record): Upload,
) -> Result<Json<Value>, Refusal> {
    let Query(input) = asked.map_err(Refusal::bad)?;
    blocking(move || Ok(Json(small_games::flip(&record, input)?))).await
}

pub async fn tictactoe(
    State(server): State<Arc<Server>>,
    JsonBody(asked): JsonBody<Noughts>,
) -> Result<Json<Value>, Refusal> {
    if !asked.wants_move {
        return Ok(Json(small_games::tictactoe(asked)?));
    }
    // The lease is taken for its place among the tables' searches, which bounds the threads.
    let lease = server.table_engines.lease(Rule::default(), 1).await?;
    lease.start(move |_, _| small_games::tictactoe(asked)).result().await.map(Json)
}
