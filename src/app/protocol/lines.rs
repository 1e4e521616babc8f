//! Lines of input, split at their first word.

use std::io::BufRead;

use crate::app::bounded;
use crate::game::Error;

/// The longest line that is understood, in bytes.
const MAX_LINE: usize = 4096;

/// A line, split at its first word.
pub struct InputLine {
    /// The first word in upper case.
    pub keyword: String,
    /// Without its line end. Only a quoted text needs its spaces.
    pub untrimmed: String,
    too_long: bool,
}

impl InputLine {
    /// The whole line.
    pub fn text(&self) -> Result<&str, Error> {
        if self.too_long {
            return Err(Error::Invalid(format!("the line is longer than {MAX_LINE} bytes")));
        }
        Ok(self.untrimmed.trim())
    }

    /// What follows the keyword.
    pub fn argument(&self) -> Result<&str, Error> {
        Ok(split_word(self.text()?).1)
    }

    /// The word after the keyword, which even a line that is too long has.
    pub fn second_word(&self) -> &str {
        split_word(split_word(self.untrimmed.trim()).1).0
    }
}

/// The first word of a trimmed text, and the rest.
pub fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The lines up to the end of the input or the first failure to read it.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = InputLine> {
    bounded::lines(input, MAX_LINE).map_while(Result::ok).map(|line| {
        let untrimmed = String::from_utf8_lossy(&line.bytes)
            .trim_start_matches('\u{feff}')
            .trim_end_matches(['\r', '\n'])
            .to_owned();
        InputLine {
            keyword: split_word(untrimmed.trim()).0.to_ascii_uppercase(),
            untrimmed,
            too_long: line.is_cut,
        }
    })
}
