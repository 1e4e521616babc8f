//! Writes a file whole or not at all, and never over another unless the user says so.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// A temporary file beside the one to be written, so that a failure leaves no half-written one.
pub struct AtomicFile {
    file: BufWriter<NamedTempFile>,
    path: PathBuf,
    force: bool,
}

impl AtomicFile {
    pub fn new(path: &Path, force: bool) -> Result<Self> {
        ensure!(!path.exists() || path.is_file(), "{} is not a plain file", path.display());
        ensure!(!path.exists() || force, "{} exists: --force replaces it", path.display());
        let folder = path.parent().unwrap_or(path);
        // Made by `create_new`, the file has the usual permissions and not a temporary file's.
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
        Ok(Self { file: BufWriter::new(file.with_context(|| cannot_write(path))?), path: path.into(), force })
    }

    /// Gives the file its name.
    pub fn commit(self) -> Result<()> {
        let Self { file, path, force } = self;
        let published = || -> io::Result<File> {
            let file = file.into_inner()?;
            if path.exists() {
                file.as_file().sync_all()?;
            }
            Ok(if force { file.persist(&path) } else { file.persist_noclobber(&path) }?)
        };
        published().map(drop).with_context(|| cannot_write(&path))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Replaces a file in one step, so that a kill leaves the old one or the new one.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = AtomicFile::new(path, true)?;
    file.write_all(bytes).with_context(|| cannot_write(path))?;
    file.commit()
}

/// One file of a series: `game.psq` and 2 give `game-2.psq`.
pub fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    name.extend(path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
    path.with_file_name(name)
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
