//! `tengen train score`: the losses of some weights on a validation set.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;

use super::load;
use crate::app::stderr::tell;
use crate::app::train::{Metrics, Validation, read_games};
use crate::game::Rule;

#[derive(Args)]
pub struct ScoreArgs {
    /// Weight files, `embedded` or `none`
    #[arg(default_value = "embedded")]
    weights: Vec<PathBuf>,
    /// Use the set that is built in for this rule: freestyle or renju
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// Use a file from `tengen train label`, or any file of games
    #[arg(long, value_name = "FILE", conflicts_with = "rule")]
    on: Option<PathBuf>,
    /// Write one line of JSON for each
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Scored {
    weights: String,
    positions: usize,
    #[serde(flatten)]
    metrics: Metrics,
}

impl ScoreArgs {
    pub fn run(self) -> Result<()> {
        let none = || {
            format!(
                "no validation set is built in for {}: `tengen train label` makes one for --on",
                self.rule
            )
        };
        let set = match &self.on {
            Some(path) => read_validation(path)?,
            None => Validation::embedded(self.rule).with_context(none)?,
        };
        tell!("{} positions of {}", set.positions(), set.rule());
        for path in &self.weights {
            let (weights, metrics) =
                (path.display().to_string(), set.measure(load(path, set.rule())?.as_ref()));
            let line = match self.json {
                true => serde_json::to_string(&Scored { weights, positions: set.positions(), metrics })?,
                false => format!("{weights}: {metrics}"),
            };
            writeln!(io::stdout(), "{line}")?;
        }
        Ok(())
    }
}

pub fn read_validation(path: &Path) -> Result<Validation> {
    let (rule, games) = read_games(path)?;
    let set = Validation::new(rule, games);
    ensure!(set.positions() > 0, "{} holds no scored position", path.display());
    Ok(set)
}
