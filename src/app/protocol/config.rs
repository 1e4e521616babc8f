//! `pbrain-tengen.toml`: settings for GUIs that cannot send our `INFO` keys.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::ensure;
use serde::Deserialize;

use super::info::Info;
use crate::app::settings_file::from_toml;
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
}

/// The file's settings. A file that does not exist has none.
pub fn read(path: &Path) -> anyhow::Result<Vec<Info>> {
    let Config { version, threads, level, seed, random } = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        bytes => from_toml(&bytes?)?,
    };
    ensure!(version.is_none_or(|n| n == VERSION), "only version {VERSION} is understood");
    ensure!(
        threads.is_none_or(|n| (1..=MAX_THREADS).contains(&n)),
        "threads must be from 1 to {MAX_THREADS}"
    );
    ensure!(level.is_none_or(|n| (1..=10).contains(&n)), "level must be from 1 to 10");
    Ok([threads.map(Info::Threads), level.map(Info::Level), seed.map(Info::Seed), random.map(Info::Random)]
        .into_iter()
        .flatten()
        .collect())
}
