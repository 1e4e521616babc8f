//! The results file: JSON lines, a header and then each game as it finishes.
//!
//! The file only grows, by whole lines that are synced at once. So the one harm that a kill or a full disk
//! can do is a torn last line, which is dropped. A header may come again, when a tournament is lengthened, an
//! engine joins it or files are joined. Each game has its number in the schedule of the header before it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::UTF_8;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{MatchGame, MatchInfo, Results, Setup};
use crate::app::lock::open_exclusive;
use crate::record::formats::match_results::{FORMAT, check_version, whole_lines};

/// Far more bytes than a header with a built-in set of openings has.
const MAX_HEADER: u64 = 1 << 22;

#[derive(Serialize)]
struct Header<'a> {
    format: &'a str,
    version: u32,
    setup: &'a Setup,
    info: &'a MatchInfo,
}

/// A results file that is open for more games, and locked against other runs.
pub struct Journal {
    file: File,
    path: PathBuf,
    results: Results,
}

impl Journal {
    /// Creates the file, or takes it up where an earlier run of this set-up, or of a part of its field, left it.
    pub fn open(path: &Path, setup: &Setup, info: &MatchInfo) -> Result<Self> {
        Self::resume(path, setup, info).with_context(|| format!("cannot keep results in {}", path.display()))
    }

    fn resume(path: &Path, setup: &Setup, info: &MatchInfo) -> Result<Self> {
        let file = open_exclusive(File::options().read(true).write(true).create(true).truncate(false), path)?;
        let mut file = file.context("another match is writing to it")?;
        ensure!(file.metadata()?.is_file(), "it is not a plain file");
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let (text, encoding, _) = UTF_8.decode(&bytes);
        ensure!(encoding == UTF_8, "it was saved as {}; save it as UTF-8", encoding.name());
        let (whole, mut reader) = (whole_lines(&text), Reader { within: Some(setup), ..Reader::default() });
        reader.read(whole)?;

        if whole.len() < text.len() {
            let end = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
            file.set_len(end as u64)?;
            file.seek(SeekFrom::End(0))?;
        } else if !text.is_empty() && !text.ends_with('\n') {
            file.write_all(b"\n")?;
        }
        let mut results = reader.results.unwrap_or_else(|| Results::new(setup.clone()));
        let (pairs_before, info_before) = (results.setup().pairs, results.info.clone());
        results.admit(setup)?;
        // Games that were played before dates were kept must not get today's.
        let date = if results.games().len() == 0 { info.date.clone() } else { String::new() };
        results.info.update(&MatchInfo { date, ..info.clone() });
        let is_same_field = reader.last.as_ref().is_none_or(|last| last.numbers_like(setup));
        let is_news = reader.last.is_none()
            || !is_same_field
            || pairs_before < setup.pairs
            || results.info != info_before;
        let mut journal = Self { file, path: path.into(), results };
        if is_news {
            // Version 1 is written wherever it will do, so that earlier releases can read the file.
            let version = if is_same_field && setup.resign.is_none() && setup.draw.is_none() { 1 } else { 2 };
            let info = journal.results.info.clone();
            journal.write_line(&Header { format: FORMAT, version, setup, info: &info })?;
        }
        journal.file.sync_data()?;
        Ok(journal)
    }

    pub(super) fn append(&mut self, game: MatchGame) -> Result<()> {
        self.extend([game])
    }

    /// Takes the games of a set-up that this one includes, as far as its own schedule goes.
    pub fn import(&mut self, other: &Results) -> Result<()> {
        let games =
            other.games().filter_map(|game| self.results.renumbered(other.setup(), game.clone()).ok());
        self.extend(games.collect::<Vec<_>>())
    }

    /// Puts on disk those of the games that it lacks.
    fn extend(&mut self, games: impl IntoIterator<Item = MatchGame>) -> Result<()> {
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

/// Reads and merges files on the same terms, whose fields overlap. They may be in use.
pub fn read_results(paths: &[PathBuf]) -> Result<Results> {
    let mut reader = Reader::default();
    for path in paths {
        let mut read = || reader.read(whole_lines(&UTF_8.decode(&fs::read(path)?).0));
        read().with_context(|| format!("cannot use {}", path.display()))?;
    }
    ensure!(reader.leagues.len() < 2, "the files have different set-ups: they have no engine in common");
    reader.results.context("the files hold no results")
}

/// The set-up on a file's first line, if that is a header. It reads no further.
pub fn read_setup(path: &Path) -> Option<Setup> {
    let line = BufReader::new(File::open(path).ok()?.take(MAX_HEADER)).lines().next()?.ok()?;
    read_header(&serde_json::from_str(&UTF_8.decode(line.as_bytes()).0).ok()?).ok()
}

/// Gathers the lines of one file or several.
#[derive(Default)]
struct Reader<'a> {
    /// A set-up that must include those of all the headers.
    within: Option<&'a Setup>,
    results: Option<Results>,
    /// That of the latest header, which numbers the games after it.
    last: Option<Setup>,
    /// The engines' names, in groups that no header links.
    leagues: Vec<BTreeSet<String>>,
}

impl Reader<'_> {
    fn read(&mut self, text: &str) -> Result<()> {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        for (index, (number, line)) in lines.enumerate() {
            let value = serde_json::from_str::<Value>(line).unwrap_or_default();
            let is_header = value["format"] == FORMAT;
            ensure!(is_header || index > 0, "it is not a results file of `tengen match`");
            let read = match (&mut self.results, &self.last) {
                (Some(results), Some(last)) if !is_header => {
                    read_game(value).and_then(|game| results.add(results.renumbered(last, game)?))
                }
                _ => self.take_header(&value),
            };
            read.with_context(|| format!("line {number}"))?;
        }
        Ok(())
    }

    fn take_header(&mut self, header: &Value) -> Result<()> {
        let setup = read_header(header)?;
        self.within.map_or(Ok(()), |within| within.check_includes(&setup))?;
        let results = self.results.get_or_insert_with(|| Results::new(setup.clone()));
        results.admit(&setup)?;
        results.info.update(&Option::<MatchInfo>::deserialize(&header["info"])?.unwrap_or_default());

        let mut league: BTreeSet<_> = setup.engines.iter().map(|engine| engine.name.clone()).collect();
        let linked: Vec<_> = self.leagues.extract_if(.., |other| !other.is_disjoint(&league)).collect();
        league.extend(linked.into_iter().flatten());
        self.leagues.push(league);
        self.last = Some(setup);
        Ok(())
    }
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
