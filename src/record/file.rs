//! Opening a game file. Its content tells the format; its name plays no part.

use encoding_rs::{Encoding, UTF_8};

use super::formats::self_play::{self, SelfPlayFile};
use super::formats::{Games, TextFormat, pos, renlib, sgf};
use super::text::Decoder;
use super::{Charset, ReadOptions, Record, Warning};
use crate::game::Error;

/// The content of a game file, ready to be read one game at a time.
pub struct GameFile {
    content: Content,
    options: ReadOptions,
    /// About the whole file, and so about each of its games.
    warnings: Vec<Warning>,
}

/// SGF and RenLib stay bytes, since their moves must not depend on the charset of their comments.
enum Content {
    RenLib(Vec<u8>),
    Pos(Vec<u8>),
    SelfPlay(SelfPlayFile),
    Sgf(Vec<u8>),
    Text(TextFormat, String),
}

impl GameFile {
    /// Finds out the format. Most faults in the file show only when its games are read.
    pub fn new(bytes: Vec<u8>, options: ReadOptions) -> Result<Self, Error> {
        let is_wide = options.charset.is_some_and(|charset| !charset.0.is_ascii_compatible());
        let content = if bytes.starts_with(self_play::MAGIC) {
            Content::SelfPlay(
                SelfPlayFile::from_bytes(&bytes).map_err(|error| error.in_format(self_play::NAME))?,
            )
        } else if pos::is_pos(&bytes) {
            Content::Pos(bytes)
        } else if bytes.starts_with(renlib::MAGIC) || (!is_wide && renlib::lacks_only_header(&bytes)) {
            Content::RenLib(bytes)
        } else {
            return Self::of_text(bytes, options);
        };
        Ok(Self { content, options, warnings: Vec::new() })
    }

    fn of_text(mut bytes: Vec<u8>, mut options: ReadOptions) -> Result<Self, Error> {
        if let Some((charset, length)) = Encoding::for_bom(&bytes) {
            options.charset = Some(Charset(charset));
            bytes.drain(..length);
        }
        let mut warnings = Vec::new();
        if options.charset.is_some_and(|charset| !charset.0.is_ascii_compatible()) {
            let mut decoder = Decoder::new(options.charset.replace(Charset(UTF_8)));
            bytes = decoder.decode(&bytes).into_owned().into_bytes();
            warnings = decoder.warnings;
        }
        let padding = bytes.iter().rev().take_while(|&&byte| byte == 0).count();
        bytes.truncate(bytes.len() - padding);
        if let Some(offset) = bytes.iter().position(|&byte| byte == 0) {
            return Err(Error::NotText(offset));
        }
        let content = match TextFormat::of(&bytes, options.charset) {
            Some(format) => {
                let mut decoder = Decoder::new(options.charset);
                decoder.declare(&format.declared_charset(&bytes));
                let text = decoder.decode(&bytes).into_owned();
                warnings.extend(decoder.warnings);
                Content::Text(format, text)
            }
            None => Content::Sgf(bytes),
        };
        Ok(Self { content, options, warnings })
    }

    /// The games in the order of the file. A bad game is one error, and the rest follow. Damage that hides the
    /// games after it is the last item.
    pub fn games(&self) -> impl Iterator<Item = Result<Record, Error>> {
        let (format, games) = self.read();
        games.map(move |game| {
            let mut record = game.map_err(|error| match (&self.content, error.root_cause()) {
                // SGF that parses is SGF beyond doubt, so the fault is the game's and not the format's.
                (Content::Sgf(_), Error::OffBoard(..) | Error::Occupied(_)) => error,
                _ => error.in_format(format),
            })?;
            record.warnings.extend(self.warnings.iter().cloned());
            Ok(record)
        })
    }

    #[cfg(feature = "cli")]
    pub(super) fn text_in(&self, wanted: TextFormat) -> Option<&str> {
        match &self.content {
            Content::Text(format, text) if *format == wanted => Some(text),
            _ => None,
        }
    }

    /// The format's name, and its games.
    fn read(&self) -> (&'static str, Games<'_>) {
        match &self.content {
            Content::SelfPlay(file) => (self_play::NAME, self_play::read(file, self.options)),
            Content::RenLib(bytes) => ("a RenLib library", renlib::read(bytes, self.options)),
            Content::Pos(bytes) => ("RenLib's .pos", pos::read(bytes, self.options)),
            Content::Sgf(bytes) => ("SGF", sgf::read(bytes, self.options)),
            Content::Text(format, text) => (format.name(), format.read(text, self.options)),
        }
    }
}
