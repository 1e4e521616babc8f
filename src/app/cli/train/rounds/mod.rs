//! The whole loop: play, fit, score, gate, and again, for one rule or for several in turn.

mod folder;
mod meter;
mod record;
mod report;
mod round;
mod share;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use folder::Folder;
use record::RoundRecord;
pub use report::Report;
use round::Round;
use share::Share;

use super::score::read_validation;
use super::{ExtraArgs, GameArgs, load, load_file, matches, parse_keep, parse_rate};
use crate::app::arena::{Shard, Sprt};
use crate::app::cli::tournament::parse_sprt;
use crate::app::stderr::tell;
use crate::app::train::{Purpose, Validation};
use crate::evaluate::Weights;
use crate::game::Rule;

const ROUNDS: u32 = 8;
/// How often a machine that only plays looks for the next round.
const POLL: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Rounds {
    /// The folder for the games and weights of each round, and for best.weights
    #[arg(required = true)]
    folder: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
    /// Train this rule among others, for this share of the time: renju=2, freestyle@15,20=3
    #[arg(long, value_name = "RULE[@SIZES][=N]", conflicts_with = "rule")]
    share: Vec<Share>,
    /// The first player: a weight file, `embedded`, or `none` for the hand-set tables [default: the folder's, or none]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// End once the folder has this many rounds [default: 8, or no limit with --hours]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// End after this long; a fit that has begun is finished first
    #[arg(long, value_name = "HOURS", value_parser = parse_hours)]
    hours: Option<Duration>,
    /// Be machine I of N on a shared folder. Each plays its part of the games, and the first does the rest
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,

    /// Games of self-play in each round
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(2..))]
    games: u32,
    /// Nodes for each move of self-play
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    #[command(flatten)]
    extras: ExtraArgs,

    /// A fit uses the games of this many of its rule's rounds
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    window: u16,
    /// Passes over those games
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=1000))]
    epochs: u32,
    /// The learning rate at the start of each fit
    #[arg(long, default_value_t = 0.003, value_parser = parse_rate)]
    rate: f32,
    /// The share of the starting weights in each fit's result, so that what earlier games taught is not lost
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = parse_keep)]
    keep: f32,
    /// A set from `tengen train label`, in place of any that is built in for its rule
    #[arg(long, value_name = "FILE")]
    validation: Vec<PathBuf>,

    /// Nodes for each move of the gate [default: twice --nodes]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    gate_nodes: Option<u32>,
    /// The gate's sequential test
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", default_value = "-10,10")]
    #[arg(value_parser = parse_sprt, allow_hyphen_values = true)]
    sprt: Sprt,
    /// The most pairs in a gate. If the test is still open, a score above 50% passes
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    pairs: u64,
}

fn parse_hours(text: &str) -> Result<Duration> {
    let hours = text.parse().ok().filter(|&hours: &f64| hours > 0.0 && hours <= 1e6);
    Ok(Duration::from_secs_f64(3600.0 * hours.context("it must be above 0 and at most 1000000")?))
}

/// A file is read once, since it may be a pipe.
fn load_for_each_rule(name: &Path) -> Result<Vec<Option<Weights>>> {
    match name.to_str() {
        Some("embedded") => Ok(Rule::ALL.map(|rule| Some(Weights::embedded(rule))).into()),
        _ => Ok(vec![load(name, Rule::default())?; Rule::ALL.len()]),
    }
}

/// A run of the loop.
struct Run {
    args: Rounds,
    folder: Folder,
    shares: Vec<Share>,
    purpose: Purpose,
    /// The first player under each of [`Rule::ALL`], if `--from` names one.
    from: Option<Vec<Option<Weights>>>,
    validation: Vec<Validation>,
    deadline: Option<Instant>,
}

