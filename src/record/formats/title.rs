//! The title that people write above their games.

use super::Games;
use crate::game::{excerpt, parse_turns};
use crate::record::{Warning, text};

const MAX_LINES: usize = 3;

/// A text whose first lines may be a title.
#[derive(Clone, Copy)]
pub struct Titled<'a> {
    pub text: &'a str,
    /// How many of the lines that are neither blank nor comments make the title.
    count: usize,
}

impl<'a> Titled<'a> {
    /// Up to three lines of prose are a title, if something else follows them.
    pub fn new(text: &'a str) -> Self {
        Self { text, count: content(text).take(MAX_LINES + 1).position(|line| !is_prose(line)).unwrap_or(0) }
    }

    pub fn has_title(self) -> bool {
        self.count > 0
    }

    /// The first line that belongs to a game.
    pub fn first_line(self) -> &'a str {
        content(self.text).nth(self.count).unwrap_or_default()
    }

    /// The offset of that line.
    pub fn start(self) -> usize {
        let first = content(self.text).nth(self.count);
        first.map_or(self.text.len(), |line| line.as_ptr().addr() - self.text.as_ptr().addr())
    }

    /// The numbered lines without the title. Comments stay, since they may hold settings.
    pub fn lines(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let mut left = self.count;
        text::lines(self.text).filter(move |line| {
            let is_title = left > 0 && !is_comment(line);
            left -= usize::from(is_title);
            !is_title
        })
    }

    /// Makes the title the event of each game that has none.
    pub fn name(self, games: Games<'a>) -> Games<'a> {
        let title = content(self.text)
            .take(self.count)
            .filter(|line| !is_underline(line))
            .collect::<Vec<_>>()
            .join(" ");
        let doubt = (cells_in(&title) > 0).then(|| Warning::TakenForTitle(excerpt(&title)));
        Box::new(games.map(move |game| {
            let mut record = game?;
            record.warnings.extend(doubt.clone());
            if record.event.is_empty() {
                record.event.clone_from(&title);
            } else {
                record.root_mut().add_property("GC", &title);
            }
            Ok(record)
        }))
    }
}

pub fn is_comment((_, line): &(usize, &str)) -> bool {
    line.starts_with('#')
}

fn content(text: &str) -> impl Iterator<Item = &str> {
    text::lines(text).filter(|line| !is_comment(line)).map(|(_, line)| line)
}

/// Whether a line cannot be a game, not even a damaged one, which must be an error and not a title.
fn is_prose(line: &str) -> bool {
    // A file of openings may name each one after a `#`, and a spreadsheet quotes its cells.
    let line = line.split(" #").next().unwrap_or(line).trim_matches('"');
    if is_underline(line) {
        return true;
    }
    let is_bracketed_word = line.split_once("] ").is_some_and(|(word, _)| !word.contains(['"', '{', ',']));
    let is_syntax = line.starts_with(['{', '-'])
        || (line.starts_with('[') && !is_bracketed_word)
        || line.contains("=[")
        || line.contains("#/")
        || line.contains("://");
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() >= 3) || !line.is_ascii();
    let is_date = line.len() >= 8 && line.chars().all(|c| c.is_ascii_digit() || "-./:".contains(c));
    let is_numbered = line.strip_prefix("1.").is_some_and(|rest| cells_in(rest) > 0);
    (has_word || is_date) && !(is_syntax || is_numbered || cells_in(line) >= 2 || parse_turns(line).is_ok())
}

fn is_underline(line: &str) -> bool {
    line.len() >= 3 && line.chars().all(|c| "-=_*~".contains(c))
}

/// How often a lone letter is followed by a number of one or two digits, or a digit by a comma and a digit.
fn cells_in(line: &str) -> usize {
    let padded = [b" ", line.as_bytes(), b"   "].concat();
    let is_cell = |window: &&[u8]| match window {
        [b'0'..=b'9', b',', b'0'..=b'9', ..] => true,
        [before, letter, b'0'..=b'9', rest @ ..] => {
            !before.is_ascii_alphabetic()
                && letter.is_ascii_alphabetic()
                && !rest.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    };
    padded.windows(5).filter(is_cell).count()
}
