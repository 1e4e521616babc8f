//! The files of a run.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::record::RoundRecord;
use crate::app::arena::Shard;
use crate::app::atomic_file::{cannot_write, save};
use crate::app::cli::source::{cannot_read, read_file};
use crate::app::cli::train::load_file;
use crate::app::lock::open_exclusive;
use crate::app::train::read_games;
use crate::evaluate::Weights;
use crate::game::Rule;

pub struct Folder(PathBuf);

impl Folder {
    pub fn create(path: PathBuf) -> Result<Self> {
        fs::create_dir_all(&path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(Self(path))
    }

    pub fn at(path: PathBuf) -> Self {
        Self(path)
    }

    /// Keeps other runs from leading in this folder until the file is dropped.
    pub fn lock(&self) -> Result<File> {
        let path = self.0.join("lock");
        let file = open_exclusive(File::options().append(true).create(true), &path)
            .with_context(|| cannot_write(&path))?;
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

    /// The files of every round that are not empty, each with its round and the rest of its name.
    fn files(&self) -> Result<Vec<(usize, String)>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(&self.0).with_context(|| cannot_read(&self.0))? {
            let (name, entry) = entry.map(|entry| (entry.file_name(), entry))?;
            let parts = name.to_str().and_then(|name| name.strip_prefix("round-")?.split_once('.'));
            if let Some((Ok(round), kind)) = parts.map(|(round, kind)| (round.parse::<u16>(), kind))
                && entry.metadata().is_ok_and(|file| file.len() > 0)
            {
                files.push((round.into(), kind.into()));
            }
        }
        Ok(files)
    }

    /// Every `round-N.games` and `round-N.*.games` that has been begun.
    pub fn all_games(&self, round: usize) -> Result<Vec<PathBuf>> {
        let ours =
            self.files()?.into_iter().filter(|(number, kind)| *number == round && kind.ends_with("games"));
        let mut paths: Vec<_> = ours.map(|(_, kind)| self.file(round, &kind)).collect();
        paths.sort();
        Ok(paths)
    }

    /// The rule of a round's games and their number, if it has a file of them.
    pub fn count_games(&self, round: usize) -> Result<Option<(Rule, usize)>> {
        let mut counted = None;
        for path in self.all_games(round)? {
            let (rule, games) = read_games(&path)?;
            counted.get_or_insert((rule, 0)).1 += games.len();
        }
        Ok(counted)
    }

    /// Each round up to the last that has been begun. One whose record is gone is unfinished, and if nothing tells
    /// its rule it has this one.
    pub fn records(&self, rule: Rule) -> Result<Vec<RoundRecord>> {
        let read = |round: usize| {
            let path = self.record(round);
            let unusable =
                || format!("cannot use {}; delete it, and the gate is played again", path.display());
            let played = || self.played(round).map(|known| known.unwrap_or((rule, 0)));
            match path.exists() {
                true => RoundRecord::from_bytes(&read_file(&path)?, played).with_context(unusable),
                false => Ok(RoundRecord::new(played()?.0)),
            }
        };
        let begun =
            self.files()?.into_iter().filter(|(_, kind)| ["games", "gate.json"].contains(&kind.as_str()));
        (1..=begun.map(|(round, _)| round).max().unwrap_or(0)).map(read).collect()
    }

    /// A round's rule and the number of its games, as far as they or its weights tell.
    fn played(&self, round: usize) -> Result<Option<(Rule, usize)>> {
        match self.count_games(round)? {
            Some(counted) => Ok(Some(counted)),
            None => Ok(read_weights(&self.weights(round))?.map(|weights| (weights.rule(), 0))),
        }
    }

    /// A rule's best network, as an earlier run left it.
    pub fn best(&self, rule: Rule) -> Result<Option<Weights>> {
        read_weights(&self.0.join(best_name(rule)))
    }

    /// The first round's rule also has the plain name.
    pub fn save_best(&self, weights: &Weights, rule: Rule, is_first: bool) -> Result<()> {
        let mut names = std::iter::once(best_name(rule)).chain(is_first.then(|| "best.weights".into()));
        names.try_for_each(|name| save(&self.0.join(name), &weights.to_bytes()))
    }
}

fn best_name(rule: Rule) -> String {
    format!("best-{rule}.weights")
}

/// None if there is no such file.
fn read_weights(path: &Path) -> Result<Option<Weights>> {
    path.exists().then(|| load_file(path)).transpose()
}
