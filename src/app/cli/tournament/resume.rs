//! The built-in openings are redrawn at times. A match that began with an earlier set goes on with it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::app::arena::{Setup, read_setup};
use crate::grid::Point;

/// How a results file is named when no `--out` is given, around its set-up's fingerprint.
pub const NAME: [&str; 2] = ["match-", ".jsonl"];
/// The checksum of each balanced set of an earlier release. A stored match may still be playing it.
const EARLIER_SETS: [u32; 5] = [0xf5d9_aaf2, 0x97f3_a6eb, 0xe145_00c0, 0xba7b_450e, 0x7964_a27c];

/// A set-up with the balanced openings, or with those in the header of its stored results. Those are in `out`, or
/// else in any shard's file in the working folder.
pub fn with_stored_openings(setup: Setup, out: Option<&Path>) -> Setup {
    let paths = out.map_or_else(unnamed_results, |path| vec![path.into()]);
    let stored = paths.iter().filter(|path| path.is_file()).filter_map(|path| read_setup(path));
    let adopted = stored.filter_map(|stored| {
        let adopted = Setup { openings: stored.openings.clone(), ..setup.clone() };
        let is_balanced = adopted == setup || were_balanced_set(&adopted.openings);
        (is_balanced && adopted.fingerprint() == stored.fingerprint()).then_some(adopted)
    });
    // Results with today's set come first.
    adopted.min_by_key(|adopted| *adopted != setup).unwrap_or(setup)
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
