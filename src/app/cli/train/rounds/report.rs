//! The table of a run's rounds, in the terminal and as a page.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;

use super::folder::Folder;
use super::record::RoundRecord;
use crate::app::atomic_file::{AtomicFile, cannot_write, save};
use crate::app::page::{TextTable, write_page};
use crate::game::Rule;

#[derive(Args)]
pub struct Report {
    /// The folder of a run, which may still be going
    folder: PathBuf,
    /// Also write the table and its graph as a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "html")]
    force: bool,
}

impl Report {
    pub fn run(self) -> Result<()> {
        let records = Folder::at(self.folder.clone()).records(Rule::default())?;
        ensure!(!records.is_empty(), "{} holds no rounds of training", self.folder.display());
        if let Some(path) = &self.html {
            let mut file = AtomicFile::new(path, self.force)?;
            draw(&records, &mut file).with_context(|| cannot_write(path))?;
            file.commit()?;
        }
        Ok(tables(&records).iter().try_for_each(|table| writeln!(io::stdout(), "{table}"))?)
    }
}

pub fn save_page(records: &[RoundRecord], path: &Path) -> Result<()> {
    let mut page = Vec::new();
    draw(records, &mut page)?;
    save(path, &page)
}

/// A rule's progress: its CPU-hours and the sum of its kept gains, at the start and after each round.
#[derive(Serialize)]
struct Curve {
    rule: Rule,
    points: Vec<[f64; 2]>,
}

fn curves(records: &[RoundRecord]) -> Vec<Curve> {
    let curve = |rule: Rule| {
        let mut points = vec![[0.0; 2]];
        for record in records.iter().filter(|record| record.rule == rule) {
            // A sweep has no estimate, only a least gain.
            let (elo, [hours, sum]) = (record.pairs.elo(), points[points.len() - 1]);
            let gain =
                [elo.value, elo.low].into_iter().find(|gain| gain.is_finite() && record.kept == Some(true));
            points.push([hours + record.cpu_seconds / 3600.0, sum + gain.unwrap_or(0.0)]);
        }
        Curve { rule, points }
    };
    Rule::ALL.into_iter().map(curve).filter(|curve| curve.points.len() > 1).collect()
}

fn tables(records: &[RoundRecord]) -> [TextTable; 2] {
    let total = |Curve { rule, points }: Curve| {
        let [hours, elo] = points[points.len() - 1];
        vec![rule.to_string(), (points.len() - 1).to_string(), format!("{hours:.2}"), format!("{elo:+.0}")]
    };
    let columns =
        ["Round", "Rule", "Games", "CPU-hours", "Value loss", "Policy loss", "Pairs", "Elo [95%]", "Network"];
    [
        TextTable::new(
            "Rules",
            &["Rule", "Rounds", "CPU-hours", "Elo kept"],
            curves(records).into_iter().map(total),
        ),
        TextTable::new("Rounds", &columns, records.iter().zip(1..).map(row)),
    ]
}

fn row((record, number): (&RoundRecord, usize)) -> Vec<String> {
    let RoundRecord { rule, games, cpu_seconds, metrics, pairs, kept, .. } = record;
    vec![
        number.to_string(),
        rule.to_string(),
        if *games > 0 { games.to_string() } else { String::new() },
        if *cpu_seconds > 0.0 { format!("{:.2}", cpu_seconds / 3600.0) } else { String::new() },
        metrics.map(|metrics| format!("{:.4}", metrics.value_loss)).unwrap_or_default(),
        metrics.map(|metrics| format!("{:.3}", metrics.policy_loss)).unwrap_or_default(),
        pairs.count().to_string(),
        if pairs.count() > 0 { pairs.elo().to_string() } else { String::new() },
        kept.map_or("unfinished", |kept| if kept { "kept" } else { "dropped" }).into(),
    ]
}

fn draw(records: &[RoundRecord], output: impl Write) -> io::Result<()> {
    let data = serde_json::json!({ "tables": tables(records), "curves": curves(records) });
    write_page(output, include_str!("page.html"), include_str!("page.js"), &data)
}
