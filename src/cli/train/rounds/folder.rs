//! The files of a run.

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::record::Record;
use crate::arena::{Shard, claim};
use crate::cli::draft::{cannot_write, save};
use crate::cli::source::{cannot_read, read_file};
use crate::evaluate::Weights;
use crate::game::Rule;
use crate::train::read_games;

pub struct Folder(PathBuf);

impl Folder {
    pub fn create(path: PathBuf) -> Result<Self> {
        fs::create_dir_all(&path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(Self(path))
    }

    pub fn open(path: PathBuf) -> Result<Self> {
        fs::read_dir(&path).with_context(|| cannot_read(&path))?;
        Ok(Self(path))
    }

    /// Keeps other runs from leading in this folder until the file is dropped.
    pub fn lock(&self) -> Result<File> {
        let path = self.0.join("lock");
        let file =
            claim(File::options().append(true).create(true), &path).with_context(|| cannot_write(&path))?;
        file.with_context(|| format!("another run is training in {}; --shard joins it", self.0.display()))
    }

    fn file(&self, round: usize, kind: &str) -> PathBuf {
        self.0.join(format!("round-{round}.{kind}"))
    }

    pub fn weights(&self, round: usize) -> PathBuf {
        self.file(round, "weights")
    }

    pub fn record(&self, round: usize) -> PathBuf {
        self.file(round, "gate.json")
    }

    pub fn page(&self) -> PathBuf {
        self.0.join("rounds.html")
    }

    /// One machine's games.
    pub fn games(&self, round: usize, shard: Shard) -> PathBuf {
        self.file(round, &if shard.is_first() { "games".into() } else { format!("{shard}.games") })
    }

    /// Every `round-N.games` and `round-N.*.games` that has been begun.
    pub fn all_games(&self, round: usize) -> Result<Vec<PathBuf>> {
        let (mut paths, start) = (Vec::new(), format!("round-{round}."));
        for entry in fs::read_dir(&self.0).with_context(|| cannot_read(&self.0))? {
            let (name, entry) = entry.map(|entry| (entry.file_name(), entry))?;
            let ours = name.to_str().is_some_and(|name| name.starts_with(&start) && name.ends_with(".games"));
            if ours && entry.metadata()?.len() > 0 {
                paths.push(entry.path());
            }
        }
        paths.sort();
        Ok(paths)
    }

    pub fn count_games(&self, round: usize) -> Result<usize> {
        self.all_games(round)?.iter().map(|path| Ok(read_games(path)?.1.len())).sum()
    }

    /// Each round that has been begun, in order.
    pub fn records(&self) -> Result<Vec<Record>> {
        let read = |round: usize| {
            let path = self.record(round);
            let played =
                || read_games(&self.games(round, Shard::WHOLE)).map(|(rule, games)| (rule, games.len()));
            let unusable =
                || format!("cannot use {}; delete it, and the gate is played again", path.display());
            match path.exists() {
                true => Record::from_bytes(&read_file(&path)?, played).with_context(unusable),
                false => Ok(Record::new(played()?.0)),
            }
        };
        let has_games =
            |round| fs::metadata(self.games(round, Shard::WHOLE)).is_ok_and(|file| file.len() > 0);
        (1..).take_while(|&round| self.record(round).exists() || has_games(round)).map(read).collect()
    }

    /// The first round's rule also has the plain name.
    pub fn save_best(&self, weights: &Weights, rule: Rule, is_first: bool) -> Result<()> {
        let mut names =
            std::iter::once(format!("best-{rule}.weights")).chain(is_first.then(|| "best.weights".into()));
        names.try_for_each(|name| save(&self.0.join(name), &weights.to_bytes()))
    }
}
