//! The steps of training, each as a command of its own.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};

use super::{GameArgs, bar, load, save};
use crate::arena::{Pairs, Shard};
use crate::cli::draft::Draft;
use crate::evaluate::Weights;
use crate::game::Rule;
use crate::search::Params;
use crate::train::{Effort, Fit, Gate, Player, Samples, SelfPlay, Tune, read_games};

#[derive(Args)]
pub struct Play {
    /// The file of games
    out: PathBuf,
    #[command(flatten)]
    game: GameArgs,
    /// The player: a weight file, `embedded`, or `none` for the hand-set tables
    #[arg(long, value_name = "FILE", default_value = "embedded")]
    weights: PathBuf,
    /// How many games, over all shards
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u32,
    /// Each move ends with the iteration that reaches this many nodes
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Play only part I of N of the games
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let Self { game: GameArgs { rule, size, seed }, games, nodes, shard, .. } = self;
        let weights = load(&self.weights, rule)?;
        play(
            &SelfPlay { rule, sizes: &size, weights: weights.as_ref(), nodes, seed, games, shard },
            &self.out,
        )
    }
}

pub fn play(batch: &SelfPlay<'_>, path: &Path) -> Result<()> {
    let bar = bar("games", 0);
    batch.run(path, |done, total| {
        bar.set_position(done);
        if bar.length() != Some(total) {
            bar.set_length(total);
            bar.reset_eta();
            bar.suspend(|| eprintln!("{done} of {total} games are in {}", path.display()));
        }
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
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// Fixes the starting noise and the order of the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl FitArgs {
    pub fn run(self) -> Result<()> {
        ensure!(self.rate > 0.0 && self.rate <= 1.0, "--rate must be above 0 and at most 1");
        // A long fit must not end at a file that cannot be written.
        Draft::new(&self.out, true)?;
        let samples = read_samples(&self.games)?;
        let start = load(&self.from, samples.rule)?;
        let weights = fit(
            &Fit { start: start.as_ref(), epochs: self.epochs, rate: self.rate, seed: self.seed },
            &samples,
        )?;
        save(&self.out, &weights.to_bytes())
    }
}

pub fn read_samples(paths: &[PathBuf]) -> Result<Samples> {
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
    let count = games.len();
    let samples = Samples::new(rule.unwrap_or_default(), games);
    eprintln!(
        "{count} games: {} positions to fit, {} held out",
        samples.training.len(),
        samples.held_out.len()
    );
    Ok(samples)
}

pub fn fit(fit: &Fit<'_>, samples: &Samples) -> Result<Weights> {
    let (bar, mut epoch) = (bar("batches", 0), 0);
    fit.run(samples, |done, total, losses| {
        bar.set_length(total);
        bar.set_position(done);
        if let Some([training, held_out]) = losses {
            epoch += 1;
            bar.suspend(|| eprintln!("epoch {epoch}: {training}; held out: {held_out}"));
        }
    })
}

/// What both sides of a match share.
#[derive(Args)]
struct Terms {
    #[command(flatten)]
    game: GameArgs,
    /// How many openings, each played with both colours
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u64).range(1..))]
    pairs: u64,
    /// Nodes for each move
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Milliseconds for each move, in place of nodes
    #[arg(long, value_name = "MS", conflicts_with = "nodes")]
    time_ms: Option<u32>,
    /// Change one of the search's numbers, for the first player only
    #[arg(long, value_name = "NAME=N")]
    set: Vec<String>,
}

impl Terms {
    fn gate(&self) -> Gate<'_> {
        let effort = self
            .time_ms
            .map_or(Effort::Nodes(self.nodes), |ms| Effort::Time(Duration::from_millis(ms.into())));
        Gate { rule: self.game.rule, sizes: &self.game.size, effort, seed: self.game.seed }
    }

    fn first_player(&self, weights: &Path) -> Result<Player> {
        let mut player = Player::new(load(weights, self.game.rule)?.as_ref(), self.game.rule);
        for setting in &self.set {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let known = describe(&player.params);
            let entry = player.params.entries().into_iter().find(|entry| entry.0 == name);
            let value = value.parse().ok().filter(|value| (0..=10_000).contains(value));
            *entry.with_context(|| format!("--set {name:?} is none of {known}"))?.1 =
                value.with_context(|| format!("--set {name} needs a number from 0 to 10000"))?;
        }
        Ok(player)
    }
}

fn describe(params: &Params) -> String {
    params
        .clone()
        .entries()
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect::<Vec<_>>()
        .join(" ")
}

#[derive(Args)]
pub struct GateArgs {
    /// The challenger: a weight file, `embedded` or `none`
    #[arg(default_value = "embedded")]
    first: PathBuf,
    /// The holder
    #[arg(default_value = "embedded")]
    second: PathBuf,
    #[command(flatten)]
    terms: Terms,
}

impl GateArgs {
    pub fn run(self) -> Result<()> {
        let rule = self.terms.game.rule;
        let players =
            [&self.terms.first_player(&self.first)?, &Player::new(load(&self.second, rule)?.as_ref(), rule)];
        Ok(writeln!(io::stdout(), "{}", verdict(&gate(&self.terms.gate(), players, self.terms.pairs)))?)
    }
}

pub fn gate(gate: &Gate<'_>, players: [&Player; 2], pairs: u64) -> Pairs {
    let bar = bar("pairs", pairs);
    gate.run(players, pairs, |results| {
        bar.set_position(results.count());
        bar.set_message(verdict(results));
    })
}

pub fn verdict(results: &Pairs) -> String {
    format!("{:.1}% of {} games, Elo {}", 100.0 * results.score(), 2 * results.count(), results.elo())
}

#[derive(Args)]
pub struct TuneArgs {
    /// A weight file, `embedded` or `none`
    #[arg(default_value = "embedded")]
    weights: PathBuf,
    #[command(flatten)]
    terms: Terms,
    /// The share of its push by which a won pair moves each number
    #[arg(long, default_value_t = 0.05)]
    rate: f64,
}

impl TuneArgs {
    pub fn run(self) -> Result<()> {
        ensure!(self.rate > 0.0 && self.rate <= 1.0, "--rate must be above 0 and at most 1");
        let (player, bar) = (self.terms.first_player(&self.weights)?, bar("pairs", self.terms.pairs));
        let tuned = Tune { gate: self.terms.gate(), pairs: self.terms.pairs, rate: self.rate }.run(
            &player,
            |params| {
                bar.inc(1);
                // A long run that is killed still leaves its latest numbers in the log.
                let pairs = bar.position();
                if pairs.is_multiple_of(100) {
                    bar.suspend(|| eprintln!("{pairs} pairs: {}", describe(params)));
                }
            },
        );
        drop(bar);
        Ok(writeln!(io::stdout(), "{}", describe(&tuned))?)
    }
}
