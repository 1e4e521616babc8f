//! The studies on disk. Each is a file of two JSON lines, a header and its games, which a save replaces whole.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, ErrorKind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::app::atomic_file;
use crate::app::web::refusal::{JsonBody, Refusal, STUDY_MIB, blocking};
use crate::app::web::{Config, Server};
use crate::backend::study::GameJson;
use crate::record::Record;

const FORMAT: &str = "tengen-study";
const VERSION: u32 = 1;
const MAX_STUDIES: usize = 2000;
const MAX_BYTES: u64 = 1 << 30;
const MAX_NAME: usize = 100;

pub struct Shelf {
    folder: PathBuf,
    /// Whether only this machine can reach the server. Then every study is its user's, whichever browser made it.
    is_private: bool,
    /// Held from the look at a study's revision to its replacement.
    writing: Mutex<()>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    name: String,
    /// The key of the browser that made it.
    owner: String,
    /// Goes up with each change, so that a page does not overwrite what it has not seen.
    revision: u64,
}

#[derive(Deserialize)]
pub struct Asker {
    key: String,
}

#[derive(Deserialize)]
pub struct Saving {
    key: String,
    name: String,
    /// The one that the page has; 0 for a new study.
    revision: u64,
    /// Set if only evaluations have changed, which are no loss to another page.
    is_minor: bool,
    games: Vec<Value>,
}

impl Shelf {
    pub fn new(config: &Config) -> Self {
        Self {
            folder: config.folder.clone(),
            is_private: config.address.ip().is_loopback() && config.hosts.is_empty(),
            writing: Mutex::default(),
        }
    }

    fn path(&self, id: &str) -> Result<PathBuf, Refusal> {
        let is_id = (8..=32).contains(&id.len())
            && id.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
        is_id.then(|| self.folder.join(format!("study-{id}.jsonl"))).ok_or_else(missing)
    }

    /// Each id with its file's size and time.
    fn files(&self) -> Vec<(String, fs::Metadata)> {
        let file = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.strip_prefix("study-")?.strip_suffix(".jsonl")?.to_owned();
            Some((id, entry.metadata().ok()?))
        };
        fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(file).collect()
    }

    /// The header, and the rest of the file. None if there is no such study.
    fn open(&self, id: &str) -> Result<Option<(Header, BufReader<File>)>, Refusal> {
        let mut file = match File::open(self.path(id)?) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => BufReader::new(file.map_err(Refusal::unavailable)?),
        };
        let mut line = String::new();
        file.read_line(&mut line).map_err(damaged)?;
        let header: Header = serde_json::from_str(&line).map_err(damaged)?;
        if header.format != FORMAT || header.version != VERSION {
            return Err(Refusal::bad(format_args!(
                "this study has version {}, and this server reads {VERSION}",
                header.version
            )));
        }
        Ok(Some((header, file)))
    }

    fn save(&self, id: &str, saving: Saving) -> Result<u64, Refusal> {
        for game in &saving.games {
            Record::try_from(GameJson::deserialize(game).map_err(Refusal::bad)?)?;
        }
        let (games, _writing) = (
            Value::from(saving.games).to_string(),
            self.writing.lock().unwrap_or_else(PoisonError::into_inner),
        );
        let old = self.open(id)?.map(|(header, _)| header);
        if old.as_ref().map_or(0, |old| old.revision) != saving.revision {
            return Err(Refusal::new(
                StatusCode::CONFLICT,
                "this study has been changed or deleted elsewhere",
            ));
        }
        let others: Vec<_> =
            self.files().into_iter().filter(|(other, _)| other != id).map(|(_, file)| file.len()).collect();
        if others.len() >= MAX_STUDIES || others.iter().sum::<u64>() + games.len() as u64 > MAX_BYTES {
            return Err(Refusal::unavailable("the server has no room for more studies: delete some"));
        }
        let header = Header {
            format: FORMAT.into(),
            version: VERSION,
            name: saving.name.chars().take(MAX_NAME).collect(),
            revision: saving.revision + u64::from(!saving.is_minor || old.is_none()),
            owner: old.map_or(saving.key, |old| old.owner),
        };
        let written = atomic_file::save(&self.path(id)?, format!("{}\n{games}\n", json!(header)).as_bytes());
        written.map(|()| header.revision).map_err(|error| {
            Refusal::unavailable(format_args!("the server cannot write to its disk: {}", error.root_cause()))
        })
    }
}

/// The latest first.
pub async fn list(
    State(server): State<Arc<Server>>,
    JsonBody(asker): JsonBody<Asker>,
) -> Result<Json<Value>, Refusal> {
    blocking(move || {
        let (shelf, mut files) = (&server.shelf, server.shelf.files());
        files.sort_by_key(|(_, file)| std::cmp::Reverse(file.modified().ok()));
        let listing = |(id, _): (String, _)| {
            let (header, _) = shelf.open(&id).ok()??;
            (shelf.is_private || header.owner == asker.key).then(|| json!({ "id": id, "name": header.name }))
        };
        Ok(Json(files.into_iter().filter_map(listing).collect()))
    })
    .await
}

/// Whoever has a study's address may read and change it.
pub async fn load(State(server): State<Arc<Server>>, Path(id): Path<String>) -> Result<Json<Value>, Refusal> {
    blocking(move || {
        let (header, rest) = server.shelf.open(&id)?.ok_or_else(missing)?;
        let games: Vec<Value> = serde_json::from_reader(rest).map_err(damaged)?;
        Ok(Json(json!({ "name": header.name, "revision": header.revision, "games": games })))
    })
    .await
}

pub async fn save(
    State(server): State<Arc<Server>>,
    Path(id): Path<String>,
    JsonBody(saving): JsonBody<Saving, STUDY_MIB>,
) -> Result<Json<Value>, Refusal> {
    blocking(move || server.shelf.save(&id, saving).map(|revision| Json(json!({ "revision": revision }))))
        .await
}

pub async fn delete(
    State(server): State<Arc<Server>>,
    Path(id): Path<String>,
    JsonBody(asker): JsonBody<Asker>,
) -> Result<Json<Value>, Refusal> {
    blocking(move || {
        let (shelf, _writing) =
            (&server.shelf, server.shelf.writing.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((header, _)) = shelf.open(&id)? {
            if !shelf.is_private && header.owner != asker.key {
                return Err(Refusal::new(
                    StatusCode::FORBIDDEN,
                    "only the browser that made a study can delete it",
                ));
            }
            fs::remove_file(shelf.path(&id)?).map_err(Refusal::unavailable)?;
        }
        Ok(Json(Value::Null))
    })
    .await
}

fn missing() -> Refusal {
    Refusal::not_found("there is no such study")
}

fn damaged(_: impl std::error::Error) -> Refusal {
    Refusal::bad("this study's file is damaged, and is left as it is")
}
