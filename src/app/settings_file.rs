//! Files of settings, in TOML.

use encoding_rs::UTF_8;
use serde::de::DeserializeOwned;

use crate::game::Error;

/// Reads a file of settings, in UTF-8 or as a byte-order mark declares. An error is one line that names its place.
pub fn from_toml<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let text = UTF_8.decode(bytes).0;
    toml::from_str(&text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::Invalid(error.message().trim().replace('\n', "; ")).in_line(line)
    })
}
