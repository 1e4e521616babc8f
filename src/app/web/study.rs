//! The routes of the analysis board and the puzzle trainer.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use futures_util::stream::unfold;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::refusal::{JsonBody, Refusal, STUDY_MIB, Upload, blocking};
use super::{Server, shelf};
use crate::backend::Job;
use crate::backend::study::analysis::{self, Analysed, Defence, Reviewed};
use crate::backend::study::files::{self, Reading};
use crate::backend::study::problems::Attempt;
use crate::backend::study::{self, GameJson};
use crate::book::{Book, Filter};
use crate::record::MoveList;

type Shared = State<Arc<Server>>;
type Answer = Result<Json<Value>, Refusal>;

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/app/board", post(board))
        .route("/app/lines", post(lines))
        .route("/app/solve", post(solve))
        .route("/app/refute", post(refute))
        .route("/app/review", post(review))
        .route("/app/explore", post(explore))
        .route("/app/open", post(open))
        .route("/app/save/{file}", post(save))
        .route("/app/problems", post(problems))
        .route("/app/attempt", post(attempt))
        .route("/app/studies", post(shelf::list))
        .route("/app/studies/{id}", post(shelf::load))
        .route("/app/studies/{id}/save", post(shelf::save))
        .route("/app/studies/{id}/delete", post(shelf::delete))
}

async fn board(JsonBody(game): JsonBody<GameJson, STUDY_MIB>) -> Answer {
    blocking(move || Ok(Json(analysis::board(game)?))).await
}

async fn lines(State(server): Shared, JsonBody(asked): JsonBody<Analysed>) -> Result<Body, Refusal> {
    stream(&server, analysis::lines(asked, server.config.max_time)?).await
}

async fn solve(State(server): Shared, JsonBody(sheet): JsonBody<MoveList>) -> Answer {
    run(&server, analysis::solve(sheet, server.config.max_time)?).await
}

async fn refute(JsonBody(defence): JsonBody<Defence, STUDY_MIB>) -> Answer {
    blocking(move || Ok(Json(analysis::refute(defence)?))).await
}

async fn review(State(server): Shared, JsonBody(asked): JsonBody<Reviewed>) -> Result<Body, Refusal> {
    stream(&server, analysis::review(asked, server.config.max_time)).await
}

async fn attempt(State(server): Shared, JsonBody(asked): JsonBody<Attempt, STUDY_MIB>) -> Answer {
    run(&server, study::problems::attempt(asked, server.config.max_time)?).await
}

async fn open(reading: Result<Query<Reading>, QueryRejection>, Upload(bytes): Upload<STUDY_MIB>) -> Answer {
    let Query(reading) = reading.map_err(Refusal::bad)?;
    blocking(move || Ok(Json(files::open(bytes.into(), &reading)?))).await
}

async fn problems(
    reading: Result<Query<Reading>, QueryRejection>,
    Upload(bytes): Upload<STUDY_MIB>,
) -> Answer {
    let Query(reading) = reading.map_err(Refusal::bad)?;
    blocking(move || Ok(Json(files::problems(bytes.into(), &reading)?))).await
}

/// What the format has no place for goes in a header, as the body is the file.
async fn save(
    Path(file): Path<String>,
    JsonBody(games): JsonBody<Vec<GameJson>, STUDY_MIB>,
) -> Result<impl IntoResponse, Refusal> {
    let (bytes, left_out) = blocking(move || Ok(files::save(games, &file)?)).await?;
    Ok(([("left-out", left_out)], bytes))
}

#[derive(Deserialize)]
struct Explored {
    #[serde(flatten)]
    sheet: MoveList,
    player: Option<String>,
}

/// Null if the server has no book. It is opened each time, so a book that is growing shows its latest.
async fn explore(
    State(server): State<Arc<Server>>,
    JsonBody(asked): JsonBody<Explored>,
) -> Result<Json<Value>, Refusal> {
    blocking(move || {
        let (position, player) =
            (asked.sheet.position()?, asked.player.filter(|name| !name.trim().is_empty()));
        let entry = server
            .config
            .book
            .as_ref()
            .map(|path| Book::open(path)?.entry(&position, &Filter { player, color: None }));
        Ok(Json(json!(
            entry
                .transpose()
                .map_err(|error| Refusal::unavailable(format_args!("the book cannot be read: {error}")))?
        )))
    })
    .await
}

async fn run(server: &Server, job: Job) -> Answer {
    let lease = server.analysis_engines.lease(job.rule, job.level).await?;
    lease.start(move |engine, stop| job.run(engine, stop, &drop)).result().await.map(Json)
}

/// Sends a job's progress and then its result, as JSON lines. A page that stops reading stops the job.
async fn stream(server: &Server, job: Job) -> Result<Body, Refusal> {
    let (sender, lines) = mpsc::unbounded_channel();
    let search = server.analysis_engines.lease(job.rule, job.level).await?.start(move |engine, stop| {
        let send = |value: Value| drop(sender.send(format!("{value}\n")));
        send(job.run(engine, stop, &send).unwrap_or_else(|error| json!({ "error": error.to_string() })));
        Ok(())
    });
    Ok(Body::from_stream(unfold((lines, search), |(mut lines, search)| async {
        Some((Ok::<_, Infallible>(lines.recv().await?), (lines, search)))
    })))
}
