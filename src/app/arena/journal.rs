//! The results file: JSON lines, a header and then each game as it finishes.
//!
//! The file only grows, by whole lines that are synced at once. So the one harm that a kill or a full disk
//! can do is a torn last line, which is dropped. A header may come again, when a tournament is lengthened
//! or files are joined.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::UTF_8;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{MatchGame, Results, Setup};
use crate::app::lock::open_exclusive;
use crate::record::match_results::{FORMAT, VERSION, check_version, whole_lines};

/// Far more bytes than a header with a built-in set of openings has.
const MAX_HEADER: u64 = 1 << 22;

#[derive(Serialize)]
struct Header<'a> {
    format: &'a str,
    version: u32,
    setup: &'a Setup,
}

/// A results file that is open for more games, and locked against other runs.
pub struct Journal {
    file: File,
    path: PathBuf,
    results: Results,
}

impl Journal {
    /// Creates the file, or takes it up where an earlier run of this set-up left it.
    pub fn open(path: &Path, setup: &Setup) -> Result<Self> {
        Self::resume(path, setup).with_context(|| format!("cannot keep results in {}", path.display()))
    }

    fn resume(path: &Path, setup: &Setup) -> Result<Self> {
        let file = open_exclusive(File::options().read(true).write(true).create(true).truncate(false), path)?;
        let mut file = file.context("another match is writing to it")?;
        ensure!(file.metadata()?.is_file(), "it is not a plain file");
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let (text, encoding, _) = UTF_8.decode(&bytes);
        ensure!(encoding == UTF_8, "it was saved as {}; save it as UTF-8", encoding.name());
        let mut results = Some(Results::new(Setup { pairs: 0, ..setup.clone() }));
        let whole = whole_lines(&text);
        read_lines(whole, &mut results)?;

        if whole.len() < text.len() {
            let end = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
            file.set_len(end as u64)?;
            file.seek(SeekFrom::End(0))?;
        } else if !text.is_empty() && !text.ends_with('\n') {
            file.write_all(b"\n")?;
        }
        let mut journal = Self { file, path: path.into(), results: results.expect("it was given") };
        if journal.results.setup().pairs < setup.pairs {
            journal.write_line(&Header { format: FORMAT, version: VERSION, setup })?;
            journal.results.admit(setup)?;
        }
        journal.file.sync_data()?;
        Ok(journal)
    }

    pub(super) fn append(&mut self, game: MatchGame) -> Result<()> {
        self.extend([game])
    }

    /// Puts on disk those of the games that it lacks.
    pub fn extend(&mut self, games: impl IntoIterator<Item = MatchGame>) -> Result<()> {
        let write = || {
            for game in games {
                if !self.results.contains(game.number) {
                    self.write_line(&game)?;
                    self.results.add(game)?;
                }
            }
            anyhow::Ok(self.file.sync_data()?)
        };
        write().with_context(|| format!("cannot write to {} (the same command resumes)", self.path.display()))
    }

    fn write_line(&mut self, value: &impl Serialize) -> Result<()> {
        Ok(self.file.write_all((serde_json::to_string(value)? + "\n").as_bytes())?)
    }

    pub fn results(&self) -> &Results {
        &self.results
    }
}

/// Reads and merges files of one set-up. They may be in use.
pub fn read_results(paths: &[PathBuf]) -> Result<Results> {
    let mut results = None;
    for path in paths {
        let mut read = || read_lines(whole_lines(&UTF_8.decode(&fs::read(path)?).0), &mut results);
        read().with_context(|| format!("cannot use {}", path.display()))?;
    }
    results.context("the files hold no results")
}

/// The set-up on a file's first line, if that is a header. It reads no further.
pub fn read_setup(path: &Path) -> Option<Setup> {
    let line = BufReader::new(File::open(path).ok()?.take(MAX_HEADER)).lines().next()?.ok()?;
    read_header(&serde_json::from_str(&UTF_8.decode(line.as_bytes()).0).ok()?).ok()
}

fn read_lines(text: &str, results: &mut Option<Results>) -> Result<()> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    for (index, (number, line)) in lines.enumerate() {
        let value = serde_json::from_str::<Value>(line).unwrap_or_default();
        let is_header = value["format"] == FORMAT;
        ensure!(is_header || index > 0, "it is not a results file of `tengen match`");
        let read = match results {
            Some(results) if !is_header => read_game(value).and_then(|game| results.add(game)),
            _ => read_header(&value).and_then(|setup| match results {
                Some(results) => results.admit(&setup),
                None => {
                    *results = Some(Results::new(setup));
                    Ok(())
                }
            }),
        };
        read.with_context(|| format!("line {number}"))?;
    }
    Ok(())
}

fn read_header(header: &Value) -> Result<Setup> {
    check_version(header)?;
    let setup = Setup::deserialize(&header["setup"])?;
    setup.check()?;
    Ok(setup)
}

fn read_game(line: Value) -> Result<MatchGame> {
    ensure!(line.is_object(), "it is damaged; delete it, and its game will be played again");
    MatchGame::deserialize(line).context("it is not a game")
}
