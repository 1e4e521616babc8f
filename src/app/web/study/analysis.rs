//! The engine and the book on one position or line: the board, live lines, proofs, the review and the explorer.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use futures_util::stream::unfold;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::game_json::GameJson;
use crate::app::web::engines::Lease;
use crate::app::web::refusal::{JsonBody, Refusal, STUDY_MIB, blocking};
use crate::app::web::{Server, view};
use crate::book::{Book, Filter};
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Error, Position};
use crate::grid::Point;
use crate::record::{MoveList, OpeningNotes, Record};
use crate::review::{Judgement, Review};
use crate::solve::{Proof, Verdict};

pub const LEVEL: u8 = 10;
const USUAL_LINES: usize = 4;
const MOST_LINES: usize = 10;
const REVIEW_TIME: Duration = Duration::from_millis(100);

/// The position at the end of a game's main line, with that line as a sheet, which the other requests take. `nodes`
/// has the index of each move's node.
pub async fn board(JsonBody(game): JsonBody<GameJson, STUDY_MIB>) -> Result<Json<Value>, Refusal> {
    blocking(move || {
        let record = Record::try_from(game)?;
        let ((sheet, nodes), path) = (record.main_line_with_nodes(), Vec::from_iter(record.tree.main_line()));
        let mut board = view::board(&sheet, &sheet.position()?);
        board["nodes"] = nodes.iter().map(|&node| path.iter().position(|&id| Some(id) == node)).collect();
        board["sheet"] = json!(sheet);
        Ok(Json(board))
    })
    .await
}

#[derive(Deserialize)]
pub struct Analysed {
    #[serde(flatten)]
    sheet: MoveList,
    lines: Option<usize>,
}

pub async fn lines(
    State(server): State<Arc<Server>>,
    JsonBody(asked): JsonBody<Analysed>,
) -> Result<Body, Refusal> {
    let (position, count) = (asked.sheet.position()?, asked.lines.unwrap_or(USUAL_LINES).min(MOST_LINES));
    let limits = Limits::default()
        .with_time(server.config.max_time)
        .with_lines(count)
        .with_distinct(true)
        .for_analysis();
    Ok(stream(server.analysis_engines.lease(position.rule(), LEVEL).await?, move |engine, stop, send| {
        let report = engine.search(&position, &limits, stop, |report| send(json!(report)))?;
        Ok(json!(report))
    }))
}

/// No win is claimed until its proof is checked. The page keeps the proof, and sends it back to have a defence answered.
pub async fn solve(
    State(server): State<Arc<Server>>,
    JsonBody(sheet): JsonBody<MoveList>,
) -> Result<Json<Value>, Refusal> {
    let (position, limits) = (sheet.position()?, Limits::default().with_time(server.config.max_time));
    let search = server.analysis_engines.lease(sheet.rule, LEVEL).await?.start(move |engine, stop| {
        Ok(match engine.solve_plainly(&position, &limits, stop)?.verdict {
            Verdict::Win(proof) => proof.check().map(|()| {
                let means = if proof.nodes().iter().any(|node| node.otherwise.is_some()) { "threats" } else { "fours" };
                json!({ "result": "win", "means": means, "line": whole_line(&proof), "proof": proof.to_json() })
            })?,
            Verdict::None => json!({ "result": "none" }),
            Verdict::Unknown => json!({ "result": "unknown" }),
        })
    });
    search.result().await.map(Json)
}

#[derive(Deserialize)]
pub struct Defence {
    proof: String,
    /// From the proof's position to the defence.
    moves: Vec<Point>,
}

/// The line that answers the last move, or null if the attacker's moves have left the proof.
pub async fn refute(
    JsonBody(Defence { proof, moves }): JsonBody<Defence, STUDY_MIB>,
) -> Result<Json<Value>, Refusal> {
    blocking(move || {
        let step = |proof: Proof, &[attack, defence]: &[Point; 2]| {
            proof.after(defence).filter(|_| proof.first_step().attack() == attack)
        };
        let rest = moves.as_chunks().0.iter().try_fold(Proof::from_json(&proof)?, step);
        Ok(Json(json!(rest.filter(|rest| rest.check().is_ok()).map(|rest| whole_line(&rest)))))
    })
    .await
}

/// The proof's line, played out to the five.
fn whole_line(proof: &Proof) -> Vec<Point> {
    let (mut position, line) = (proof.position().clone(), proof.line());
    let (attacker, start) = (position.to_move(), position.moves().len());
    let five = |position: &Position| {
        position.size().points().find(|&cell| position.is_legal(cell) && position.wins(cell, attacker))
    };
    let _ = line.into_iter().try_for_each(|point| position.play(point));
    // The defender blocks one five, if it may, and the attacker makes another.
    let block = five(&position).or_else(|| position.legal_moves().next());
    if position.to_move() != attacker
        && let Some(block) = block
        && position.play(block).is_ok()
    {
        match five(&position) {
            Some(last) => _ = position.play(last),
            None => _ = position.undo(),
        }
    }
    position.moves()[start..].to_vec()
}

#[derive(Deserialize)]
pub struct Reviewed {
    #[serde(flatten)]
    start: MoveList,
    #[serde(default)]
    opening: OpeningNotes,
}

pub async fn review(
    State(server): State<Arc<Server>>,
    JsonBody(Reviewed { start, opening }): JsonBody<Reviewed>,
) -> Result<Body, Refusal> {
    let (record, most) = (Record { opening, ..Record::from_moves(&start) }, server.config.max_time);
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

#[derive(Deserialize)]
pub struct Explored {
    #[serde(flatten)]
    sheet: MoveList,
    player: Option<String>,
}

/// Null if the server has no book. It is opened each time, so a book that is growing shows its latest.
pub async fn explore(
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
