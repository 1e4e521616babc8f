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
use crate::game::{Error, Rule};
use crate::grid::Size;
use crate::record::{Format, GameFile, MoveList, Node, ReadOptions, Record};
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
    start: MoveList,
    players: [String; 2],
    /// That of the game, then one for each move.
    comments: Vec<String>,
}

pub async fn board(JsonBody(start): JsonBody<MoveList>) -> Result<Json<Value>, Refusal> {
    Ok(Json(view::board(&start, &start.position()?)))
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
    let charset = reading.encoding.as_ref().and_then(|label| label.parse().ok());
    let fallback = (reading.rule, reading.size);
    let file = GameFile::new(
        bytes,
        ReadOptions { charset, fallback, keeps_variations: false, ..Default::default() },
    )?;
    let (number, count) = (reading.game.get(), file.games().count());
    let missing = || Refusal::bad(format_args!("there is no game {number}: the file holds {count}"));
    let record = file.games().nth(number - 1).ok_or_else(missing)??;
    let (start, nodes) = record.main_line_with_nodes();
    let mut comments = vec![Node::default(); nodes.len() + 1];
    // A comment in a node without a move is shown with the move before it.
    let mut ply = 0;
    for id in record.tree.main_line() {
        ply = nodes.iter().position(|&node| node == Some(id)).map_or(ply, |index| index + 1);
        comments[ply].add_comment(record.tree[id].notes().comment.trim());
    }
    let comments = comments.iter().map(|node| node.notes().comment.clone()).collect();
    let warnings: Vec<_> = record.warnings.iter().map(ToString::to_string).collect();
    Ok(
        json!({ "sheet": Sheet { start, players: record.players, comments }, "games": count, "warnings": warnings }),
    )
}

pub async fn save(Path(file): Path<String>, JsonBody(sheet): JsonBody<Sheet>) -> Result<Vec<u8>, Refusal> {
    let result = sheet.start.position()?.outcome();
    let mut record = Record { players: sheet.players, result, ..Record::from_moves(&sheet.start) };
    for (id, comment) in record.tree.main_line().collect::<Vec<_>>().into_iter().zip(&sheet.comments) {
        record.tree[id].add_comment(comment);
    }
    write(&record, &file)
}

/// A game in the format that a file of this name has.
pub fn write(record: &Record, file: &str) -> Result<Vec<u8>, Refusal> {
    let format = Format::of_path(file.as_ref())
        .ok_or_else(|| Refusal::bad(format_args!("a name ends in {}", Format::EXTENSIONS)))?;
    Ok(record.to_bytes(format)?)
}

pub async fn lines(
    State(server): State<Arc<Server>>,
    JsonBody(start): JsonBody<MoveList>,
) -> Result<Body, Refusal> {
    let position = start.position()?;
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
    JsonBody(start): JsonBody<MoveList>,
) -> Result<Json<Value>, Refusal> {
    let (position, time) = (start.position()?, server.config.max_time);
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
    JsonBody(start): JsonBody<MoveList>,
) -> Result<Body, Refusal> {
    let (record, most) = (Record::from_moves(&start), server.config.max_time);
    // A move takes up to two searches as a rule. The deadline below catches a game that needs more.
    let limits = Limits::default().with_time(REVIEW_TIME.min(most / (3 * start.moves.len() as u32 + 3)));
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
