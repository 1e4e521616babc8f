//! The analysis board: positions, game files, live lines, the solver and the review.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use futures_util::stream::unfold;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;

use super::engines::Lease;
use super::refusal::{JsonBody, Upload};
use super::{Refusal, Server, view};
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Error, Rule, parse_moves};
use crate::grid::Size;
use crate::play::Start;
use crate::record::{Format, GameFile, ReadOptions, Record};
use crate::review::{Judgement, Review};
use crate::solve::{Verdict, WinKind};

const LEVEL: u8 = 10;
const LINES: usize = 4;
const REVIEW_TIME: Duration = Duration::from_millis(100);

/// A game on the analysis board.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    #[serde(flatten)]
    start: Start,
    players: [String; 2],
    /// That of the game, then one for each move.
    comments: Vec<String>,
}

pub async fn board(JsonBody(start): JsonBody<Start>) -> Result<Json<Value>, Refusal> {
    Ok(Json(view::board(&start, &start.record().position()?)))
}

/// How to read a file. The rule and the size are those on the page, for text that states none.
#[derive(Deserialize)]
pub struct Reading {
    rule: Rule,
    size: Size,
    game: NonZeroUsize,
    encoding: Option<String>,
}

pub async fn open(
    reading: Result<Query<Reading>, QueryRejection>,
    Upload(bytes): Upload,
) -> Result<Json<Value>, Refusal> {
    let Query(reading) = reading.map_err(Refusal::bad)?;
    spawn_blocking(move || read(bytes.into(), &reading)).await.map_err(Refusal::unavailable)?.map(Json)
}

fn read(bytes: Vec<u8>, reading: &Reading) -> Result<Value, Refusal> {
    let is_bare = str::from_utf8(&bytes).is_ok_and(|text| parse_moves(text).is_ok());
    let charset = reading.encoding.as_ref().and_then(|label| label.parse().ok());
    let (rule, size) = (is_bare.then_some(reading.rule), is_bare.then_some(reading.size));
    let file = GameFile::new(bytes, ReadOptions { rule, size, charset, keeps_variations: false })?;
    let (number, count) = (reading.game.get(), file.games().count());
    let missing = || Refusal::bad(format_args!("there is no game {number}: the file holds {count}"));
    let record = file.games().nth(number - 1).ok_or_else(missing)??;
    let comments = [&record.comment].into_iter().chain(record.moves.iter().map(|turn| &turn.comment));
    let sheet = Sheet {
        start: Start::of(&record),
        players: record.players.clone(),
        comments: comments.cloned().collect(),
    };
    Ok(json!({ "sheet": sheet, "games": count }))
}

pub async fn save(Path(file): Path<String>, JsonBody(sheet): JsonBody<Sheet>) -> Result<Vec<u8>, Refusal> {
    let mut record = Record { players: sheet.players, ..sheet.start.record() };
    record.result = record.position()?.outcome();
    let places =
        [&mut record.comment].into_iter().chain(record.moves.iter_mut().map(|turn| &mut turn.comment));
    places.zip(sheet.comments).for_each(|(place, comment)| *place = comment);
    write(&record, &file)
}

/// A game in the format that a file of this name has.
pub fn write(record: &Record, file: &str) -> Result<Vec<u8>, Refusal> {
    let format =
        Format::of_path(file.as_ref()).ok_or_else(|| Refusal::bad("a name ends in .sgf, .psq or .txt"))?;
    Ok(record.to_bytes(format)?)
}

pub async fn lines(
    State(server): State<Arc<Server>>,
    JsonBody(start): JsonBody<Start>,
) -> Result<Body, Refusal> {
    let position = start.record().position()?;
    let limits = Limits::default()
        .with_time(server.config.max_time)
        .with_lines(LINES)
        .with_distinct(true)
        .for_analysis();
    Ok(stream(server.analysis_engines.lease(start.rule, LEVEL).await?, move |engine, stop, send| {
        let report = engine.search(&position, &limits, stop, |report| send(json!(report)))?;
        Ok(json!(report))
    }))
}

/// A win by fours is tried first, as the plainer one to show. No win is claimed until its proof is checked.
pub async fn solve(
    State(server): State<Arc<Server>>,
    JsonBody(start): JsonBody<Start>,
) -> Result<Json<Value>, Refusal> {
    let (position, time) = (start.record().position()?, server.config.max_time);
    let search = server.analysis_engines.lease(start.rule, LEVEL).await?.start(move |engine, stop| {
        let mut result = "unknown";
        for (kind, means, time) in
            [(WinKind::Vcf, "fours", time / 4), (WinKind::Vct, "threats", time * 3 / 4)]
        {
            let limits = Limits::default().with_time(time);
            result = match engine.solve_until(&position, kind, &limits, stop)?.verdict {
                Verdict::Win(proof) => {
                    return proof
                        .check()
                        .map(|_| json!({ "result": "win", "means": means, "line": proof.line() }));
                }
                Verdict::None => "none",
                Verdict::Unknown => "unknown",
            };
        }
        Ok(json!({ "result": result }))
    });
    search.result().await.map(Json)
}

pub async fn review(
    State(server): State<Arc<Server>>,
    JsonBody(start): JsonBody<Start>,
) -> Result<Body, Refusal> {
    let (record, most) = (start.record(), server.config.max_time);
    // A move takes up to two searches as a rule. The deadline below catches a game that needs more.
    let limits = Limits::default().with_time(REVIEW_TIME.min(most / (3 * record.moves.len() as u32 + 3)));
    Ok(stream(server.analysis_engines.lease(start.rule, LEVEL).await?, move |engine, stop, send| {
        let began = Instant::now();
        let review = Review::with_progress(engine, &record, &limits, stop, |done| {
            if began.elapsed() > most {
                stop.raise();
            }
            send(json!({ "done": done }));
        });
        let review = review.map_err(|error| match error {
            Error::Stopped => {
                Error::Invalid(format!("the review needs more than the limit of {} ms", most.as_millis()))
            }
            _ => error,
        })?;
        let comments: Vec<_> = review.moves.iter().map(Judgement::comment).collect();
        Ok(json!({ "black_rates": review.black_rates(), "moves": review.moves, "comments": comments }))
    }))
}

/// Sends a job's progress and then its result, as JSON lines. A page that stops reading stops the job.
fn stream(
    lease: Lease,
    job: impl FnOnce(&mut Engine, &Stop, &dyn Fn(Value)) -> Result<Value, Error> + Send + 'static,
) -> Body {
    let (sender, lines) = mpsc::unbounded_channel();
    let search = lease.start(move |engine, stop| {
        let send = |value: Value| drop(sender.send(format!("{value}\n")));
        send(job(engine, stop, &send).unwrap_or_else(|error| json!({ "error": error.to_string() })));
        Ok(())
    });
    Body::from_stream(unfold((lines, search), |(mut lines, search)| async {
        Some((Ok::<_, Infallible>(lines.recv().await?), (lines, search)))
    }))
}
