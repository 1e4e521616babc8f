//! Files of self-play games on disk: reading one, and adding to one as games end.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::app::lock::open_exclusive;
use crate::game::Rule;
use crate::record::formats::self_play::{HEADER, MAGIC, VERSION};
use crate::record::{SelfPlayFile, SelfPlayGame};

/// Reads a file, which may still be growing.
pub fn read_games(path: &Path) -> Result<(Rule, Vec<SelfPlayGame>)> {
    let read = || parse_games(&fs::read(path)?);
    read().with_context(|| format!("cannot use {}", path.display()))
}

pub fn parse_games(bytes: &[u8]) -> Result<(Rule, Vec<SelfPlayGame>)> {
    let file = SelfPlayFile::from_bytes(bytes)?;
    Ok((file.rule, file.games))
}

/// What to do with a file whose games were played with other settings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Foreign {
    Refuse,
    Keep,
}

/// A file that is open for more games, and locked against other runs.
pub struct SelfPlayWriter {
    file: File,
    path: PathBuf,
    numbers: HashSet<u32>,
    /// Whether its header gives an earlier version, which must be raised before a game is added.
    outdated: bool,
}

impl SelfPlayWriter {
    /// Creates the file or takes it up again.
    pub fn open(path: &Path, rule: Rule, fingerprint: u32, foreign: Foreign) -> Result<Self> {
        let open = || {
            let file =
                open_exclusive(File::options().read(true).write(true).create(true).truncate(false), path)?;
            let mut file = file.context("another run is writing to it")?;
            let header = SelfPlayFile { rule, games: Vec::new(), fingerprint }.to_bytes();
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            if bytes.len() < HEADER && bytes.iter().zip(MAGIC).all(|(a, b)| a == b) {
                file.rewind()?;
                file.write_all(&header)?;
                bytes.clone_from(&header);
            }
            let (stored, end) = SelfPlayFile::with_length(&bytes)?;
            ensure!(
                stored.rule == rule && (foreign == Foreign::Keep || stored.fingerprint == fingerprint),
                "it holds games of another rule, size, seed, node count or network; play into a new file, and fit to both"
            );
            if end < bytes.len() {
                file.set_len(end as u64)?;
                file.seek(SeekFrom::End(0))?;
            }
            let numbers = stored.games.iter().map(|game| game.number).collect();
            Ok(Self { file, path: path.into(), numbers, outdated: bytes[MAGIC.len()] < VERSION })
        };
        open().with_context(|| cannot_keep(path))
    }

    /// The games that it held when it was opened.
    pub fn numbers(&self) -> &HashSet<u32> {
        &self.numbers
    }

    pub fn append(&mut self, game: &SelfPlayGame) -> Result<()> {
        let mut append = || {
            if std::mem::take(&mut self.outdated) {
                self.file.seek(SeekFrom::Start(MAGIC.len() as u64))?;
                self.file.write_all(&[VERSION])?;
                self.file.seek(SeekFrom::End(0))?;
            }
            self.file.write_all(&game.to_bytes())
        };
        append().with_context(|| cannot_keep(&self.path))
    }
}

fn cannot_keep(path: &Path) -> String {
    format!("cannot keep games in {}", path.display())
}
