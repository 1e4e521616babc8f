//! The trainer's opponent: it judges a move, and defends.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::backend::Job;
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Error, Position};
use crate::grid::Point;
use crate::record::MoveList;
use crate::solve::{Proof, Verdict};

const DEFENCE_TIME: Duration = Duration::from_millis(300);

#[derive(Deserialize)]
pub struct Attempt {
    sheet: MoveList,
    cell: Point,
    /// A win that is known in the position. Its move needs no search.
    proof: Option<String>,
}

/// The `verdict` is `solved` for a five, `right` for a proven win, `wrong` if a defence leaves no win by threats, and
/// otherwise `unknown`. With it come the best `defence` and, if the move was right, the `proof` for the next one.
pub fn attempt(Attempt { sheet, cell, proof }: Attempt, most: Duration) -> Result<Job, Error> {
    let (position, known) = (sheet.position()?, proof.as_deref().map(Proof::from_json).transpose()?);
    Ok(Job::new(sheet.rule, move |engine, stop, _| judge(engine, &position, cell, known, most, stop)))
}

fn judge(
    engine: &mut Engine,
    position: &Position,
    cell: Point,
    known: Option<Proof>,
    time: Duration,
    stop: &Stop,
) -> Result<Value, Error> {
    let mut after = position.clone();
    after.play(cell)?;
    if after.outcome().is_some() {
        return Ok(
            json!({ "verdict": if position.wins(cell, position.to_move()) { "solved" } else { "wrong" } }),
        );
    }
    let known = known
        .map(|proof| proof.applied_to(position))
        .filter(|proof| proof.first_step().attack() == cell && proof.check().is_ok());
    let verdict = match known {
        Some(proof) => Verdict::Win(Box::new(proof)),
        None => engine.solve_move(position, cell, &Limits::default().with_time(time), stop)?,
    };
    // When every move loses, the search picks the one that holds out longest.
    let defence = engine
        .search(
            &after,
            &Limits::default().with_time(DEFENCE_TIME.min(time)).with_random(false),
            stop,
            |_| {},
        )?
        .best_move();
    Ok(match verdict {
        Verdict::Win(proof) => {
            json!({ "verdict": "right", "defence": defence, "proof": proof.after(defence).map(|rest| rest.to_json()) })
        }
        Verdict::None => json!({ "verdict": "wrong", "defence": defence }),
        Verdict::Unknown => json!({ "verdict": "unknown", "defence": defence }),
    })
}
