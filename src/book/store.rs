//! The file: opening it, and changing it in transactions.

use std::io;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use super::error::{BookError, Result, VERSION, public};

/// "TGBK", in the header of the file.
const APPLICATION_ID: i32 = 0x5447_424b;
/// How long a writer waits for another.
const PATIENCE: Duration = Duration::from_secs(60);
const WRITER_CACHE_KIB: i32 = 256 << 10;

/// An open book. Any number of readers work beside a writer, and writers take turns.
///
/// A call that changes it has put the change on the disk when it returns.
#[derive(Debug)]
pub struct Book {
    pub(super) db: Connection,
    is_writer: bool,
}

impl Book {
    /// Opens a book to read.
    pub fn open(path: impl AsRef<Path>) -> std::result::Result<Self, BookError> {
        public(|| {
            // SQLite would only say that it is unable.
            path.as_ref().metadata()?;
            let book = Self::connect(path.as_ref(), OpenFlags::empty())?;
            book.db.pragma_update(None, "query_only", true)?;
            if book.has_schema()? { Ok(book) } else { Err(BookError::NotABook.into()) }
        })
    }

    /// Opens a book to read and write. It is made if the file is missing or empty.
    pub fn create(path: impl AsRef<Path>) -> std::result::Result<Self, BookError> {
        public(|| {
            let mut book = Self::connect(path.as_ref(), OpenFlags::SQLITE_OPEN_CREATE)?;
            if !book.has_schema()? {
                book.change(|book| if book.has_schema()? { Ok(()) } else { book.lay_out() })?;
            }
            // A write-ahead log lets readers go on, and a full sync makes each commit last.
            book.db.pragma_update(None, "journal_mode", "WAL")?;
            book.db.pragma_update(None, "synchronous", "FULL")?;
            book.db.pragma_update(None, "cache_size", -WRITER_CACHE_KIB)?;
            book.is_writer = true;
            Ok(book)
        })
    }

    /// A reader too asks for the right to write, so that it can mend what a killed writer left. It does without
    /// if the file is write-protected.
    fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not a plain file").into());
        }
        // SQLite gives meanings of its own to some relative names, such as `:memory:`.
        let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let db = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
        db.busy_timeout(PATIENCE)?;
        Ok(Self { db, is_writer: false })
    }

    /// False for an empty file. Any other that is no book of ours is an error.
    fn has_schema(&self) -> Result<bool> {
        let number = |name| self.db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        match (number("application_id")?, number("user_version")?) {
            (APPLICATION_ID, 1..=VERSION) => Ok(true),
            (APPLICATION_ID, version) => Err(BookError::Version(version).into()),
            (0, 0) if number("schema_version")? == 0 => Ok(false),
            _ => Err(BookError::NotABook.into()),
        }
    }

    fn lay_out(&self) -> Result<()> {
        self.db.execute_batch(include_str!("schema.sql"))?;
        self.db.pragma_update(None, "application_id", APPLICATION_ID)?;
        Ok(self.db.pragma_update(None, "user_version", VERSION)?)
    }

    /// Makes all of a change, or none of it.
    pub(super) fn change<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, work)
    }

    /// Reads the book as it is at one moment, whatever a writer does meanwhile.
    pub(super) fn read<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> std::result::Result<T, BookError> {
        public(|| self.transact(TransactionBehavior::Deferred, work))
    }

    fn transact<T>(&self, behavior: TransactionBehavior, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let transaction = Transaction::new_unchecked(&self.db, behavior)?;
        let result = work(self)?;
        Ok(transaction.commit().map(|()| result)?)
    }
}

impl Drop for Book {
    /// Leaves one file that needs no others beside it, and so can be read from a write-protected folder. If someone
    /// else has the book open, it stays as it is, which is sound too.
    fn drop(&mut self) {
        if self.is_writer && self.db.busy_timeout(Duration::ZERO).is_ok() {
            let _ = self.db.pragma_update(None, "journal_mode", "DELETE");
        }
    }
}
