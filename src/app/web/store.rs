//! The tables on disk: one folder, and in it one log for each, which only grows by whole, synced lines.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use tokio::task::spawn_blocking;

use super::clock::{date_of, now};
use crate::app::atomic_file::save;
use crate::backend::table::Table;
use crate::backend::table::log::{read_table, whole_lines};

const MAX_LOG_MIB: u64 = 4;

pub struct Store {
    folder: PathBuf,
    /// Held, so that no second server writes to these logs.
    _lock: File,
}

/// One table's file. It is opened for each write, since open files are few and sockets need them.
pub struct Log {
    path: PathBuf,
    /// The bytes that are known to be whole lines.
    length: u64,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        let lock = || {
            let mut builder = fs::DirBuilder::new();
            // The logs hold the keys to the seats.
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            builder.recursive(true).create(folder)?;
            let lock = File::options().append(true).create(true).open(folder.join("lock"))?;
            if let Err(TryLockError::WouldBlock) = lock.try_lock() {
                bail!("another server is using it; --data names another folder");
            }
            Ok(lock)
        };
        let lock = lock().with_context(|| format!("cannot keep tables in {}", folder.display()))?;
        Ok(Self { folder: folder.into(), _lock: lock })
    }

    /// The ids of the stored tables.
    pub fn ids(&self) -> Result<Vec<String>> {
        let id = |name: &str| Some(name.strip_prefix("table-")?.strip_suffix(".jsonl")?.to_owned());
        let files =
            fs::read_dir(&self.folder).with_context(|| format!("cannot read {}", self.folder.display()))?;
        Ok(files.flatten().filter_map(|file| id(file.file_name().to_str()?)).collect())
    }

    /// The log of a new table. The first write makes the file.
    pub fn log(&self, id: &str) -> Log {
        Log { path: self.folder.join(format!("table-{id}.jsonl")), length: 0 }
    }

    /// Also brings the file up to date: an older version is replaced, and a torn last line goes.
    pub fn read(&self, id: &str) -> Result<(Table, Log)> {
        let Log { path, .. } = self.log(id);
        let read = || {
            let bytes = fs::read(&path)?;
            let (table, migrated) = read_table(&bytes, date_of(path.metadata()?.modified()?), now())?;
            if let Some(text) = migrated {
                save(&path, text.as_bytes())?;
                return Ok((table, Log { path: path.clone(), length: text.len() as u64 }));
            }
            let whole = whole_lines(&bytes);
            let ending = if whole.ends_with(b"\n") { "" } else { "\n" };
            if whole.len() < bytes.len() || !ending.is_empty() {
                write_at(&path, whole.len() as u64, ending.as_bytes())?;
            }
            anyhow::Ok((table, Log { path: path.clone(), length: (whole.len() + ending.len()) as u64 }))
        };
        read().with_context(|| path.display().to_string())
    }
}

impl Log {
    /// For guests' commands. What the clocks and the engine add ends with the game.
    pub fn check_room(&self) -> Result<()> {
        ensure!(
            self.length < MAX_LOG_MIB << 20,
            "this table's record has reached {MAX_LOG_MIB} MiB: open a new table"
        );
        Ok(())
    }

    /// Returns once the line is on the disk.
    pub async fn append(&mut self, line: &impl Serialize) -> Result<()> {
        let (line, path, length) = (serde_json::to_string(line)? + "\n", self.path.clone(), self.length);
        let end = length + line.len() as u64;
        let written = spawn_blocking(move || write_at(&path, length, line.as_bytes())).await?;
        written.context("the server cannot write to its disk")?;
        self.length = end;
        Ok(())
    }

    pub fn remove(&self) -> io::Result<()> {
        fs::remove_file(&self.path)
    }
}

/// Whatever stands beyond `offset` is left from a write that failed, and goes.
fn write_at(path: &Path, offset: u64, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).create(offset == 0).truncate(false).open(path)?;
    if file.metadata()?.len() > offset {
        file.set_len(offset)?;
    }
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(bytes)?;
    file.sync_data()
}
