//! The flip puzzle and tic-tac-toe. The page keeps the game, and sends all of it with each input.

use serde::Deserialize;
use serde_json::{Value, json};

use super::flip_attempt::Attempt;
use super::refuse;
use crate::game::{Error, Place};
use crate::grid::{Color, Point};
use crate::platform::new_rng;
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

pub fn flip(record: &[u8], FlipInput { input, ms, is_new }: FlipInput) -> Result<Value, Error> {
    if record.iter().filter(|&&byte| byte == b'\n').count() > MAX_FLIP_LINES {
        return refuse(format!("a record in the browser has at most {MAX_FLIP_LINES} lines"));
    }
    let mut attempt = if is_new { Attempt::new(flip::State::start()) } else { read(record)? };
    if let Some(input) = input {
        attempt.enter(&input, ms)?;
    }
    let first =
        json!({ "ms": 0, "state": attempt.start().to_string(), "reply": "Pick a cell that shows +." });
    let turns = attempt.turns().iter().map(|turn| {
        json!({ "ms": turn.ms, "state": turn.state.to_string(), "reply": turn.reply, "hint": turn.hint })
    });
    let frames: Vec<_> = [first].into_iter().chain(turns).collect();
    Ok(json!({
        "frames": frames,
        "ending": attempt.ending(),
        "record": String::from_utf8_lossy(&attempt.to_bytes()),
    }))
}

/// Of a damaged record a player needs only the line, and not what the parser expected there.
fn read(record: &[u8]) -> Result<Attempt, Error> {
    match Attempt::from_bytes(record) {
        Err(Error::Malformed(_)) => refuse("that is not a record of the flip puzzle"),
        Err(Error::InFile(Place::Line(line), cause)) if matches!(*cause, Error::Malformed(_)) => {
            refuse(format!("the record is damaged in line {line}"))
        }
        read => read,
    }
}

#[derive(Deserialize)]
pub struct Noughts {
    size: usize,
    mode: String,
    moves: Vec<Point>,
    /// Whether to name the computer's move too.
    pub wants_move: bool,
}

pub fn tictactoe(asked: Noughts) -> Result<Value, Error> {
    let mut game = TicTacToe::new(asked.size, asked.mode.parse()?)?;
    asked.moves.into_iter().try_for_each(|point| game.play(point))?;
    let mut reply = json!({
        "stones": Color::BOTH.map(|color| game.stones(color).iter().collect::<Vec<_>>()),
        "doomed": game.doomed(game.to_move()),
        "line": game.line(),
        "result": game.result(),
    });
    if asked.wants_move {
        reply["move"] = json!(best_move(&game, &mut new_rng(None)));
    }
    Ok(reply)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_learns_why_a_flip_record_is_refused() {
        let record = include_str!("../../tests/fixtures/flip-v1.jsonl");
        let refusal = |text: &str| read(text.as_bytes()).unwrap_err().to_string();
        assert!(read(format!("\u{feff}\r\n{record}").as_bytes()).is_ok());
        for other in ["", "h8 i9", &record.replace("tengen-flip", "tengen-table")] {
            assert_eq!(refusal(other), "that is not a record of the flip puzzle");
        }
        assert_eq!(refusal(&record.replacen("\"ms\":", "", 1)), "the record is damaged in line 2");
        let later = record.replace("\"version\":1", "\"version\":2");
        assert_eq!(refusal(&later), "line 1: its version is 2, and this program reads 1");
    }
}
