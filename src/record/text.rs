//! Text in files: its charset, its lines and the places in it.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::{Encoding, UTF_8};

use crate::game::{Error, Place};

/// How a file's text is encoded. It parses from any label that a browser knows, such as `gbk` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(pub(crate) &'static Encoding);

impl FromStr for Charset {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or_else(|| Error::syntax(label, "a charset such as gbk or utf-16le"))
    }
}

/// Bytes that the charset lacks become U+FFFD, so that a comment never stops a game from being read.
pub fn decode<'a>(bytes: &'a [u8], charset: Option<Charset>) -> Cow<'a, str> {
    charset.map_or(UTF_8, |charset| charset.0).decode_without_bom_handling(bytes).0
}

/// The charset that a file names in ASCII. Such a file is not UTF-16, whatever it says.
pub fn declared(label: &[u8]) -> Option<Charset> {
    Encoding::for_label(label).map(|encoding| Charset(encoding.output_encoding()))
}

/// The trimmed lines that are not blank, with their numbers. They may end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // Files that were joined keep their byte-order marks, and DOS ends a file with Ctrl-Z.
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}';
    let all = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(all.map(move |line| line.trim_matches(is_blank))).filter(|(_, line)| !line.is_empty())
}

/// Turns offsets into lines and columns. It goes on from the last one, so many errors cost one pass.
#[derive(Clone, Default)]
pub struct Places {
    offset: usize,
    line: usize,
    column: usize,
}

impl Places {
    pub fn find(&mut self, bytes: &[u8], offset: usize) -> Place {
        if offset < self.offset {
            *self = Self::default();
        }
        for &byte in bytes.iter().take(offset).skip(self.offset) {
            (self.line, self.column) =
                if byte == b'\n' { (self.line + 1, 0) } else { (self.line, self.column + 1) };
        }
        self.offset = offset;
        Place::LineAndColumn(self.line + 1, self.column + 1)
    }
}
