//! What a running match shows on standard error: a bar on a terminal, and in a log a line and the standings now and then.

use std::num::NonZeroU32;
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::app::arena::{Anchor, MatchGame, Results, Runner, Summary};
use crate::app::stderr::tell;

const LOG_EVERY: Duration = Duration::from_secs(30);

const STANDINGS_EVERY: Duration = Duration::from_secs(300);

pub struct Progress<'a> {
    bar: ProgressBar,
    logged: Instant,
    /// After how many games the standings are shown, if not by the clock.
    standings_every: Option<NonZeroU32>,
    standings_shown: Instant,
    anchor: Option<&'a Anchor>,
}

impl<'a> Progress<'a> {
    pub fn start(
        runner: &Runner,
        results: &Results,
        path: &Path,
        standings_every: Option<NonZeroU32>,
        anchor: Option<&'a Anchor>,
    ) -> Self {
        let scheduled = runner.setup.games();
        let is_ours = |game: &&MatchGame| game.number <= scheduled && runner.shard.contains(game.number);
        let (done, total) = (results.games().filter(is_ours).count() as u64, runner.shard.size(scheduled));
        tell!("{done} of {total} games are in {}; the same command resumes", path.display());
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {eta:>3}  {wide_msg}");
        let bar =
            ProgressBar::new(total).with_style(style.expect("the template is valid")).with_position(done);
        let bar = bar.with_message(running_score(results)).with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        bar.tick();
        Self { bar, logged: Instant::now(), standings_every, standings_shown: Instant::now(), anchor }
    }

    pub fn advance(&mut self, results: &Results, game: &MatchGame) {
        if let Some(complaint) = game.complaint() {
            self.bar.suspend(|| tell!("game {}: {complaint}", game.number));
        }
        self.bar.inc(1);
        if !self.bar.is_hidden() {
            self.bar.set_message(running_score(results));
        } else if self.logged.elapsed() >= LOG_EVERY {
            self.logged = Instant::now();
            tell!("{} games: {}", self.bar.position(), running_score(results));
        }
        let by_clock = self.bar.is_hidden() && self.standings_shown.elapsed() >= STANDINGS_EVERY;
        if self
            .standings_every
            .map_or(by_clock, |games| self.bar.position().is_multiple_of(games.get().into()))
        {
            self.standings_shown = Instant::now();
            let tables: String =
                Summary::new(results, self.anchor).leaders().iter().map(ToString::to_string).collect();
            self.bar.suspend(|| tell!("After {} games:\n{tables}", results.games().len()));
        }
    }
}

/// The first engine's.
fn running_score(results: &Results) -> String {
    let (setup, totals) = (results.setup(), results.total(0));
    let [losses, draws, wins] = totals.games;
    let llr = setup.sprt.map(|sprt| format!("  LLR {:.2}", sprt.llr(results.tested()))).unwrap_or_default();
    format!("{} +{wins} ={draws} -{losses}{llr}  Elo {}", setup.engines[0].name, totals.pairs.elo())
}
