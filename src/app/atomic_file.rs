//! Writes every output file: whole or not at all, and never over another unless the caller says so.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::TempPath;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A temporary file beside the one to be written, so that a failure leaves no half-written one.
///
/// A symbolic link is followed and stays a link, and a file that is replaced keeps its permissions.
pub struct AtomicFile {
    file: BufWriter<File>,
    /// None for a device or a pipe, which is written directly.
    temporary: Option<TempPath>,
    /// As the user named it.
    path: PathBuf,
    force: bool,
}

impl AtomicFile {
    pub fn new(path: &Path, force: bool) -> Result<Self> {
        ensure!(!path.is_dir(), "{} is not a plain file", path.display());
        ensure!(force || is_stream(path) || !path.exists(), "{} exists: --force replaces it", path.display());
        let (file, temporary) = open(path).with_context(|| cannot_write(path))?;
        Ok(Self { file: BufWriter::new(file), temporary, path: path.into(), force })
    }

    /// Finds out before long work that the file cannot be written, and leaves nothing behind.
    pub fn check(path: &Path, force: bool) -> Result<()> {
        // Opening a pipe would wait for its reader, and closing it would tell the reader that this was all.
        if is_stream(path) { Ok(()) } else { Self::new(path, force).map(drop) }
    }

    /// Gives the file its name.
    pub fn commit(self) -> Result<()> {
        let Self { file, temporary, path, force } = self;
        let published = || -> io::Result<()> {
            let file = file.into_inner()?;
            let Some(temporary) = temporary else { return Ok(()) };
            let target = followed(&path)?;
            if target.exists() {
                file.sync_all()?;
            }
            drop(file);
            if force { temporary.persist(target) } else { temporary.persist_noclobber(target) }
                .map_err(|failed| failed.error)
        };
        published().with_context(|| cannot_write(&path))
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

fn open(path: &Path) -> io::Result<(File, Option<TempPath>)> {
    if let Some(own) = own_output(path) {
        return Ok((own.as_file().try_clone()?, None));
    } else if is_stream(path) {
        return Ok((File::options().append(true).open(path)?, None));
    }
    let target = followed(path)?;
    // Made by `create_new`, a new file has the usual permissions and not a temporary file's.
    let made = tempfile::Builder::new()
        .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
    // In parts, since the whole would name the temporary file in its errors.
    let (file, temporary) = made.into_parts();
    if let Ok(old) = fs::metadata(&target) {
        file.set_permissions(old.permissions())?;
    }
    Ok((file, Some(temporary)))
}

/// Whether the path is a device, a pipe or one of our own outputs, which are written to and not replaced.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) || own_output(path).is_some()
}

/// Standard output or error, if the shell has sent it to the file at this path, as with `/dev/stdout`.
fn own_output(path: &Path) -> Option<Handle> {
    let file = handle(path)?;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|own| *own == file)
}

/// Only of a plain file, since opening a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// Where a chain of symbolic links ends, even if no file is there yet.
fn followed(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(&path).join(next);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// Whether writing to `output` would replace `other`, under any spelling or link. `-` is standard input.
pub fn is_same_file(output: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let path = std::path::absolute(followed(path).ok()?).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    let other_handle = if other == Path::new("-") { Handle::stdin().ok() } else { handle(other) };
    match handle(output) {
        Some(handle) => Some(handle) == other_handle,
        None => {
            !is_stream(output)
                && place(output).is_some_and(|place_of_output| Some(place_of_output) == place(other))
        }
    }
}

/// Replaces a file in one step, so that a kill leaves the old one or the new one.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    save_with(path, true, |file| file.write_all(bytes))
}

/// Writes a file by a closure.
pub fn save_with<T>(
    path: &Path,
    force: bool,
    write: impl FnOnce(&mut AtomicFile) -> io::Result<T>,
) -> Result<T> {
    let mut file = AtomicFile::new(path, force)?;
    let written = write(&mut file).with_context(|| cannot_write(path))?;
    file.commit().map(|()| written)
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
