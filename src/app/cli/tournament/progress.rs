//! What a running match shows on standard error: a bar on a terminal, and now and then a line in a log.

use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::app::arena::{MatchGame, Results, Runner};

const LOG_EVERY: Duration = Duration::from_secs(30);

pub struct Progress {
    bar: ProgressBar,
    logged: Instant,
}

impl Progress {
    pub fn start(runner: &Runner, results: &Results, path: &Path) -> Self {
        let scheduled = runner.setup.games();
        let is_ours = |game: &&MatchGame| game.number <= scheduled && runner.shard.contains(game.number);
        let (done, total) = (results.games().filter(is_ours).count() as u64, runner.shard.size(scheduled));
        eprintln!("{done} of {total} games are in {}; the same command resumes", path.display());
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {eta:>3}  {wide_msg}");
        let bar =
            ProgressBar::new(total).with_style(style.expect("the template is valid")).with_position(done);
        let bar = bar.with_message(running_score(results)).with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        bar.tick();
        Self { bar, logged: Instant::now() }
    }

    pub fn advance(&mut self, results: &Results, game: &MatchGame) {
        if let Some(complaint) = game.complaint() {
            self.bar.suspend(|| eprintln!("game {}: {complaint}", game.number));
        }
        self.bar.inc(1);
        if !self.bar.is_hidden() {
            self.bar.set_message(running_score(results));
        } else if self.logged.elapsed() >= LOG_EVERY {
            self.logged = Instant::now();
            eprintln!("{} games: {}", self.bar.position(), running_score(results));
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
