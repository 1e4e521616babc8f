//! `pbrain-tengen.toml`: settings for GUIs that cannot send our `INFO` keys.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Deserialize;

use super::info::Info;
use crate::app::settings_file::from_toml;
use crate::book::Book;
use crate::engine::MAX_THREADS;

/// The name of the file, which lies beside the program.
pub const FILE_NAME: &str = "pbrain-tengen.toml";

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    version: Option<u32>,
    threads: Option<usize>,
    level: Option<u8>,
    seed: Option<u64>,
    random: Option<bool>,
    /// From the folder of this file.
    book: Option<PathBuf>,
    encoding: Option<String>,
}

/// The file's settings. A file that does not exist has none.
pub fn read(path: &Path) -> anyhow::Result<Vec<Info>> {
    let Config { version, threads, level, seed, random, book, encoding } = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        bytes => from_toml(&bytes?)?,
    };
    ensure!(version.is_none_or(|n| n == VERSION), "only version {VERSION} is understood");
    ensure!(
        threads.is_none_or(|n| (1..=MAX_THREADS).contains(&n)),
        "threads must be from 1 to {MAX_THREADS}"
    );
    ensure!(level.is_none_or(|n| (1..=10).contains(&n)), "level must be from 1 to 10");
    let (book, encoding) =
        (book.map(|book| path.with_file_name("").join(book)), encoding.map(|name| name.parse()).transpose()?);
    // A book that cannot be read would otherwise be an ERROR in the first game.
    book.iter()
        .try_for_each(|book| Book::open(book).map(drop).with_context(|| book.display().to_string()))?;
    Ok([
        book.map(Info::Book),
        encoding.map(Info::Encoding),
        threads.map(Info::Threads),
        level.map(Info::Level),
        seed.map(Info::Seed),
        random.map(Info::Random),
    ]
    .into_iter()
    .flatten()
    .collect())
}
