//! Opening a game file. Its content tells the format; its name plays no part.

use encoding_rs::{Encoding, UTF_8};

use super::self_play::SelfPlayFile;
use super::{Charset, Games, Record, json, list, match_results, psq, renlib, rif, self_play, sgf, text};
use crate::game::{Error, Rule};
use crate::grid::Size;

/// What the user knows about a file. The default takes everything from the file itself.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The rule of every game, except for a JSON object that has its own.
    pub rule: Option<Rule>,
    /// The board, where the file states none.
    pub size: Option<Size>,
    /// The charset. It overrides a declaration, but not a byte-order mark.
    pub charset: Option<Charset>,
    /// True by default. A library of openings may have millions of variations, which take time and memory.
    pub keeps_variations: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { rule: None, size: None, charset: None, keeps_variations: true }
    }
}

/// The content of a game file, ready to be read one game at a time.
pub struct GameFile {
    content: Content,
    options: ReadOptions,
}

/// SGF and RenLib stay bytes, since their moves must not depend on the charset of their comments.
enum Content {
    RenLib(Vec<u8>),
    SelfPlay(SelfPlayFile),
    MatchResults(String),
    Sgf(Vec<u8>),
    Rif(String),
    Json(String),
    Psq(String),
    Rec(String),
    List(String),
}

impl GameFile {
    /// Finds out the format. Most faults in the file show only when its games are read.
    pub fn new(mut bytes: Vec<u8>, mut options: ReadOptions) -> Result<Self, Error> {
        if bytes.starts_with(renlib::MAGIC) {
            return Ok(Self { content: Content::RenLib(bytes), options });
        } else if bytes.starts_with(self_play::MAGIC) {
            return Ok(Self { content: Content::SelfPlay(SelfPlayFile::from_bytes(&bytes)?), options });
        }
        if let Some((charset, length)) = Encoding::for_bom(&bytes) {
            options.charset = Some(Charset(charset));
            bytes.drain(..length);
        }
        if options.charset.is_some_and(|charset| !charset.0.is_ascii_compatible()) {
            bytes = text::decode(&bytes, options.charset).into_owned().into_bytes();
            options.charset = Some(Charset(UTF_8));
        }
        let padding = bytes.iter().rev().take_while(|&&byte| byte == 0).count();
        bytes.truncate(bytes.len() - padding);
        if let Some(offset) = bytes.iter().position(|&byte| byte == 0) {
            return Err(Error::NotText(offset));
        }
        Ok(Self { content: Content::of_text(bytes, options.charset), options })
    }

    /// The games in the order of the file. A bad game is one error, and the rest follow. Damage that hides the
    /// games after it is the last item.
    pub fn games(&self) -> impl Iterator<Item = Result<Record, Error>> {
        self.read()
    }

    fn read(&self) -> Games<'_> {
        match &self.content {
            Content::SelfPlay(file) => self_play::read(file, self.options),
            Content::MatchResults(text) => match_results::read(text, self.options),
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
    fn of_text(bytes: Vec<u8>, charset: Option<Charset>) -> Self {
        let decode = |charset| text::decode(&bytes, charset).into_owned();
        let head = text::decode(&bytes[..bytes.len().min(4096)], charset);
        match bytes.trim_ascii_start().first() {
            Some(b'<') => Self::Rif(decode(charset.or_else(|| rif::charset(&bytes)))),
            Some(b'{') if match_results::is_match_results(&bytes) => Self::MatchResults(decode(charset)),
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
