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

use super::source::{self, Origin, SourceArgs};
use crate::app::bounded;
use crate::game::Position;
use crate::record::Record;

const MAX_LINE_BYTES: usize = 1 << 20;

/// The positions to answer, and the form of the answers.
#[derive(Args)]
pub struct InputArgs {
    #[command(flatten)]
    source: SourceArgs,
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
}

impl InputArgs {
    /// Prints an answer for each position, which `answer` gets with the game that led to it.
    /// The status is a failure if any was bad.
    pub fn answer_each<A: Serialize + Display>(
        &self,
        mut answer: impl FnMut(Position, &Record) -> Result<A>,
    ) -> Result<ExitCode> {
        let mut answer = |record: &Record| answer(record.position()?, record);
        let mut gap = "";
        let bad = match &self.batch {
            Some(path) => self.answer_batch(path, answer)?,
            None => self.source.each_game(false, |record, origin| {
                let answer = answer(&record)?;
                if self.json {
                    return print_json(record.id.as_ref(), origin, answer);
                }
                let heading = origin.map(|origin| format!("{origin}\n")).unwrap_or_default();
                print_line(&format!("{}{heading}{answer}", std::mem::replace(&mut gap, "\n")))
            })?,
        };
        Ok(ExitCode::from(u8::from(bad > 0)))
    }

    /// Returns the number of bad lines.
    fn answer_batch<A: Serialize>(
        &self,
        path: &Path,
        mut answer: impl FnMut(&Record) -> Result<A>,
    ) -> Result<usize> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder
            .encoding(self.source.encoding.map(|charset| charset.0))
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true);
        let input = BufReader::new(decoder.build(source::open(path)?));
        let mut bad = 0;
        for (number, line) in (1_u64..).zip(bounded::lines(input, MAX_LINE_BYTES)) {
            let line = line.with_context(|| source::cannot_read(path))?;
            let (id, record) =
                match str::from_utf8(&line.bytes).map(|text| text.trim_start_matches('\u{feff}').trim()) {
                    _ if line.is_cut => (None, Err(anyhow!("it is longer than 1 MiB"))),
                    Ok("") => continue,
                    Ok(text) => self.source.parse(text),
                    Err(error) => (None, Err(anyhow!("byte {} is not UTF-8", error.valid_up_to() + 1))),
                };
            match record.and_then(|record| answer(&record)) {
                Ok(answer) => print_json(id.as_ref(), None, answer)?,
                Err(error) => {
                    bad += 1;
                    print_json(id.as_ref(), None, json!({"error": format!("line {number}: {error:#}")}))?;
                }
            }
        }
        Ok(bad)
    }
}

fn print_json(id: Option<&Value>, origin: Option<Origin>, answer: impl Serialize) -> Result<()> {
    let file = origin.map(|origin| origin.path.to_string_lossy().into_owned());
    print_line(&serde_json::to_string(&Labelled {
        id,
        file,
        game: origin.map(|origin| origin.game),
        answer,
    })?)
}

/// Flushed, since a script may wait for one answer before it sends the next position.
pub fn print_line(text: &str) -> Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(format!("{}\n", text.trim_end()).as_bytes())?;
    Ok(output.flush()?)
}
