//! The commands of training that play paired games: gate, trial and tune.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};

use super::{GameArgs, bar, load};
use crate::arena::Pairs;
use crate::search::Params;
use crate::train::{Contest, Effort, Gate, Player, Tune, trial};

/// A long run that is killed still leaves its latest figures in the log.
const LOG_EVERY: u64 = 100;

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
    /// Change one of the search's numbers, for the first player only in a gate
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
            let (index, [value]) = read_setting(setting).with_context(|| format!("--set {setting:?}"))?;
            *player.params.entries()[index].1 = value;
        }
        Ok(player)
    }
}

/// From `NAME=A,B,...`: the number's place among the search's, and its values.
fn read_setting<const N: usize>(setting: &str) -> Result<(usize, [i32; N])> {
    let (name, values) = setting.split_once('=').unwrap_or((setting, ""));
    let mut params = Params::default();
    let index = params.entries().iter().position(|entry| entry.0 == name);
    let index = index.with_context(|| format!("the name is none of {}", describe(&params)))?;
    let value = |text: &str| text.parse().ok().filter(|value| (0..=10_000).contains(value));
    let values: Option<Vec<i32>> = values.split(',').map(value).collect();
    let values = values.and_then(|values| values.try_into().ok());
    Ok((index, values.with_context(|| format!("it needs {N} of the numbers from 0 to 10000"))?))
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
pub struct TrialArgs {
    /// A number of the search and two settings for it; the result is the first one's
    #[arg(required = true, value_name = "NAME=A,B")]
    contests: Vec<String>,
    /// A weight file, `embedded` or `none`
    #[arg(long, value_name = "FILE", default_value = "embedded")]
    weights: PathBuf,
    #[command(flatten)]
    terms: Terms,
}

impl TrialArgs {
    pub fn run(self) -> Result<()> {
        let mut contests: Vec<Contest> = Vec::new();
        for text in &self.contests {
            let (index, settings) = read_setting(text).with_context(|| format!("{text:?}"))?;
            ensure!(contests.iter().all(|known| known.index != index), "{text:?}: the name is given twice");
            contests.push(Contest { index, settings });
        }
        let table = |results: &[Pairs]| -> String {
            self.contests
                .iter()
                .zip(results)
                .map(|(text, pairs)| format!("{text}: {}\n", verdict(pairs)))
                .collect()
        };
        let (player, bar) = (self.terms.first_player(&self.weights)?, bar("pairs", self.terms.pairs));
        let results = trial(&self.terms.gate(), &player, &contests, self.terms.pairs, |results| {
            bar.inc(1);
            if bar.position().is_multiple_of(LOG_EVERY) {
                bar.suspend(|| eprintln!("{}", table(results)));
            }
        });
        drop(bar);
        Ok(write!(io::stdout(), "{}", table(&results))?)
    }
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
                let pairs = bar.position();
                if pairs.is_multiple_of(LOG_EVERY) {
                    bar.suspend(|| eprintln!("{pairs} pairs: {}", describe(params)));
                }
            },
        );
        drop(bar);
        Ok(writeln!(io::stdout(), "{}", describe(&tuned))?)
    }
}
