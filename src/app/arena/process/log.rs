//! A file of all that the engines of a match are told and say.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

/// Shared by the threads of every game. Each line is written at once, so the log of a hung or killed run is whole.
pub struct Log {
    /// After a failure, that failure. The match goes on, since its results do not depend on the log.
    file: Mutex<io::Result<File>>,
    began: Instant,
}

impl Log {
    /// How each run's part of the file starts.
    pub const TITLE: &str = "# tengen match: seconds, game, engine, and > sent, < output or ! standard error";

    /// Adds to the file, so that a resumed match keeps the log of its first part.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::options().append(true).create(true).open(path)?;
        writeln!(file, "{}", Self::TITLE)?;
        Ok(Self { file: Mutex::new(Ok(file)), began: Instant::now() })
    }

    pub(super) fn write(&self, speaker: &str, mark: char, line: &str) {
        let line = format!("{:.3} {speaker} {mark} {line}\n", self.began.elapsed().as_secs_f64());
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(Err(error)) = file.as_mut().map(|file| file.write_all(line.as_bytes())) {
            *file = Err(error);
        }
    }

    /// Why it stopped, if it did.
    pub fn failure(&self) -> Option<String> {
        self.file.lock().ok()?.as_ref().err().map(ToString::to_string)
    }
}
