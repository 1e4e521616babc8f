//! The requests about tables that need no seat: opening one, listing them, and a game to look at or to save.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use serde_json::{Value, json};

use super::refusal::{JsonBody, blocking};
use super::{Refusal, Server, clock};
use crate::backend::table::{Command, Guest, NewTable, Played, Table};
use crate::backend::{listing, view};

pub async fn open(
    State(server): State<Arc<Server>>,
    JsonBody(asked): JsonBody<NewTable>,
) -> Result<Json<Value>, Refusal> {
    let (header, NewTable { guest, sit, .. }) = (asked.header(clock::now())?, asked);
    // A task of its own goes on even if the caller hangs up, so no place stays reserved.
    let opened = tokio::spawn(async move {
        let (id, handle) = server.open_table(header).await?;
        for player in sit {
            handle.order(guest.clone(), Command::Sit(player)).await?;
        }
        Ok(Json(json!({ "id": id })))
    });
    opened.await.map_err(Refusal::unavailable)?
}

/// The listed tables, and the guest's own games.
pub async fn list(State(server): State<Arc<Server>>, JsonBody(guest): JsonBody<Guest>) -> Json<Value> {
    Json(listing::lobby(server.rows_for(&guest.key), &guest.key))
}

pub async fn game(
    State(server): State<Arc<Server>>,
    Path((id, number)): Path<(String, String)>,
    JsonBody(guest): JsonBody<Guest>,
) -> Result<Json<Value>, Refusal> {
    let table = blocking(move || server.look_at(&id)).await?;
    let (number, played) = numbered(&table, &number)?;
    Ok(Json(view::game(&table, number, played, &guest.key)))
}

pub async fn save(
    State(server): State<Arc<Server>>,
    Path((id, number, file)): Path<(String, String, String)>,
) -> Result<Vec<u8>, Refusal> {
    let table = blocking(move || server.look_at(&id)).await?;
    Ok(view::file(&table, numbered(&table, &number)?.1, &file)?)
}

fn numbered<'a>(table: &'a Table, number: &str) -> Result<(usize, &'a Played), Refusal> {
    table.numbered(number).ok_or_else(|| Refusal::not_found("this table has no such game"))
}