impl Rounds {
    pub fn run(mut self) -> Result<()> {
        self.sprt.check()?;
        let purpose = self.extras.purpose()?;
        let from = self.from.as_deref().map(load_for_each_rule).transpose()?;
        let mut validation: Vec<_> =
            self.validation.iter().map(|path| read_validation(path)).collect::<Result<_>>()?;
        let shares = Share::or_sole(&self.share, &self.game)?;
        for rule in validation.iter().map(Validation::rule) {
            let is_trained = shares.iter().any(|share| share.rule == rule);
            ensure!(is_trained, "a --validation set is of {rule}, which this run does not train");
        }
        validation.extend(shares.iter().filter_map(|share| Validation::embedded(share.rule)));
        let folder = Folder::create(self.folder.take().context("a folder is needed")?)?;
        let deadline = self.hours.map(|hours| Instant::now() + hours);
        let run = Run { args: self, folder, shares, purpose, from, validation, deadline };
        if run.args.shard.is_first() { run.lead() } else { run.help() }
    }
}

impl Run {
    fn last_round(&self) -> usize {
        self.args.rounds.unwrap_or(if self.deadline.is_some() { u32::MAX } else { ROUNDS }) as usize
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn lead(&self) -> Result<()> {
        let (_lock, mut records) = (self.folder.lock()?, self.folder.records(self.shares[0].rule)?);
        let rule = self.args.game.rule;
        if let Some(first) = records.first().filter(|_| self.args.share.is_empty()) {
            let known = records.iter().any(|record| record.rule == rule);
            ensure!(
                known,
                "the folder holds rounds of {}: say so with --rule, or add {rule} with --share",
                first.rule
            );
        }
        for index in 0..self.last_round() {
            if index == records.len() {
                if self.is_late() {
                    break;
                }
                records.push(RoundRecord::new(Share::next(&self.shares, &records)));
            }
            if records[index].kept.is_none() {
                self.commit(&records)?;
                let record = records[index].clone();
                records[index] = Round::new(self, &records[..index], record.rule)?.finish(record)?;
            }
            let RoundRecord { rule, kept: Some(kept), pairs, .. } = &records[index] else { break };
            let (result, fate) = (matches::verdict(pairs), if *kept { "kept" } else { "dropped" });
            let rule = if self.args.share.is_empty() { String::new() } else { format!(" for {rule}") };
            writeln!(io::stdout(), "round {}: {result}, {fate}{rule}", index + 1)?;
        }
        self.commit(&records)?;
        if self.is_late() {
            tell!("the time is up; the same command goes on from here");
            return Ok(());
        }
        let best = self.best(&records, records[0].rule)?;
        best.map(drop).context("no network has beaten the hand-set tables yet; use more --games or --rounds")
    }

    /// Plays this machine's part of each round that the first machine opens.
    fn help(&self) -> Result<()> {
        tell!("playing this machine's part of each round that --shard 1/N opens");
        let mut played = 0;
        while !self.is_late() {
            let records = self.folder.records(self.shares[0].rule)?;
            match records.split_last() {
                _ if records.iter().filter(|record| record.kept.is_some()).count() >= self.last_round() => {
                    break;
                }
                Some((record, earlier)) if records.len() > played => {
                    let round = Round::new(self, earlier, record.rule)?;
                    let _ = round.play(|| round.wants_games())?;
                    played = records.len();
                }
                _ => sleep(POLL),
            }
        }
        Ok(())
    }

    /// The last network that these rounds kept for a rule, or else the first player.
    fn best(&self, records: &[RoundRecord], rule: Rule) -> Result<Option<Weights>> {
        let kept = records.iter().rposition(|record| record.rule == rule && record.kept == Some(true));
        match (kept, &self.from) {
            (Some(index), _) => load_file(&self.folder.weights(index + 1)).map(Some),
            (None, Some(from)) => Ok(from[rule as usize].clone()),
            (None, None) => self.folder.best(rule),
        }
    }

    /// Brings the best weights and the page up to date.
    fn commit(&self, records: &[RoundRecord]) -> Result<()> {
        for rule in Rule::ALL.into_iter().filter(|&rule| records.iter().any(|record| record.rule == rule)) {
            if let Some(best) = self.best(records, rule)? {
                self.folder.save_best(&best, rule, rule == records[0].rule)?;
            }
        }
        report::save_page(records, &self.folder.page())
    }
}
