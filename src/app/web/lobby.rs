//! The requests about tables that need no seat: opening one, listing them, and a game to look at or to save.

use std::cmp::Reverse;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::{JsonBody, blocking};
use super::table::log::Header;
use super::table::{Command, Guest, Played, Table};
use super::{Refusal, Server, calendar, study, view};
use crate::opening::Player;
use crate::play::{Game, Setup};
use crate::record::Record;

#[derive(Deserialize)]
pub struct NewTable {
    guest: Guest,
    setup: Setup,
    listed: bool,
    /// The seats that the guest takes.
    sit: Vec<Player>,
}

pub async fn open(
    State(server): State<Arc<Server>>,
    JsonBody(asked): JsonBody<NewTable>,
) -> Result<Json<Value>, Refusal> {
    let NewTable { guest, setup, listed, sit } = asked;
    if Game::new(setup.clone())?.outcome().is_some() {
        return Err(Refusal::bad("that game is over: go on from an earlier move"));
    }
    // A task of its own goes on even if the caller hangs up, so no place stays reserved.
    let opened = tokio::spawn(async move {
        let (id, handle) =
            server.open_table(Header::new(setup, guest.clone(), listed, calendar::now())).await?;
        for player in sit {
            handle.order(guest.clone(), Command::Sit(player)).await?;
        }
        Ok(Json(json!({ "id": id })))
    });
    opened.await.map_err(Refusal::unavailable)?
}

/// The listed tables, and the guest's own games, newest first.
pub async fn list(State(server): State<Arc<Server>>, JsonBody(guest): JsonBody<Guest>) -> Json<Value> {
    let mut rows = server.rows_for(&guest.key);
    rows.sort_by_key(|(_, row)| Reverse((row.date, row.game.unwrap_or(usize::MAX))));
    let rows: Vec<_> = rows.iter().map(|(id, row)| row.to_json(id, &guest.key)).collect();
    Json(json!({ "rows": rows, "kept_days": calendar::KEPT_DAYS }))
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
    let played = numbered(&table, &number)?.1;
    let date = calendar::day(played.ending.as_ref().map_or(table.touched, |ending| ending.at));
    study::write(&Record { date, ..played.game.record(|player| table.player_of(played, player)) }, &file)
}

fn numbered<'a>(table: &'a Table, number: &str) -> Result<(usize, &'a Played), Refusal> {
    let found = (1..).zip(table.games()).find(|(own, _)| number.parse() == Ok(*own));
    found.ok_or_else(|| Refusal::not_found("this table has no such game"))
}
