//! Opening a game file. Its content tells the format; its name plays no part.

use encoding_rs::{Encoding, UTF_8};

use super::{Games, json, list, psq, renlib, rif, sgf, text};
use crate::game::{Error, Rule};
use crate::grid::Size;

/// What the user says about a file.
#[derive(Clone, Copy, Default)]
pub struct ReadOptions {
    /// The rule of every game, but for a JSON object that has its own.
    pub rule: Option<Rule>,
    /// The board, where the file states none.
    pub size: Option<Size>,
    /// The charset. It overrides a declaration, but not a byte-order mark.
    pub encoding: Option<&'static Encoding>,
    /// Whether to keep variations, of which a library may have millions.
    pub variations: bool,
}

/// The content of a game file, ready to be read one game at a time.
pub struct GameFile {
    content: Content,
    options: ReadOptions,
}

/// SGF and RenLib stay bytes, since their moves must not depend on the charset of their comments.
enum Content {
    RenLib(Vec<u8>),
    Sgf(Vec<u8>),
    Rif(String),
    Json(String),
    Psq(String),
    Rec(String),
    List(String),
}

impl GameFile {
    pub fn new(mut bytes: Vec<u8>, mut options: ReadOptions) -> Result<Self, Error> {
        if bytes.starts_with(renlib::MAGIC) {
            return Ok(Self { content: Content::RenLib(bytes), options });
        }
        if let Some((charset, length)) = Encoding::for_bom(&bytes) {
            options.encoding = Some(charset);
            bytes.drain(..length);
        }
        if options.encoding.is_some_and(|charset| !charset.is_ascii_compatible()) {
            bytes = text::decode(&bytes, options.encoding).into_owned().into_bytes();
            options.encoding = Some(UTF_8);
        }
        let padding = bytes.iter().rev().take_while(|&&byte| byte == 0).count();
        bytes.truncate(bytes.len() - padding);
        if let Some(offset) = bytes.iter().position(|&byte| byte == 0) {
            let hint = "this is no game file, or it is UTF-16 and needs --encoding utf-16le or utf-16be";
            return Err(Error::Invalid(format!("byte {offset} is NUL: {hint}")));
        }
        Ok(Self { content: Content::of_text(bytes, options.encoding), options })
    }

    pub fn games(&self) -> Games<'_> {
        match &self.content {
            Content::RenLib(bytes) => renlib::read(bytes, self.options),
            Content::Sgf(bytes) => sgf::read(bytes, self.options),
            Content::Rif(text) => rif::read(text, self.options),
            Content::Json(text) => json::read(text, self.options),
            Content::Psq(text) => psq::read(text, self.options),
            Content::Rec(text) => psq::read_rec(text, self.options),
            Content::List(text) => list::read(text, self.options),
        }
    }
}

impl Content {
    fn of_text(bytes: Vec<u8>, charset: Option<&'static Encoding>) -> Self {
        let decode = |charset| text::decode(&bytes, charset).into_owned();
        let head = text::decode(&bytes[..bytes.len().min(4096)], charset);
        match bytes.trim_ascii_start().first() {
            Some(b'<') => Self::Rif(decode(charset.or_else(|| rif::charset(&bytes)))),
            Some(b'{') => Self::Json(decode(charset)),
            Some(b'[') if !psq::is_rec(&head) => Self::Json(decode(charset)),
            Some(b'(') => Self::Sgf(bytes),
            _ if psq::is_psq(&head) => Self::Psq(decode(charset)),
            _ if psq::is_rec(&head) => Self::Rec(decode(charset)),
            _ if sgf::is_sgf(&bytes) => Self::Sgf(bytes),
            _ => Self::List(decode(charset)),
        }
    }
}
