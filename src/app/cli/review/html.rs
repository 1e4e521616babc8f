//! Reviews as a page.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::app::page::write_page;
use crate::review::{Judgement, Review};

/// One page with the board, the graph and the table of each game.
pub fn write_html(reviews: &[Review], output: impl Write) -> io::Result<()> {
    let game = |review: &Review| {
        json!({
            "headline": review.headline(),
            "width": review.record.size.width(),
            "height": review.record.size.height(),
            "set_up": review.record.main_line().stones,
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
