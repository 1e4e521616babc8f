//! The commands of training that make games and weights: play, label and fit.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::{ExtraArgs, GameArgs, bar, load, parse_keep, parse_rate, save};
use crate::app::arena::Shard;
use crate::app::atomic_file::AtomicFile;
use crate::app::stderr::tell;
use crate::app::train::{Fit, Purpose, Samples, SelfPlay, SelfPlayWriter, read_games};
use crate::evaluate::Weights;
use crate::game::Rule;
use crate::record::SelfPlayGame;

/// What `play` and `label` share.
#[derive(Args)]
struct Batch {
    /// The file of games
    out: PathBuf,
    #[command(flatten)]
    game: GameArgs,
    /// The player: a weight file, `embedded`, or `none` for the hand-set tables
    #[arg(long, value_name = "FILE", default_value = "embedded")]
    weights: PathBuf,
    /// Play only part I of N of the games
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
}

impl Batch {
    fn run(self, purpose: Purpose, games: u32, nodes: u64) -> Result<()> {
        let Self { game: GameArgs { rule, size, seed }, shard, .. } = self;
        let weights = load(&self.weights, rule)?;
        let batch =
            SelfPlay { rule, sizes: &size, weights: weights.as_ref(), purpose, nodes, seed, games, shard };
        play(&batch, batch.open(&self.out)?, &self.out, || ControlFlow::Continue(())).map(drop)
    }
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    batch: Batch,
    /// How many games, over all shards
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u32,
    /// Each move ends with the iteration that reaches this many nodes
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    extras: ExtraArgs,
}

impl Play {
    pub fn run(self) -> Result<()> {
        self.batch.run(self.extras.purpose()?, self.games, self.nodes)
    }
}

#[derive(Args)]
pub struct Label {
    #[command(flatten)]
    batch: Batch,
    /// How many positions, over all shards
    #[arg(long, value_name = "N", default_value_t = 3000)]
    positions: u32,
    /// Nodes for each
    #[arg(long, value_name = "N", default_value_t = 250_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
}

impl Label {
    pub fn run(self) -> Result<()> {
        self.batch.run(Purpose::Labels, self.positions, self.nodes)
    }
}

/// `go_on` is asked after each game.
pub fn play(
    batch: &SelfPlay<'_>,
    file: SelfPlayWriter,
    path: &Path,
    go_on: impl Fn() -> ControlFlow<()> + Sync,
) -> Result<ControlFlow<()>> {
    let bar = bar("games", 0);
    batch.run(file, |done, total| {
        bar.set_position(done);
        if bar.length() != Some(total) {
            bar.set_length(total);
            bar.reset_eta();
            bar.suspend(|| tell!("{done} of {total} games are in {}", path.display()));
        }
        go_on()
    })
}

#[derive(Args)]
pub struct FitArgs {
    /// Files of games, all of one rule
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The weight file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Start from a weight file, `embedded`, or `none`
    #[arg(long, value_name = "FILE", default_value = "none")]
    from: PathBuf,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=1000))]
    epochs: u32,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.003, value_parser = parse_rate)]
    rate: f32,
    /// The share of the starting weights in the result, so that what earlier games taught is not lost
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = parse_keep)]
    keep: f32,
    /// Fixes the starting noise and the order of the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl FitArgs {
    pub fn run(self) -> Result<()> {
        // A long fit must not end at a file that cannot be written.
        AtomicFile::new(&self.out, true)?;
        let (rule, games) = read_files(&self.games)?;
        let start = load(&self.from, rule)?;
        let Self { epochs, rate, keep, seed, .. } = self;
        let plan = Fit { start: start.as_ref(), epochs, rate, keep, seed };
        ensure!(
            keep == 0.0 || plan.can_keep(),
            "--keep needs --from with weights of the architecture rays or threats"
        );
        save(&self.out, &fit(&plan, &prepare(rule, games), || ())?.to_bytes())
    }
}

/// The games of these files, which must all have one rule.
pub fn read_files(paths: &[PathBuf]) -> Result<(Rule, Vec<SelfPlayGame>)> {
    let (mut rule, mut games) = (None::<Rule>, Vec::new());
    for path in paths {
        let (its_rule, its_games) = read_games(path)?;
        let first = *rule.get_or_insert(its_rule);
        ensure!(
            its_rule == first,
            "{} holds {its_rule} games, and the files before it {first}",
            path.display()
        );
        games.extend(its_games);
    }
    Ok((rule.unwrap_or_default(), games))
}

/// [`Samples::new`], with a word on how many there are.
pub fn prepare(rule: Rule, games: Vec<SelfPlayGame>) -> Samples {
    let count = games.len();
    let samples = Samples::new(rule, games);
    let [training, held_out] = samples.counts();
    tell!("{count} games: {training} positions to fit, {held_out} held out");
    samples
}

/// `tick` is called after each batch.
pub fn fit(fit: &Fit<'_>, samples: &Samples, tick: impl Fn()) -> Result<Weights> {
    let (bar, mut epoch) = (bar("batches", 0), 0);
    fit.run(samples, |done, total, losses| {
        tick();
        bar.set_length(total);
        bar.set_position(done);
        if let Some([training, held_out]) = losses {
            epoch += 1;
            bar.suspend(|| tell!("epoch {epoch}: {training}; held out: {held_out}"));
        }
    })
}
