//! The input and output of every command that answers a question about a position.
//!
//! A command flattens [`InputArgs`] into its flags and hands [`InputArgs::answer_each`] one closure, whose
//! answer serializes for scripts and displays for people.

use std::fmt::Display;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Serialize;
use serde_json::{Value, json};

use super::jobs;
use super::source::{self, Origin, SourceArgs};
use super::warnings::{Warner, warnings};
use crate::app::atomic_file::is_same_file;
use crate::app::bounded;
use crate::game::Position;
use crate::record::Record;

const MAX_LINE_BYTES: usize = 1 << 20;

/// The positions to answer, and the form of the answers.
#[derive(Args)]
pub struct InputArgs {
    #[command(flatten)]
    pub source: SourceArgs,
    /// Read one position a line (- is standard input), and write one JSON line for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["words", "game"])]
    batch: Option<PathBuf>,
    /// Write each answer as one line of JSON
    #[arg(long)]
    pub json: bool,
}

/// An answer with the keys that say what it answers.
#[derive(Serialize)]
struct Labelled<'a, A> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<usize>,
    #[serde(flatten)]
    answer: A,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
}

/// One position to answer.
pub struct Question {
    pub position: Position,
    /// The game that led to it.
    pub record: Record,
    /// The game file that holds it.
    pub file: Option<PathBuf>,
    /// From 1, among the positions that could be read.
    pub number: usize,
}

/// Where a position came from, which decides how its answer or its error is printed.
enum Source {
    Typed,
    File(PathBuf, usize),
    Batch(u64),
}

/// A question or its answer, with what labels it.
struct Item<T> {
    source: Source,
    id: Option<Value>,
    warnings: Vec<String>,
    content: Result<T>,
}

impl Item<Record> {
    fn new(source: Source, id: Option<Value>, content: Result<Record>) -> Self {
        Self { source, id, warnings: content.as_ref().map(warnings).unwrap_or_default(), content }
    }
}

impl<T> Item<T> {
    fn and_then<U>(self, answer: impl FnOnce(T) -> Result<U>) -> Item<U> {
        Item {
            source: self.source,
            id: self.id,
            warnings: self.warnings,
            content: self.content.and_then(answer),
        }
    }
}

/// Prints answers and errors, and counts the errors.
struct Printer {
    as_json: bool,
    /// What parts an answer for people from the one before.
    gap: &'static str,
    bad: usize,
}

impl Printer {
    /// It fails only if the run must end.
    fn print(
        &mut self,
        Item { source, id, warnings, content }: Item<impl Serialize + Display>,
    ) -> Result<()> {
        let origin =
            if let Source::File(path, game) = &source { Some(Origin { path, game: *game }) } else { None };
        self.bad += usize::from(content.is_err());
        match (content, &source) {
            (Ok(answer), _) if self.as_json => print_json(id.as_ref(), origin, answer, &warnings),
            (Ok(answer), _) => {
                let heading = origin.map(|origin| format!("{origin}\n")).unwrap_or_default();
                print_line(&format!("{}{heading}{answer}", std::mem::replace(&mut self.gap, "\n")))
            }
            (Err(error), Source::Batch(line)) => {
                print_json(id.as_ref(), None, json!({"error": format!("line {line}: {error:#}")}), &warnings)
            }
            (Err(error), _) => match origin.filter(|_| !error.is::<io::Error>()) {
                Some(origin) => {
                    source::print_error(&error.context(origin.to_string()));
                    Ok(())
                }
                None => Err(error),
            },
        }
    }
}

impl InputArgs {
    /// Prints an answer for each position. The status is a failure if any was bad.
    pub fn answer_each<A: Serialize + Display>(
        &self,
        answer: impl FnMut(Question) -> Result<A>,
    ) -> Result<ExitCode> {
        self.answer_each_tree(false, answer)
    }

