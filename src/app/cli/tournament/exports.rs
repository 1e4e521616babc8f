//! The files that a match writes beside its results, and what they may replace.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::app::arena::{Log, Reason, Results, Summary, write_games, write_html};
use crate::app::atomic_file::{AtomicFile, is_same_file, is_stream, save_with};
use crate::app::cli::source::{name, open};
use crate::app::page::is_report;
use crate::record::{Format, GameFile, NodeId, ReadOptions, Record, Writer};

/// Enough of a file to tell a page or a log of ours by.
const HEAD: u64 = 1 << 16;

#[derive(clap::Args)]
pub struct Exports {
    /// Write a page with the tables and every game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the games as SGF
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Write the games as PGN, for BayesElo and Ordo
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Add every line that the engines are sent and print to this file
    #[arg(long, value_name = "FILE", conflicts_with = "merge")]
    pub log: Option<PathBuf>,
    /// Let these replace files that are not earlier reports
    #[arg(long)]
    force: bool,
}

impl Exports {
    /// Finds out before the games, not after, that a file cannot be written or would destroy something.
    pub fn check<'a>(&'a self, in_use: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        let mut in_use: Vec<_> = in_use.into_iter().collect();
        for path in [&self.html, &self.sgf, &self.pgn, &self.log].into_iter().flatten() {
            let clashes = in_use.iter().any(|other| is_same_file(path, other));
            ensure!(!clashes, "{} is in use for this match; export to another file", name(path));
            AtomicFile::check(path, true)?;
            self.check_replaceable(path)?;
            in_use.push(path);
        }
        Ok(())
    }

    /// A failure does not keep the other files from being written.
    pub fn write(&self, results: &Results, summary: &Summary) -> Result<()> {
        let exports = [(&self.html, None), (&self.sgf, Some(Format::Sgf)), (&self.pgn, Some(Format::Pgn))];
        let written = exports.map(|(path, format)| {
            let Some(path) = path else { return Ok(()) };
            // Another file may have taken the name during the match.
            self.check_replaceable(path)?;
            save_with(path, true, |file| match format {
                Some(format) => write_games(results, format, file),
                None => write_html(results, summary, file),
            })
        });
        written.into_iter().collect()
    }

    fn check_replaceable(&self, path: &Path) -> Result<()> {
        if self.force || is_stream(path) || !path.exists() {
            return Ok(());
        }
        let mut head = Vec::new();
        open(path)?.take(HEAD).read_to_end(&mut head).with_context(|| name(path))?;
        let head = String::from_utf8_lossy(&head);
        let is_ours = match self.log.as_deref() == Some(path) {
            true => head.starts_with(Log::TITLE),
            false => is_report(&head) || is_match_games(path, &head),
        };
        ensure!(
            head.is_empty() || is_ours,
            "{} exists and is no earlier report: name another file, or add --force",
            name(path)
        );
        Ok(())
    }
}

/// Whether the file is just as we would write its games, and each of them has only what a match gives it.
fn is_match_games(path: &Path, head: &str) -> bool {
    let starts = [("(;FF[4]GM[4]CA[UTF-8]", Format::Sgf), ("[Event ", Format::Pgn)];
    let holds = |format| {
        let bytes = fs::read(path).ok()?;
        let (file, mut writer) =
            (GameFile::new(bytes.clone(), ReadOptions::default()).ok()?, Writer::new(Vec::new(), format));
        file.games().try_for_each(|game| writer.write(&game.ok().filter(is_from_match)?).ok())?;
        Some(writer.finish().ok()?.0 == bytes)
    };
    starts.into_iter().any(|(start, format)| head.starts_with(start) && holds(format) == Some(true))
}

fn is_from_match(game: &Record) -> bool {
    let Ok(reason) = Reason::deserialize(Value::from(game.reason.as_str())) else { return false };
    let is_plain = |id: NodeId| {
        let notes = game.tree[id].notes();
        // A match comments on a forfeit in the root, and on a move only beside its time.
        let may_comment = if id == NodeId::ROOT { reason.is_forfeit() } else { notes.time_ms.is_some() };
        (may_comment || notes.comment.is_empty())
            && notes.labels.len() + notes.marks.len() + notes.set_up.len() == 0
            && notes.properties.iter().all(|property| ["OT", "GC"].contains(&property.name()))
    };
    game.round.parse::<u64>().is_ok() && game.tree.variations() == 0 && game.tree.walk().all(is_plain)
}
