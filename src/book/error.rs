//! Why a book could not do what was asked.

use std::io;

use rusqlite::ErrorCode;

use crate::game::Error;

/// Of the schema.
pub const VERSION: i32 = 1;

/// A failure of a book. Whatever it is, the file holds all that earlier calls put in it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// A file of another kind, which is left alone.
    #[error("it is not a Tengen book")]
    NotABook,
    /// A book that a later release wrote, with its version.
    #[error("its version is {0}, and this program reads up to {newest}", newest = VERSION)]
    Version(i32),
    /// A book whose content makes no sense, and how.
    #[error("the book is damaged: {0}")]
    Damaged(String),
    /// A file that could not be opened, read or written, as when the disk is full.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A bad position, game or Yixin database.
    #[error(transparent)]
    Game(#[from] Error),
}

impl BookError {
    pub(super) fn damaged(how: impl ToString) -> Self {
        Self::Damaged(how.to_string())
    }
}

/// What the book's own code fails with. It keeps SQLite's errors out of the public type.
#[derive(Debug)]
pub struct Failure(BookError);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        Self(match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => BookError::NotABook,
            Some(ErrorCode::DatabaseBusy) => {
                io::Error::other("another program has been writing to it for a minute").into()
            }
            // The queries are fixed, so one that does not fit its tables or their values shows damage.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) | None => BookError::damaged(error),
            Some(_) => io::Error::other(error.to_string()).into(),
        })
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self(BookError::damaged(error))
    }
}

impl From<BookError> for Failure {
    fn from(error: BookError) -> Self {
        Self(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

/// Runs the book's own code for a public call.
pub fn public<T>(work: impl FnOnce() -> Result<T>) -> std::result::Result<T, BookError> {
    work().map_err(|failure| failure.0)
}