    /// As [`Self::answer_each`], for an answer that may need each game's variations.
    pub fn answer_each_tree<A: Serialize + Display>(
        &self,
        keeps_variations: bool,
        mut answer: impl FnMut(Question) -> Result<A>,
    ) -> Result<ExitCode> {
        let mut printer = self.printer();
        let unread =
            self.each_question(keeps_variations, &mut |item| printer.print(item.and_then(&mut answer)))?;
        Ok(ExitCode::from(u8::from(unread + printer.bad > 0)))
    }

    /// As [`Self::answer_each`], with one thread for each of the `states`.
    pub fn answer_in_parallel<State: Send, A: Serialize + Display + Send>(
        &self,
        mut states: Vec<State>,
        answer: impl Fn(&mut State, Question) -> Result<A> + Sync,
    ) -> Result<ExitCode> {
        if let [state] = &mut states[..] {
            return self.answer_each(|question| answer(state, question));
        }
        let mut printer = self.printer();
        let unread = jobs::in_order(
            states,
            |submit| self.each_question(false, submit),
            |state, item| item.and_then(|question| answer(state, question)),
            |item| printer.print(item),
        )?;
        Ok(ExitCode::from(u8::from(unread + printer.bad > 0)))
    }

    /// Whether the file is one of the inputs.
    pub fn reads(&self, path: &Path) -> bool {
        self.source.reads(path) || self.batch.iter().any(|batch| is_same_file(path, batch))
    }

    fn printer(&self) -> Printer {
        Printer { as_json: self.json || self.batch.is_some(), gap: "", bad: 0 }
    }

    /// Returns the number of files and games that could not be read, and have been reported.
    fn each_question(
        &self,
        keeps_variations: bool,
        visit: &mut dyn FnMut(Item<Question>) -> Result<()>,
    ) -> Result<usize> {
        let mut number = 0;
        let mut ask = |item: Item<Record>| {
            let file = if let Source::File(path, _) = &item.source { Some(path.clone()) } else { None };
            visit(item.and_then(|record| {
                let position = record.position()?;
                number += 1;
                Ok(Question { position, record, file, number })
            }))
        };
        match &self.batch {
            Some(path) => self.each_line(path, ask).map(|()| 0),
            None => self.source.each_game(keeps_variations, |record, origin| {
                let source =
                    origin.map_or(Source::Typed, |origin| Source::File(origin.path.into(), origin.game));
                ask(Item::new(source, record.id.clone(), Ok(record)))
            }),
        }
    }

    fn each_line(&self, path: &Path, mut visit: impl FnMut(Item<Record>) -> Result<()>) -> Result<()> {
        let (mut decoder, mut warner) = (DecodeReaderBytesBuilder::new(), Warner::default());
        decoder
            .encoding(self.source.encoding.map(|charset| charset.0))
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true);
        let input = BufReader::new(decoder.build(source::open(path)?));
        for (number, line) in (1_u64..).zip(bounded::lines(input, MAX_LINE_BYTES)) {
            let line = line.with_context(|| source::cannot_read(path))?;
            let (id, content) =
                match str::from_utf8(&line.bytes).map(|text| text.trim_start_matches('\u{feff}').trim()) {
                    _ if line.is_cut => (None, Err(anyhow!("it is longer than 1 MiB"))),
                    Ok("") => continue,
                    Ok(text) => self.source.parse(text),
                    Err(error) => (None, Err(anyhow!("byte {} is not UTF-8", error.valid_up_to() + 1))),
                };
            content.iter().for_each(|record| warner.warn(Some(format_args!("line {number}")), record));
            visit(Item::new(Source::Batch(number), id, content))?;
        }
        Ok(())
    }
}

fn print_json(
    id: Option<&Value>,
    origin: Option<Origin>,
    answer: impl Serialize,
    warnings: &[String],
) -> Result<()> {
    let file = origin.map(|origin| origin.path.to_string_lossy().into_owned());
    print_line(&serde_json::to_string(&Labelled {
        id,
        file,
        game: origin.map(|origin| origin.game),
        answer,
        warnings,
    })?)
}

/// Flushed, since a script may wait for one answer before it sends the next position.
pub fn print_line(text: &str) -> Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(format!("{}\n", text.trim_end()).as_bytes())?;
    Ok(output.flush()?)
}
