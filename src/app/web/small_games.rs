//! The flip puzzle and tic-tac-toe. The page keeps the game, and sends all of it with each input.

use std::sync::Arc;

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::{JsonBody, Upload, blocking};
use super::{Refusal, Server};
use crate::app::flip_attempt::Attempt;
use crate::game::{Error, Place, Rule};
use crate::grid::{Color, Point};
use crate::puzzle::flip;
use crate::puzzle::tictactoe::{TicTacToe, best_move};

/// Each hint of a record is solved again when it is read, so its length is bounded.
const MAX_FLIP_LINES: usize = 2000;

/// An input to add to the record in the body, or to a new game.
#[derive(Deserialize)]
pub struct FlipInput {
    input: Option<String>,
    #[serde(default)]
    ms: u64,
    #[serde(default)]
    is_new: bool,
}

pub async fn flip(
    asked: Result<Query<FlipInput>, QueryRejection>,
    Upload(record): Upload,
) -> Result<Json<Value>, Refusal> {
    let Query(FlipInput { input, ms, is_new }) = asked.map_err(Refusal::bad)?;
    if record.iter().filter(|&&byte| byte == b'\n').count() > MAX_FLIP_LINES {
        return Err(Refusal::bad(format_args!("a record in the browser has at most {MAX_FLIP_LINES} lines")));
    }
    let read = move || {
        if is_new {
            Ok(Attempt::new(flip::State::start()))
        } else {
            Attempt::from_bytes(&record).map_err(unreadable)
        }
    };
    let mut attempt = blocking(read).await?;
    if let Some(input) = input {
        attempt.enter(&input, ms)?;
    }
    let first =
        json!({ "ms": 0, "state": attempt.start().to_string(), "reply": "Pick a cell that shows +." });
    let turns = attempt.turns().iter().map(|turn| {
        json!({ "ms": turn.ms, "state": turn.state.to_string(), "reply": turn.reply, "hint": turn.hint })
    });
    let frames: Vec<_> = [first].into_iter().chain(turns).collect();
    Ok(Json(json!({
        "frames": frames,
        "ending": attempt.ending(),
        "record": String::from_utf8_lossy(&attempt.to_bytes()),
    })))
}

/// Of a damaged record a player needs only the line, and not what the parser expected there.
fn unreadable(error: Error) -> Refusal {
    match error {
        Error::InFile(_, cause) if cause.to_string().contains("not the header") => {
            Refusal::bad("that is not a record of the flip puzzle")
        }
        Error::InFile(Place::Line(line), cause) if cause.to_string().contains(" at column ") => {
            Refusal::bad(format_args!("the record is damaged in line {line}"))
        }
        _ => error.into(),
    }
}

#[derive(Deserialize)]
pub struct Noughts {
    size: usize,
    mode: String,
    moves: Vec<Point>,
    /// Whether to name the computer's move too.
    wants_move: bool,
}

pub async fn tictactoe(
    State(server): State<Arc<Server>>,
    JsonBody(asked): JsonBody<Noughts>,
) -> Result<Json<Value>, Refusal> {
    let mut game = TicTacToe::new(asked.size, asked.mode.parse()?)?;
    asked.moves.into_iter().try_for_each(|point| game.play(point))?;
    let mut reply = json!({
        "stones": Color::BOTH.map(|color| game.stones(color).iter().collect::<Vec<_>>()),
        "doomed": game.doomed(game.to_move()),
        "line": game.line(),
        "result": game.result(),
    });
    if asked.wants_move {
        // The lease is taken for its place among the tables' searches, which bounds the threads.
        let search = server
            .table_engines
            .lease(Rule::default(), 1)
            .await?
            .start(move |_, _| Ok(best_move(&game, &mut rand::rng())));
        reply["move"] = json!(search.result().await?);
    }
    Ok(Json(reply))
}
