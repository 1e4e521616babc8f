//! Reports as one HTML file that needs nothing else. They share their board with the server's pages.

mod table;

use std::io::{self, Write};

use serde::Serialize;
pub use table::TextTable;

const DATA: &str = r#"<script id="data" type="application/json">"#;
const SCRIPTS: [&str; 4] =
    [include_str!("dom.js"), include_str!("board.js"), include_str!("graph.js"), include_str!("table.js")];

/// Writes a page of this markup, whose script may import from the scripts here and read the element `data`.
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
    writeln!(output, "{}<style>\n{}</style>", include_str!("head.html"), include_str!("board.css"))?;
    write!(output, "{}", with_steps(markup))?;
    writeln!(output, "{DATA}{data}</script>")?;
    // Joined into one module, the scripts have each other's names in scope.
    let code =
        SCRIPTS.into_iter().chain([script]).flat_map(str::lines).filter(|line| !line.starts_with("import "));
    writeln!(output, "<script type=\"module\">\n{}\n</script>", code.collect::<Vec<_>>().join("\n"))?;
    output.flush()
}

/// Whether a file that starts so is a page that this release or an earlier one wrote.
pub fn is_report(head: &str) -> bool {
    let has_title = |title| head.contains(&format!("<title>{title}</title>"));
    head.contains(DATA) && ["Match report", "Game review", "Training rounds"].into_iter().any(has_title)
}

/// Puts the buttons that `stepThrough` needs in place of `<!-- steps -->`.
pub fn with_steps(markup: &str) -> String {
    markup.replace("<!-- steps -->", include_str!("steps.html"))
}
