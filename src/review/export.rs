//! A review as an annotated game.

use super::{Judgement, Review};
use crate::record::{Move, Record, Variation};

impl Review {
    /// The game with a comment on each move, and the best line as a variation of each bad one.
    pub fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        let append =
            |comment: &mut String, text: &str| *comment = format!("{comment}\n{text}").trim_start().into();
        append(&mut record.comment, &self.totals().join("\n"));
        for (turn, judgement) in record.moves.iter_mut().zip(&self.moves) {
            append(&mut turn.comment, &judgement.comment());
        }
        // Latest first, as each variation shares its start with the one before it.
        let bad = self.moves.iter().rev().filter(|turn| turn.mistake.is_some() || turn.missed_win);
        let line = |turn: &Judgement| Variation {
            ply: turn.number - 1,
            moves: turn.pv.iter().copied().map(Move::from).collect(),
        };
        record.variations = bad.map(line).collect();
        record
    }
}
