//! `tengen review`: judges every move of a game.

mod html;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{fmt, io};

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::args::SearchArgs;
use super::garbled::Garbled;
use super::input::{InputArgs, Question};
use crate::app::atomic_file::{AtomicFile, is_same_file, save_with};
use crate::app::stderr::tell;
use crate::engine::{Engine, Limits, Stop};
use crate::game::printable;
use crate::opening::OpeningRule;
use crate::record::{Format, Record, Writer};
use crate::review;

const DEFAULT_TIME: Duration = Duration::from_millis(200);
/// How often progress is told where there is no terminal to draw a bar on.
const LOG_EVERY: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(
    mut_arg("words", |arg| arg.value_name("GAME").help("Game files (- is standard input), moves such as h8i9j10, or a JSON object")),
    mut_arg("time_ms", |arg| arg.help("Search each move for this many milliseconds [default: 200, if no other limit is given]")),
    mut_arg("level", |arg| arg.hide(true)),
    mut_arg("no_random", |arg| arg.hide(true)),
    mut_arg("seed", |arg| arg.hide(true))
)]
pub struct Review {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// The opening rule of the games, whose stones are no mistakes [default: what each file says]
    #[arg(long, value_name = "RULE", ignore_case = true)]
    opening: Option<OpeningRule>,
    /// Write the games as SGF, with comments and better lines
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Write a page with the board and a graph of the win rate
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

impl Review {
    pub fn run(self) -> Result<ExitCode> {
        if let Some(html) = &self.html {
            ensure!(
                !self.sgf.iter().any(|sgf| is_same_file(html, sgf)),
                "--sgf and --html name the same file"
            );
            ensure!(
                !self.input.reads(html),
                "{} is the game to review: write the page to another file",
                html.display()
            );
        }
        self.sgf.iter().try_for_each(|path| self.input.source.protect_rest(path))?;
        self.sgf.iter().chain(&self.html).try_for_each(|path| AtomicFile::check(path, self.force))?;
        let (mut engine, mut reviews, mut garbled) = (self.search.engine()?, Vec::new(), Garbled::default());
        let status =
            self.input.answer_each_tree(self.sgf.is_some(), |Question { mut record, file, .. }| {
                if let Some(rule) = self.opening {
                    record.opening.rule = rule.to_string();
                }
                garbled.note(&record, file.as_deref());
                if let Some(path) = &self.sgf {
                    garbled.protect(path)?;
                }
                let keys = self.search.keys().for_record(&record, &["time_ms", "depth", "nodes"])?;
                self.search.prepare(&mut engine, &keys)?;
                let review = review_with_progress(&mut engine, &record, &keys.limits_or(DEFAULT_TIME))?;
                reviews.extend((self.sgf.is_some() || self.html.is_some()).then(|| review.clone()));
                Ok(Answer(review))
            });
        if !reviews.is_empty() {
            let is_whole = matches!(status, Ok(ExitCode::SUCCESS));
            self.export(self.html.as_deref(), is_whole, |file| html::write_html(&reviews, file))?;
            self.export(self.sgf.as_deref(), is_whole, |file| {
                let mut writer = Writer::new(file, Format::Sgf);
                reviews.iter().try_for_each(|review| writer.write(&review.annotated()))
            })?;
            if self.sgf.is_some() || self.html.is_some() {
                garbled.warn();
            }
        }
        status
    }

    fn export(
        &self,
        path: Option<&Path>,
        is_whole: bool,
        write: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
    ) -> Result<()> {
        let Some(path) = path else { return Ok(()) };
        // The old file may be the only copy of a game that could not be read.
        ensure!(
            is_whole || !path.is_file(),
            "{} is left as it was, since some games were not reviewed",
            path.display()
        );
        save_with(path, self.force, write)
    }
}

fn review_with_progress(engine: &mut Engine, record: &Record, limits: &Limits) -> Result<review::Review> {
    let task = format!("reviewing {} moves", record.main_line().moves.len());
    let style = ProgressStyle::with_template("{msg} {bar:20} {pos}% {eta}").expect("the template is valid");
    let bar = ProgressBar::new(100).with_style(style).with_message(task.clone());
    let (bar, mut logged) = (bar.with_finish(ProgressFinish::AndClear), Instant::now());
    Ok(review::Review::with_progress(engine, record, limits, &Stop::default(), |done| {
        bar.set_position((100.0 * done) as u64);
        if bar.is_hidden() && logged.elapsed() >= LOG_EVERY {
            logged = Instant::now();
            tell!("{task}: {}%", bar.position());
        }
    })?)
}

#[derive(Serialize)]
struct Answer(review::Review);

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", printable(&self.0.headline()))?;
        for [number, played, rate, best, loss, notes] in self.0.rows() {
            let row = format!("{number:>3}  {played:10} {rate:>10}  {best:4} {loss:>4}  {notes}");
            writeln!(f, "{}", row.trim_end())?;
        }
        writeln!(f)?;
        self.0.totals().iter().try_for_each(|line| writeln!(f, "{}", printable(line)))
    }
}
