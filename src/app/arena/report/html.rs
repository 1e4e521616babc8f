//! One page that holds the tables and every game, and needs nothing else.

use std::io::{self, Write};

use serde::Serialize;

use super::Summary;
use crate::app::arena::{MatchGame, Results};
use crate::app::page::{TextTable, write_page};

#[derive(Serialize)]
struct Page<'a> {
    headline: String,
    conditions: String,
    width: usize,
    height: usize,
    tables: Vec<TextTable>,
    games: Vec<&'a MatchGame>,
}

pub fn write_html(results: &Results, summary: &Summary, output: impl Write) -> io::Result<()> {
    let size = results.setup().size;
    let games = summary.event.map(|_| summary.headline() + ".");
    let page = Page {
        headline: summary.event.map_or_else(|| summary.headline(), String::from),
        conditions: games.into_iter().chain(summary.conditions()).collect::<Vec<_>>().join(" "),
        width: size.width(),
        height: size.height(),
        tables: summary.tables().into_iter().chain([summary.engine_table()]).collect(),
        games: results.games().collect(),
    };
    write_page(output, include_str!("page.html"), include_str!("page.js"), &page)
}
