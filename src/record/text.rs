//! Text in files: its charset, its lines and the places in it.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::{Encoding, UTF_8};

use super::Warning;
use crate::game::{Error, Place, excerpt};

/// How a file's text is encoded. It parses from any label that a browser knows, such as `gbk` or `shift_jis`, and
/// from a Windows code page, such as `cp936`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(pub(crate) &'static Encoding);

impl FromStr for Charset {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let named = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
        let bare = label.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let number = ["cp", "ms", "windows", "win", "ibm", ""]
            .iter()
            .find_map(|start| bare.strip_prefix(start)?.parse().ok());
        let encoding =
            named(label).or(named(&bare)).or(number.and_then(codepage::to_encoding_no_replacement));
        encoding.map(Self).ok_or_else(|| Error::syntax(label, "a charset such as gbk or utf-16le"))
    }
}

/// Turns a file's bytes into text, and notes what was doubtful.
#[derive(Clone, Default)]
pub struct Decoder {
    charset: Option<Charset>,
    pub warnings: Vec<Warning>,
}

impl Decoder {
    pub fn new(charset: Option<Charset>) -> Self {
        Self { charset, warnings: Vec::new() }
    }

    /// Takes the charset that the file names, unless one is known already.
    pub fn declare(&mut self, label: &[u8]) {
        let label = String::from_utf8_lossy(label.trim_ascii());
        if self.charset.is_none() && !label.is_empty() {
            let named = label.parse::<Charset>();
            self.warnings.extend(named.is_err().then(|| Warning::UnknownCharset(excerpt(&label))));
            // A file that names its charset in ASCII is not UTF-16, whatever it says.
            self.charset = Some(Charset(named.map_or(UTF_8, |charset| charset.0.output_encoding())));
        }
    }

    /// Bytes that the charset lacks become U+FFFD, so that a comment never stops a game from being read.
    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        let (text, is_garbled) =
            self.charset.map_or(UTF_8, |charset| charset.0).decode_without_bom_handling(bytes);
        if is_garbled && !self.warnings.contains(&Warning::Undecodable) {
            self.warnings.push(Warning::Undecodable);
        }
        text
    }
}

/// Files that were joined keep their byte-order marks, and DOS ends a file with Ctrl-Z.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}'
}

/// The trimmed lines that are not blank, with their numbers. They may end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let all = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(all.map(|line| line.trim_matches(is_blank))).filter(|(_, line)| !line.is_empty())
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
