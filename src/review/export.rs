//! A review as an annotated game, and as a page.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Judgement, Review};
use crate::page::write_page;
use crate::record::{Move, Record, Variation};

/// The game with a comment on each move, and the best line as a variation of each bad one.
pub fn annotated(review: &Review) -> Record {
    let mut record = review.record.clone();
    let append =
        |comment: &mut String, text: &str| *comment = format!("{comment}\n{text}").trim_start().into();
    append(&mut record.comment, &review.totals().join("\n"));
    for (turn, judgement) in record.moves.iter_mut().zip(&review.moves) {
        append(&mut turn.comment, &judgement.comment());
    }
    // Latest first, as each variation shares its start with the one before it.
    let bad = review.moves.iter().rev().filter(|turn| turn.mistake.is_some() || turn.missed_win);
    let line = |turn: &Judgement| Variation {
        ply: turn.number - 1,
        moves: turn.pv.iter().copied().map(Move::from).collect(),
    };
    record.variations = bad.map(line).collect();
    record
}

/// One page with the board, the graph and the table of each game.
pub fn write_html(reviews: &[Review], output: impl Write) -> io::Result<()> {
    let game = |review: &Review| {
        json!({
            "headline": review.headline(),
            "width": review.record.size.width(),
            "height": review.record.size.height(),
            "set_up": review.record.set_up,
            "moves": review.moves,
            "black_rates": review.black_rates(),
            "comments": review.moves.iter().map(Judgement::comment).collect::<Vec<_>>(),
            "rows": review.rows(),
            "totals": review.totals(),
        })
    };
    let games: Vec<Value> = reviews.iter().map(game).collect();
    write_page(output, include_str!("page.html"), include_str!("page.js"), &games)
}
