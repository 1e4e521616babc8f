//! Finding the stored results that a match goes on from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::app::arena::{Journal, Results, Setup, read_results, read_setup};
use crate::app::stderr::tell;
use crate::grid::Point;

/// How a results file is named when no `--out` is given, around its set-up's fingerprint.
pub const NAME: [&str; 2] = ["match-", ".jsonl"];
/// The checksum of each balanced set of an earlier release. A stored match may still be playing it.
const EARLIER_SETS: [u32; 5] = [0xf5d9_aaf2, 0x97f3_a6eb, 0xe145_00c0, 0xba7b_450e, 0x7964_a27c];

/// The built-in openings are redrawn at times, and a match that began with an earlier set goes on with it. So this
/// is the set-up with the openings of its stored results: those in `out`, or else any in the working folder.
pub fn with_stored_openings(setup: Setup, out: Option<&Path>) -> Setup {
    let paths = out.map_or_else(unnamed_results, |path| vec![path.into()]);
    let stored = paths.iter().filter(|path| path.is_file()).filter_map(|path| read_setup(path));
    let adopted = stored.filter_map(|stored| {
        let adopted = Setup { openings: stored.openings.clone(), ..setup.clone() };
        let is_balanced = adopted == setup || were_balanced_set(&adopted.openings);
        (is_balanced && adopted.check_includes(&stored).is_ok()).then_some(adopted)
    });
    // Results with today's set come first.
    adopted.min_by_key(|adopted| *adopted != setup).unwrap_or(setup)
}

/// The results in the working folder of leagues that this one extends by more engines or encounters.
pub fn smaller_leagues(setup: &Setup) -> Vec<(PathBuf, Results)> {
    let is_smaller =
        |stored: &Setup| setup.check_includes(stored).is_ok() && stored.check_includes(setup).is_err();
    let mut paths = unnamed_results();
    paths.retain(|path| path.is_file() && read_setup(path).is_some_and(|stored| is_smaller(&stored)));
    paths.sort();
    let read = |path: PathBuf| {
        let results = read_results(std::slice::from_ref(&path))
            .inspect_err(|error| tell!("warning: {error:#}"))
            .ok()?;
        // A later header may have more engines than the first.
        is_smaller(results.setup()).then_some((path, results))
    };
    paths.into_iter().filter_map(read).collect()
}

/// Takes their games, so that only the new pairings are played.
pub fn import(journal: &mut Journal, leagues: &[(PathBuf, Results)]) -> Result<()> {
    for (path, results) in leagues {
        let before = journal.results().games().len();
        journal.import(results)?;
        if let taken @ 1.. = journal.results().games().len() - before {
            tell!("{taken} games are taken over from {}", path.display());
        }
    }
    Ok(())
}

/// Whether these, in any order, were the balanced openings of an earlier release for some rule and size.
fn were_balanced_set(openings: &[Vec<Point>]) -> bool {
    let mut lines: Vec<String> =
        openings.iter().map(|moves| moves.iter().map(Point::to_string).collect()).collect();
    lines.sort();
    EARLIER_SETS.contains(&crc32fast::hash(lines.join("\n").as_bytes()))
}

fn unnamed_results() -> Vec<PathBuf> {
    let names = fs::read_dir(".")
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    names.filter(|name| name.starts_with(NAME[0]) && name.ends_with(NAME[1])).map(PathBuf::from).collect()
}
