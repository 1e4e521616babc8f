//! The tables of the server: opening, finding and listing them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use axum::Json;
use axum::extract::{Path, State};
use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::JsonBody;
use super::store::Log;
use super::table::log::Header;
use super::table::{Command, Guest, Table};
use super::table_task::{Handle, TableTask};
use super::{Refusal, Server, study, view};
use crate::app::stderr::tell;
use crate::opening::Player;
use crate::play::Setup;

/// The tables by id. An id is too long to guess, which keeps an unlisted table to those who have its link.
#[derive(Default)]
pub struct Lobby {
    /// `None` holds the place of a table that is being opened.
    tables: Mutex<BTreeMap<String, Option<Handle>>>,
}

impl Lobby {
    fn tables(&self) -> MutexGuard<'_, BTreeMap<String, Option<Handle>>> {
        self.tables.lock().expect("nothing panics with the lock")
    }

    pub fn find(&self, id: &str) -> Result<Handle, Refusal> {
        self.tables().get(id).cloned().flatten().ok_or_else(|| Refusal::not_found("there is no such table"))
    }

    fn reserve(&self, most: usize) -> Result<String, Refusal> {
        let (id, mut tables) = (format!("{:016x}", rand::random::<u64>()), self.tables());
        if tables.len() >= most {
            return Err(Refusal::unavailable(format_args!("the limit of {most} tables is reached")));
        }
        tables.insert(id.clone(), None);
        Ok(id)
    }
}

/// Brings back the stored tables. A damaged one is reported and left alone.
pub fn restore(server: &Arc<Server>) -> anyhow::Result<()> {
    for id in server.store.ids()? {
        match server.store.read(&id) {
            Ok((table, log)) => drop(start_task(server, id, table, log)),
            Err(error) => tell!("warning: a table is left out: {error:#}"),
        }
    }
    Ok(())
}

fn start_task(server: &Arc<Server>, id: String, table: Table, log: Log) -> Handle {
    let ((task, handle), server) = (TableTask::new(table, log), Arc::clone(server));
    server.lobby.tables().insert(id.clone(), Some(handle.clone()));
    tokio::spawn(async move {
        task.run(&server).await;
        server.lobby.tables().remove(&id);
    });
    handle
}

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
    // A task of its own goes on even if the caller hangs up, so no place stays reserved.
    let id = tokio::spawn(async move { open_table(&server, asked).await })
        .await
        .map_err(Refusal::unavailable)??;
    Ok(Json(json!({ "id": id })))
}

async fn open_table(server: &Arc<Server>, asked: NewTable) -> Result<String, Refusal> {
    let header = Header::new(asked.setup, asked.guest.clone(), asked.listed);
    let (table, id) = (header.table()?, server.lobby.reserve(server.config.max_tables)?);
    let mut log = server.store.log(&id);
    if let Err(error) = log.append(&header).await {
        server.lobby.tables().remove(&id);
        drop(log.remove());
        return Err(Refusal::unavailable(error));
    }
    let handle = start_task(server, id.clone(), table, log);
    for player in asked.sit {
        handle.order(asked.guest.clone(), Command::Sit(player)).await?;
    }
    Ok(id)
}

/// The listed tables, and the guest's own.
pub async fn list(State(server): State<Arc<Server>>, JsonBody(guest): JsonBody<Guest>) -> Json<Vec<Value>> {
    let tables = server.lobby.tables().clone();
    Json(tables.iter().filter_map(|(id, handle)| view::listing(id, handle.as_ref()?, &guest.key)).collect())
}

pub async fn save(
    State(server): State<Arc<Server>>,
    Path((id, file)): Path<(String, String)>,
) -> Result<Vec<u8>, Refusal> {
    study::write(&server.lobby.find(&id)?.snapshot().table.record(), &file)
}
