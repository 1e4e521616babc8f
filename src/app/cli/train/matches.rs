//! The commands of training that play paired games: gate, trial and tune.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};

use super::{GameArgs, bar, load};
use crate::app::arena::{Pairs, Sprt, SprtVerdict};
use crate::app::cli::opening_set::load_openings;
use crate::app::cli::tournament::parse_sprt;
use crate::app::stderr::tell;
use crate::app::train::{Contest, Effort, Gate, Player, Starts, Tune, trial};
use crate::search::Params;

/// A long run that is killed still leaves its latest figures in the log.
const LOG_EVERY: u64 = 100;

/// What both sides of a match share.
#[derive(Args)]
struct Terms {
    #[command(flatten)]
    game: GameArgs,
    /// How many openings, each played with both colours [default: 300, or 50000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pairs: Option<u64>,
    /// A file, or `balanced` or `named` [default: the gate's own]
    #[arg(long, value_name = "SET")]
    openings: Option<PathBuf>,
    /// Nodes for each move, give or take a fifth
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Milliseconds for each move, in place of nodes
    #[arg(long, value_name = "MS", conflicts_with = "nodes")]
    time_ms: Option<u32>,
    /// Milliseconds for each side's whole game, in place of nodes
    #[arg(long, value_name = "MS", conflicts_with = "nodes")]
    clock_ms: Option<u32>,
    /// Change one of the search's numbers, for the first player only in a gate
    #[arg(long, value_name = "NAME=N")]
    set: Vec<String>,
}

impl Terms {
    fn pairs(&self) -> u64 {
        self.pairs.unwrap_or(300)
    }

    fn gate(&self) -> Result<Gate> {
        let GameArgs { rule, ref size, seed } = self.game;
        let duration = |ms: u32| Duration::from_millis(ms.into());
        let effort = match (self.clock_ms.map(duration), self.time_ms.map(duration)) {
            (None, None) => Effort::Nodes(self.nodes),
            (game, per_move) => Effort::Time { per_move, game },
        };
        let starts = match (&self.openings, size.as_slice()) {
            (None, sizes) => Starts::built_in(rule, sizes),
            (Some(set), &[size]) => Starts(vec![(size, load_openings(set, rule, size, None)?)]),
            (Some(_), _) => bail!("--openings needs a single --size"),
        };
        Ok(Gate { rule, starts, effort, seed })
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
    /// Stop once a sequential test decides between two Elo differences
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", value_parser = parse_sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
}

impl GateArgs {
    pub fn run(self) -> Result<()> {
        let (rule, sprt) = (self.terms.game.rule, self.sprt);
        sprt.as_ref().map_or(Ok(()), Sprt::check)?;
        let players =
            [&self.terms.first_player(&self.first)?, &Player::new(load(&self.second, rule)?.as_ref(), rule)];
        let pairs = self.terms.pairs.or(sprt.map(|_| 50_000)).unwrap_or(self.terms.pairs());
        let results = gate(&self.terms.gate()?, players, Pairs::default(), pairs, |results| {
            if sprt.and_then(|sprt| sprt.verdict(results)).is_some() { Break(()) } else { Continue(()) }
        });
        let test = match sprt.map(|sprt| sprt.verdict(&results)) {
            None => "",
            Some(None) => ", undecided",
            Some(Some(SprtVerdict::Accepted)) => ", accepted",
            Some(Some(SprtVerdict::Rejected)) => ", rejected",
        };
        Ok(writeln!(io::stdout(), "{}{test}", verdict(&results))?)
    }
}

/// [`Gate::run`], with a progress bar. Where that cannot be seen, the standing is logged.
pub fn gate(
    gate: &Gate,
    players: [&Player; 2],
    results: Pairs,
    pairs: u64,
    go_on: impl Fn(&Pairs) -> ControlFlow<()> + Sync,
) -> Pairs {
    let bar = bar("pairs", pairs);
    gate.run(players, results, pairs, |results| {
        bar.set_position(results.count());
        bar.set_message(verdict(results));
        if bar.is_hidden() && results.count().is_multiple_of(LOG_EVERY) && results.count() < pairs {
            tell!("so far {}", verdict(results));
        }
        go_on(results)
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
        let (player, bar) = (self.terms.first_player(&self.weights)?, bar("pairs", self.terms.pairs()));
        let results = trial(&self.terms.gate()?, &player, &contests, self.terms.pairs(), |results| {
            bar.inc(1);
            if bar.position().is_multiple_of(LOG_EVERY) {
                bar.suspend(|| tell!("{}", table(results)));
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
    /// The share of its step by which a won pair moves each number
    #[arg(long, default_value_t = 0.05)]
    rate: f64,
}

impl TuneArgs {
    pub fn run(self) -> Result<()> {
        ensure!(self.rate > 0.0 && self.rate <= 1.0, "--rate must be above 0 and at most 1");
        let (player, bar) = (self.terms.first_player(&self.weights)?, bar("pairs", self.terms.pairs()));
        let tuned = Tune { gate: self.terms.gate()?, pairs: self.terms.pairs(), rate: self.rate }.run(
            &player,
            |params| {
                bar.inc(1);
                let pairs = bar.position();
                if pairs.is_multiple_of(LOG_EVERY) {
                    bar.suspend(|| tell!("{pairs} pairs: {}", describe(params)));
                }
            },
        );
        drop(bar);
        Ok(writeln!(io::stdout(), "{}", describe(&tuned))?)
    }
}
