//! Keeping two runs from writing to one file.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens a file for one writer at a time, or gives `None` if it has one. Anyone may still read it.
#[cfg(not(windows))]
pub fn open_exclusive(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    // Some cluster file systems have no locks, which is no reason to refuse them.
    Ok((!matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))).then_some(file))
}

/// Here a lock would keep readers out too, and with them any report on a running match or fit of a growing file.
#[cfg(windows)]
pub fn open_exclusive(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        file => file.map(Some),
    }
}
