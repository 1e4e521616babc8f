//! The answers to all that the pages ask, with no network, disk or thread. The server and the static site each put
//! them behind a transport of their own. The terminal shares a few of the words.

#![allow(missing_docs, reason = "it is reached only through `internal`")]

pub mod calendar;
pub mod describe;
pub mod flip_attempt;
mod job;
pub mod jsonl;
pub mod listing;
pub mod small_games;
pub mod study;
pub mod table;
pub mod view;

use encoding_rs::UTF_8;
pub use job::Job;
use serde::de::DeserializeOwned;

use crate::game::Error;

/// Reads the JSON of a request. A value that is refused, such as a board of 4, is something that a person typed: where
/// it stood in the JSON is no help to them.
pub fn request<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    serde_json::from_str(&UTF_8.decode(bytes).0).map_err(|error| {
        let (text, place) =
            (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
        Error::Invalid(if error.is_data() {
            text.trim_end_matches(&place).into()
        } else {
            format!("bad JSON: {text}")
        })
    })
}

fn refuse<T>(cause: impl Into<String>) -> Result<T, Error> {
    Err(Error::Invalid(cause.into()))
}
