//! One page that holds the tables and every game, and needs nothing else.

use std::io::{self, Write};

use serde::Serialize;

use super::Summary;
use crate::app::arena::{MatchGame, Results};
use crate::app::page::{TextTable, write_page};

#[derive(Serialize)]
struct Page<'a> {
    headline: String,
    width: usize,
    height: usize,
    tables: Vec<TextTable>,
    games: Vec<&'a MatchGame>,
}

pub fn write_html(results: &Results, output: impl Write) -> io::Result<()> {
    let (summary, size) = (Summary::new(results), results.setup().size);
    let page = Page {
        headline: summary.headline(),
        width: size.width(),
        height: size.height(),
        tables: summary.tables(),
        games: results.games().collect(),
    };
    write_page(output, include_str!("page.html"), include_str!("page.js"), &page)
}
