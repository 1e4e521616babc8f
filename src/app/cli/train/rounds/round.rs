//! One round. Each step leaves a file and is skipped or taken up again if that file is there.

use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::Result;

use super::Run;
use super::meter::Meter;
use super::record::RoundRecord;
use crate::app::arena::{Pairs, SprtVerdict};
use crate::app::atomic_file::save;
use crate::app::cli::train::{load_file, matches, steps};
use crate::app::stderr::tell;
use crate::app::train::{Effort, Fit, Gate, Player, SelfPlay, Starts};
use crate::evaluate::Weights;
use crate::game::Rule;
use crate::grid::Size;

pub struct Round<'a> {
    run: &'a Run,
    earlier: &'a [RoundRecord],
    number: usize,
    rule: Rule,
    sizes: &'a [Size],
    seed: u64,
    holder: Option<Weights>,
}

impl<'a> Round<'a> {
    pub fn new(run: &'a Run, earlier: &'a [RoundRecord], rule: Rule) -> Result<Self> {
        let (game, number) = (&run.args.game, earlier.len() + 1);
        let own = run.shares.iter().find(|share| share.rule == rule).and_then(|share| share.sizes.as_deref());
        let seed = game.seed.wrapping_mul(1000).wrapping_add(number as u64);
        let holder = run.best(earlier, rule)?;
        Ok(Self { run, earlier, number, rule, sizes: own.unwrap_or(&game.size), seed, holder })
    }

    /// Does what is left of the round, or as much as there is time for.
    pub fn finish(&self, record: RoundRecord) -> Result<RoundRecord> {
        let meter = Meter::start(record, self.run.folder.record(self.number))?;
        let (args, path) = (&self.run.args, self.run.folder.weights(self.number));
        let tick = || {
            meter.tick();
            self.in_time()
        };
        if !path.exists() {
            // Any results so far are those of a network that is gone.
            meter.update(|record| record.pairs = Pairs::default());
            if self.play(tick)?.is_break() {
                return meter.stop();
            }
            let ((rule, games), start) = (steps::read_files(&self.window()?)?, self.start()?);
            let samples = steps::prepare(rule, games);
            let fit = Fit {
                start: start.as_ref(),
                epochs: args.epochs,
                rate: args.rate,
                keep: args.keep,
                seed: self.seed,
            };
            save(&path, &steps::fit(&fit, &samples, || meter.tick())?.to_bytes())?;
        }
        let challenger = load_file(&path)?;
        let set = self.run.validation.iter().find(|set| set.rule() == self.rule);
        let metrics = set.map(|set| set.measure(Some(&challenger)));
        let games = self.run.folder.count_games(self.number)?.map_or(0, |(_, games)| games);
        metrics.inspect(|metrics| tell!("on the validation set: {metrics}"));
        meter.update(|record| (record.metrics, record.games) = (metrics, games));
        self.gate(&challenger, &meter);
        meter.stop()
    }

    /// Plays this machine's games. `go_on` is asked after each.
    pub fn play(&self, go_on: impl Fn() -> ControlFlow<()> + Sync) -> Result<ControlFlow<()>> {
        let Self { run: Run { args, folder, .. }, rule, sizes, seed, .. } = *self;
        let (weights, purpose) = (self.holder.as_ref(), self.run.purpose);
        let (nodes, games, shard) = (args.nodes.into(), args.games, args.shard);
        let batch = SelfPlay { rule, sizes, weights, purpose, nodes, seed, games, shard };
        let path = folder.games(self.number, shard);
        // A new release of the program has another embedded player, which is no reason to stop.
        steps::play(&batch, batch.adopt(&path)?, &path, go_on)
    }

    /// Whether more games would still be in time for the fit.
    pub fn wants_games(&self) -> ControlFlow<()> {
        if self.run.folder.weights(self.number).exists() { Break(()) } else { self.in_time() }
    }

    fn in_time(&self) -> ControlFlow<()> {
        if self.run.is_late() { Break(()) } else { Continue(()) }
    }

    /// The earlier rounds of this rule with their numbers, latest first.
    fn history(&self) -> impl Iterator<Item = (usize, &RoundRecord)> {
        (1..self.number).zip(self.earlier).rev().filter(|(_, record)| record.rule == self.rule)
    }

    fn window(&self) -> Result<Vec<std::path::PathBuf>> {
        let rounds = std::iter::once(self.number).chain(self.history().map(|(number, _)| number));
        let files = rounds.take(self.run.args.window.into()).map(|number| self.run.folder.all_games(number));
        Ok(files.collect::<Result<Vec<_>>>()?.concat())
    }

    /// The weights to fit from. After a failure, every other try starts from the first rule's best, which has
    /// often learned what holds under any rule.
    fn start(&self) -> Result<Option<Weights>> {
        let failures = self.history().take_while(|(_, record)| record.kept == Some(false)).count();
        self.run.best(self.earlier, if failures % 2 == 1 { self.run.shares[0].rule } else { self.rule })
    }

    /// Plays on until there is a verdict, or no time is left.
    fn gate(&self, challenger: &Weights, meter: &Meter) {
        let (args, rule) = (&self.run.args, self.rule);
        let nodes = args.gate_nodes.unwrap_or(args.nodes.saturating_mul(2));
        // Within one architecture equal nodes are equal time, and a busy machine cannot disturb them.
        let same =
            self.holder.as_ref().is_none_or(|holder| holder.architecture() == challenger.architecture());
        let effort = if same { Effort::Nodes(nodes.into()) } else { Effort::time_of(nodes) };
        let terms = Gate { rule, starts: Starts::built_in(rule, self.sizes), effort, seed: !self.seed };
        let players = [&Player::new(Some(challenger), rule), &Player::new(self.holder.as_ref(), rule)];

        let mut pairs = meter.update(|record| record.pairs);
        if args.sprt.verdict(&pairs).is_none() {
            pairs = matches::gate(&terms, players, pairs, args.pairs, |&pairs| {
                meter.update(|record| record.pairs = pairs);
                meter.tick();
                if args.sprt.verdict(&pairs).is_some() { Break(()) } else { self.in_time() }
            });
        }
        let decided = args.sprt.verdict(&pairs).map(|verdict| verdict == SprtVerdict::Accepted);
        let kept = decided.or((pairs.count() >= args.pairs).then(|| pairs.score() > 0.5));
        meter.update(|record| record.kept = kept);
    }
}
