//! Text in files: its charset, its lines and the places in it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use serde::de::DeserializeOwned;

use crate::game::Error;

/// Bytes that the charset lacks become U+FFFD, so that a comment never stops a game from being read.
pub fn decode<'a>(bytes: &'a [u8], charset: Option<&'static Encoding>) -> Cow<'a, str> {
    charset.unwrap_or(UTF_8).decode_without_bom_handling(bytes).0
}

/// The charset that a file names in ASCII. Such a file is not UTF-16, whatever it says.
pub fn declared(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label(label).map(Encoding::output_encoding)
}

/// The trimmed lines that are not blank, with their numbers. They may end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // Files that were joined keep their byte-order marks, and DOS ends a file with Ctrl-Z.
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}';
    let all = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(all.map(move |line| line.trim_matches(is_blank))).filter(|(_, line)| !line.is_empty())
}

/// Reads a file of settings, in UTF-8 or as a byte-order mark declares. An error is one line that names its place.
pub fn from_toml<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let text = UTF_8.decode(bytes).0;
    toml::from_str(&text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::Invalid(error.message().trim().replace('\n', "; ")).in_line(line)
    })
}

/// Turns offsets into lines and columns. It goes on from the last one, so many errors cost one pass.
#[derive(Clone, Default)]
pub struct Places {
    offset: usize,
    line: usize,
    column: usize,
}

impl Places {
    pub fn name(&mut self, bytes: &[u8], offset: usize) -> String {
        if offset < self.offset {
            *self = Self::default();
        }
        for &byte in bytes.iter().take(offset).skip(self.offset) {
            (self.line, self.column) =
                if byte == b'\n' { (self.line + 1, 0) } else { (self.line, self.column + 1) };
        }
        self.offset = offset;
        format!("line {}, column {}", self.line + 1, self.column + 1)
    }
}
