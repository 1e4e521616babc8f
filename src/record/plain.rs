//! Telling plain moves from the formats of game files. The programs give the two different meanings.

use super::GameFile;
use super::formats::title::Titled;
use super::formats::{TextFormat, json, link};
use super::text::lines;
use crate::game::parse_turns;

impl GameFile {
    /// Whether a text is in one of the formats of game files, and is not just moves or one JSON object.
    pub(crate) fn is_more_than_position(text: &str) -> bool {
        let has_lines = lines(text).nth(1).is_some();
        match TextFormat::of(text.as_bytes(), None) {
            Some(TextFormat::List) => parse_turns(text).is_err() && (has_lines || link::is_link(text.trim())),
            Some(TextFormat::Json) => json::is_collection(text, has_lines),
            Some(TextFormat::MatchResults) => has_lines,
            _ => true,
        }
    }

    /// The text with any title blanked out, if it is a list, and not one of links.
    pub(crate) fn plain_list(&self) -> Option<String> {
        let text = self.text_in(TextFormat::List)?;
        let titled = Titled::new(text);
        let (title, rest) = text.split_at(titled.start());
        (!link::is_link(titled.first_line())).then(|| title.replace(|c| c != '\r' && c != '\n', "") + rest)
    }
}
