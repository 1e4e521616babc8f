//! `tengen openings`: draws balanced openings, or sifts and converts a file of them.

use std::io::{self, Write};
use std::num::{NonZeroU8, NonZeroU16};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::balance::Balance;
use super::opening_set::load_openings;
use super::source::BoardArgs;
use crate::app::stderr::tell;
use crate::engine::Engine;
use crate::game::Position;
use crate::opening::{as_moves, as_offsets, is_new, random_openings};
use crate::platform::threads::STACK_BYTES;

/// Candidates that are judged together, for each thread.
const BATCH: usize = 32;
/// After this many lopsided candidates in a row, the terms are taken to be impossible.
const PATIENCE: usize = 20_000;

#[derive(clap::Args)]
pub struct Openings {
    #[command(flatten)]
    board: BoardArgs,
    /// Read a file of openings or of games, or the set `balanced` or `named`, in place of drawing at random
    #[arg(long, value_name = "SET", conflicts_with_all = ["stones", "seed"])]
    from: Option<PathBuf>,
    /// Cut each one that is read after this many moves
    #[arg(long, value_name = "N", requires = "from")]
    plies: Option<NonZeroU16>,
    /// How many to write [default: 20, or all with --from]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Stones in each: a number, or a range
    #[arg(long, value_name = "N[-M]", default_value = "3-7", value_parser = parse_stones)]
    stones: RangeInclusive<usize>,
    /// Nodes of the search that judges balance; 0 keeps all [default: 1000000, or 0 with --from]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Keep those whose win rate is within this many percent of 50
    #[arg(long, value_name = "PERCENT", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..50))]
    within: u8,
    /// The same seed gives the same openings, on any number of threads [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Openings to judge at once [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU8>,
    /// Write Gomocup's offsets from the centre in place of move lists
    #[arg(long)]
    offsets: bool,
}

fn parse_stones(text: &str) -> Result<RangeInclusive<usize>> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let range = least.parse().ok().zip(most.parse().ok()).filter(|&(a, b)| 1 <= a && a <= b && b <= 20);
    range.map(|(least, most)| least..=most).context("expected a number from 1 to 20, or a range such as 3-7")
}

impl Openings {
    pub fn run(self) -> Result<ExitCode> {
        let (rule, size) = (self.board.rule.unwrap_or_default(), self.board.size.unwrap_or_default());
        if let Some(source) = &self.from {
            let mut openings = load_openings(source, rule, size, self.plies)?;
            let read = openings.len();
            openings.retain(is_new());
            let count = self.count.unwrap_or(read).min(read);
            let kept = self.sift(openings.into_iter(), count, self.nodes.unwrap_or(0))?;
            tell!("kept {kept} of {read} openings");
        } else {
            let seed = self.seed.unwrap_or_else(rand::random);
            let count = self.count.unwrap_or(20);
            let candidates = random_openings(rule, size, self.stones.clone(), seed);
            let kept = self.sift(candidates, count, self.nodes.unwrap_or(1_000_000))?;
            ensure!(kept == count, "found only {kept} of {count} openings; widen --stones or --within");
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Writes the first `count` balanced candidates as they are found, and returns how many it wrote.
    fn sift(
        &self,
        mut candidates: impl Iterator<Item = Position>,
        count: usize,
        nodes: u64,
    ) -> Result<usize> {
        let balance = Balance { nodes, within: f64::from(self.within) / 100.0 };
        let threads = self.threads.map_or(0, |threads| threads.get().into());
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).num_threads(threads).build()?;
        let bar = ProgressBar::new(count as u64);
        let (mut kept, mut misses) = (0, 0);
        while kept < count && (misses < PATIENCE || self.from.is_some()) {
            let batch: Vec<_> = candidates.by_ref().take(BATCH * pool.current_num_threads()).collect();
            if batch.is_empty() {
                break;
            }
            let judge =
                |engine: &mut _, opening| if nodes == 0 { Ok(true) } else { balance.holds(opening, engine) };
            let verdicts: Result<Vec<_>, _> =
                pool.install(|| batch.par_iter().map_init(Engine::new, judge).collect());
            misses += batch.len();
            for (opening, _) in batch.iter().zip(verdicts?).filter(|&(_, even)| even).take(count - kept) {
                let line = if self.offsets { as_offsets(opening) } else { as_moves(opening) };
                bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
                bar.inc(1);
                (kept, misses) = (kept + 1, 0);
            }
        }
        bar.finish_and_clear();
        Ok(kept)
    }
}
