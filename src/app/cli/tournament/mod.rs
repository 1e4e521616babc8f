//! `tengen match`: plays a tournament, or merges and reports earlier ones.

mod engine_spec;
mod exports;
mod plan;
mod progress;
mod resume;

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result};

use crate::app::arena::{
    Anchor, Entrant, Journal, Log, MatchInfo, Results, Runner, Setup, Shard, Summary, read_results,
};
use crate::app::atomic_file::cannot_write;
use crate::app::stderr::tell;
use engine_spec::EngineSpec;
use exports::Exports;
use plan::Plan;
pub use plan::parse_sprt;
use progress::Progress;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tengen match tengen ./pbrain-rival --time-ms 200 --pairs 100 -j 4
  tengen match tengen,level=4 tengen,level=3 --nodes 20000 --sprt 0,50
  tengen match --config league.toml --shard 2/8
  tengen match --merge match-*.jsonl --html report.html")]
pub struct Match {
    /// `tengen` or a program, then any of ,name= ,arg= ,level= ,weights= ,info.KEY= and limits such as ,nodes=
    #[arg(value_name = "ENGINE", required_unless_present_any = ["config", "merge"])]
    engines: Vec<String>,
    /// A tournament in TOML. Flags override it, and ENGINEs join it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Play only part I of N of the schedule
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Play nothing: report these results files as one, and save them to --out if it is given
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["engines", "config", "shard", "Plan", "EngineSpec"])]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    plan: Plan,
    #[command(flatten, next_help_heading = "Limits for every engine")]
    each: EngineSpec,
    /// The results file, to make or to resume [default: match-ID.jsonl, where ID stands for the set-up]
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Output")]
    exports: Exports,
    /// The tournament's name, for the reports
    #[arg(long, value_name = "TEXT", help_heading = "Output")]
    event: Option<String>,
    /// Give this engine this rating [default: the mean rating is 0]
    #[arg(long, value_name = "NAME[=ELO]", help_heading = "Output")]
    anchor: Option<Anchor>,
    /// Show the standings after every N games [default: every 5 minutes, if output is piped]
    #[arg(long, value_name = "N", help_heading = "Output", conflicts_with = "merge")]
    standings: Option<NonZeroU32>,
    /// Print the standings as one line of JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
}

impl Match {
    pub fn run(self) -> Result<ExitCode> {
        if self.merge.is_empty() { self.play() } else { self.merge() }?;
        Ok(ExitCode::SUCCESS)
    }

    fn play(&self) -> Result<()> {
        let plan = self.read_plan()?;
        let (mut setup, entrants) = plan.resolve()?;
        if plan.has_balanced_openings() {
            setup = resume::with_stored_openings(setup, self.out.as_deref());
        }
        let anchor = self.anchor.clone().map(Ok).or(plan.anchor.as_deref().map(str::parse)).transpose()?;
        check_anchor(anchor.as_ref(), &setup)?;
        let part = self.shard.map(|shard| format!("-{shard}")).unwrap_or_default();
        let path = self.out.clone().unwrap_or(resume::NAME.join(&(setup.fingerprint() + &part)).into());
        let inputs =
            [Some(path.as_path()), self.config.as_deref(), plan.opening_file()].into_iter().flatten();
        self.exports.check(inputs.chain(entrants.iter().flat_map(Entrant::files)))?;

        let open_log = |path: &Path| Log::open(path).map(Arc::new).with_context(|| cannot_write(path));
        let log = self.exports.log.as_deref().map(open_log).transpose()?;
        let (shard, concurrency) =
            (self.shard.unwrap_or(Shard::WHOLE), plan.concurrency.map_or(1, |games| games.get().into()));
        let runner = Runner { setup: &setup, entrants: &entrants, shard, concurrency, log: log.as_ref() };
        let event = self.event.clone().or(plan.event.clone()).unwrap_or_default();
        let mut info = MatchInfo { event, date: today(), about: runner.check_engines()? };

        let earlier = if self.out.is_none() { resume::smaller_leagues(&setup) } else { Vec::new() };
        for (_, results) in &earlier {
            let later = std::mem::replace(&mut info, results.info.clone());
            info.update(&later);
        }
        let mut journal = Journal::open(&path, &setup, &info)?;
        resume::import(&mut journal, &earlier)?;

        let mut progress =
            Progress::start(&runner, journal.results(), &path, self.standings, anchor.as_ref());
        runner.run(&mut journal, |results, game| progress.advance(results, game))?;
        drop(progress);
        if let Some(failure) = log.and_then(|log| log.failure()) {
            tell!("warning: the log stops short: {failure}");
        }
        self.report(journal.results(), anchor.as_ref())
    }

    fn read_plan(&self) -> Result<Plan> {
        let file = self.config.as_deref().map(Plan::read).transpose()?.unwrap_or_default();
        let engine = self.engines.iter().map(|text| text.parse()).collect::<Result<_>>()?;
        Ok(Plan { each: self.each.clone(), engine, ..self.plan.clone() }.over(file))
    }

    fn merge(&self) -> Result<()> {
        let mut results = read_results(&self.merge)?;
        check_anchor(self.anchor.as_ref(), results.setup())?;
        self.exports.check(self.merge.iter().chain(&self.out).map(PathBuf::as_path))?;
        results
            .info
            .update(&MatchInfo { event: self.event.clone().unwrap_or_default(), ..MatchInfo::default() });
        let Some(path) = &self.out else { return self.report(&results, self.anchor.as_ref()) };
        let mut journal = Journal::open(path, results.setup(), &results.info)?;
        journal.import(&results)?;
        self.report(journal.results(), self.anchor.as_ref())
    }

    fn report(&self, results: &Results, anchor: Option<&Anchor>) -> Result<()> {
        let summary = Summary::new(results, anchor);
        let exported = self.exports.write(results, &summary);
        let text = if self.json { serde_json::to_string(&summary)? + "\n" } else { summary.to_string() };
        let printed = io::stdout().write_all(text.as_bytes());
        exported.and(printed.map_err(Into::into))
    }
}

fn check_anchor(anchor: Option<&Anchor>, setup: &Setup) -> Result<()> {
    anchor.map_or(Ok(()), |anchor| anchor.index_in(setup).map(drop))
}

/// In UTC, as 2026-01-31.
fn today() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH))
        .to_string()
        .chars()
        .take(10)
        .collect()
}
