//! The engine on one position or line: the board, live lines, proofs and the review.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::GameJson;
use crate::backend::{Job, view};
use crate::engine::Limits;
use crate::game::{Error, Position};
use crate::grid::Point;
use crate::platform::Instant;
use crate::record::{MoveList, OpeningNotes, Record};
use crate::review::{Judgement, Review};
use crate::solve::{Proof, Verdict};

const USUAL_LINES: usize = 4;
const MOST_LINES: usize = 10;
const REVIEW_TIME: Duration = Duration::from_millis(100);

/// The position at the end of a game's main line, with that line as a sheet, which the other requests take. `nodes`
/// has the index of each move's node.
pub fn board(game: GameJson) -> Result<Value, Error> {
    let record = Record::try_from(game)?;
    let ((sheet, nodes), path) = (record.main_line_with_nodes(), Vec::from_iter(record.tree.main_line()));
    let mut board = view::board(&sheet, &sheet.position()?);
    board["nodes"] = nodes.iter().map(|&node| path.iter().position(|&id| Some(id) == node)).collect();
    board["sheet"] = json!(sheet);
    Ok(board)
}

#[derive(Deserialize)]
pub struct Analysed {
    #[serde(flatten)]
    sheet: MoveList,
    lines: Option<usize>,
}

pub fn lines(asked: Analysed, most: Duration) -> Result<Job, Error> {
    let (position, count) = (asked.sheet.position()?, asked.lines.unwrap_or(USUAL_LINES).min(MOST_LINES));
    let limits = Limits::default().with_time(most).with_lines(count).with_distinct(true).for_analysis();
    Ok(Job::new(position.rule(), move |engine, stop, send| {
        let report = engine.search(&position, &limits, stop, |report| send(json!(report)))?;
        Ok(json!(report))
    }))
}

/// No win is claimed until its proof is checked. The page keeps the proof, and sends it back to have a defence answered.
pub fn solve(sheet: MoveList, most: Duration) -> Result<Job, Error> {
    let (position, limits) = (sheet.position()?, Limits::default().with_time(most));
    Ok(Job::new(sheet.rule, move |engine, stop, _| {
        Ok(match engine.solve_plainly(&position, &limits, stop)?.verdict {
            Verdict::Win(proof) => proof.check().map(|()| {
                let means = if proof.nodes().iter().any(|node| node.otherwise.is_some()) { "threats" } else { "fours" };
                json!({ "result": "win", "means": means, "line": whole_line(&proof), "proof": proof.to_json() })
            })?,
            Verdict::None => json!({ "result": "none" }),
            Verdict::Unknown => json!({ "result": "unknown" }),
        })
    }))
}

#[derive(Deserialize)]
pub struct Defence {
    proof: String,
    /// From the proof's position to the defence.
    moves: Vec<Point>,
}

/// The line that answers the last move, or null if the attacker's moves have left the proof.
pub fn refute(Defence { proof, moves }: Defence) -> Result<Value, Error> {
    let step = |proof: Proof, &[attack, defence]: &[Point; 2]| {
        proof.after(defence).filter(|_| proof.first_step().attack() == attack)
    };
    let rest = moves.as_chunks().0.iter().try_fold(Proof::from_json(&proof)?, step);
    Ok(json!(rest.filter(|rest| rest.check().is_ok()).map(|rest| whole_line(&rest))))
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

pub fn review(Reviewed { start, opening }: Reviewed, most: Duration) -> Job {
    let record = Record { opening, ..Record::from_moves(&start) };
    // A move takes up to two searches as a rule. The deadline below catches a game that needs more.
    let limits = Limits::default().with_time(REVIEW_TIME.min(most / (3 * start.moves.len() as u32 + 3)));
    Job::new(start.rule, move |engine, stop, send| {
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
    })
}
