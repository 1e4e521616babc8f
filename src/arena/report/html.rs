//! One page that holds the tables and every game, and needs nothing else.

use std::io::{self, Write};

use serde::Serialize;

use super::Summary;
use super::table::Table;
use crate::arena::{Game, Results};

#[derive(Serialize)]
struct Page<'a> {
    headline: String,
    width: usize,
    height: usize,
    tables: Vec<Table>,
    games: Vec<&'a Game>,
}

/// The results go in as data, and the script shows them only as text nodes, so no name becomes markup.
pub fn write_html(results: &Results, mut output: impl Write) -> io::Result<()> {
    let (summary, size) = (Summary::new(results), results.setup().size);
    let page = Page {
        headline: summary.headline(),
        width: size.width(),
        height: size.height(),
        tables: summary.tables(),
        games: results.games().collect(),
    };
    // `<` can only stand inside a JSON string, where it could end the element.
    let data = serde_json::to_string(&page)?.replace('<', r"\u003c");
    output.write_all(include_bytes!("page.html"))?;
    writeln!(output, r#"<script id="data" type="application/json">{data}</script>"#)?;
    writeln!(output, "<script type=\"module\">\n{}</script>", include_str!("page.js"))
}
