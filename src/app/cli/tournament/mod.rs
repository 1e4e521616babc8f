//! `tengen match`: plays a tournament, or merges and reports earlier ones.

mod engine_spec;
mod plan;
mod progress;
mod resume;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use crate::app::arena::{Journal, Results, Runner, Shard, Summary, read_results, write_html, write_sgf};
use crate::app::cli::atomic_file::cannot_write;
use engine_spec::EngineSpec;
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
    /// Write a page with the tables and every game
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
    /// Write the games as SGF
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    sgf: Option<PathBuf>,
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
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let concurrency = plan.concurrency.map_or(1, |games| games.get().into());
        let runner = Runner { setup: &setup, entrants: &entrants, shard, concurrency };
        runner.check_engines()?;

        let part = self.shard.map(|shard| format!("-{shard}")).unwrap_or_default();
        let path = self.out.clone().unwrap_or(resume::NAME.join(&(setup.fingerprint() + &part)).into());
        let mut journal = Journal::open(&path, &setup)?;
        self.check_exports([&path].into_iter().chain(&self.config))?;
        let mut progress = Progress::start(&runner, journal.results(), &path);
        runner.run(&mut journal, |results, game| progress.advance(results, game))?;
        drop(progress);
        self.report(journal.results())
    }

    fn read_plan(&self) -> Result<Plan> {
        let file = self.config.as_deref().map(Plan::read).transpose()?.unwrap_or_default();
        let engine = self.engines.iter().map(|text| text.parse()).collect::<Result<_>>()?;
        Ok(Plan { each: self.each.clone(), engine, ..self.plan.clone() }.over(file))
    }

    fn merge(&self) -> Result<()> {
        let results = read_results(&self.merge)?;
        let journal = self.out.as_ref().map(|path| Journal::open(path, results.setup())).transpose()?;
        self.check_exports(self.merge.iter().chain(&self.out))?;
        let Some(mut journal) = journal else { return self.report(&results) };
        journal.extend(results.games().cloned())?;
        self.report(journal.results())
    }

    /// Finds out before the games, not after, that an export cannot be written or would destroy something.
    fn check_exports<'a>(&self, precious: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
        let mut precious: Vec<_> = precious.filter_map(|path| fs::canonicalize(path).ok()).collect();
        for path in self.html.iter().chain(&self.sgf) {
            let clashes = fs::canonicalize(path).is_ok_and(|path| precious.contains(&path));
            ensure!(!clashes, "{} is in use for this match; export to another file", path.display());
            File::options().append(true).create(true).open(path).with_context(|| cannot_write(path))?;
            precious.extend(fs::canonicalize(path));
        }
        Ok(())
    }

    fn report(&self, results: &Results) -> Result<()> {
        if let Some(path) = &self.html {
            File::create(path)
                .and_then(|file| write_html(results, file))
                .with_context(|| cannot_write(path))?;
        }
        if let Some(path) = &self.sgf {
            File::create(path)
                .and_then(|file| write_sgf(results, file))
                .with_context(|| cannot_write(path))?;
        }
        let summary = Summary::new(results);
        let text = if self.json { serde_json::to_string(&summary)? + "\n" } else { summary.to_string() };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
