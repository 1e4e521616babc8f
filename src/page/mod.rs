//! Reports as one HTML file that needs nothing else. They share a style, a board and a way to step through it.

use std::io::{self, Write};

use serde::Serialize;

/// Writes a page of this markup, whose script finds `data` and the functions of `board.js` in scope.
///
/// The data goes in as JSON, and scripts show it only as text nodes, so no name becomes markup.
pub fn write_page(
    mut output: impl Write,
    markup: &str,
    script: &str,
    data: &impl Serialize,
) -> io::Result<()> {
    // `<` can only stand inside a JSON string, where it could end the element.
    let data = serde_json::to_string(data)?.replace('<', r"\u003c");
    let markup = markup.replace("<!-- board -->", include_str!("board.html"));
    write!(output, "{}{markup}", include_str!("head.html"))?;
    writeln!(output, r#"<script id="data" type="application/json">{data}</script>"#)?;
    writeln!(output, "<script type=\"module\">\n{}\n{script}</script>", include_str!("board.js"))?;
    output.flush()
}
