//! The keyboard and the screen of the terminal games. A pipe will do for either.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use encoding_rs::UTF_8;

use crate::app::bounded;
use crate::engine::Stop;
use crate::game::printable;

/// A longer line is cut to this.
const MAX_LINE_BYTES: usize = 4096;

pub enum Input {
    /// Trimmed, and perhaps empty.
    Line(String),
    /// Ctrl-C.
    Interrupt,
    /// The input has ended, or Ctrl-D.
    End,
    TimeIsUp,
}

/// A thread reads the lines, so that a clock or Ctrl-C can end the wait for one.
pub struct Console {
    inputs: Receiver<Input>,
    /// Set while the engine thinks.
    search: Arc<Mutex<Option<Stop>>>,
    has_ended: bool,
}

impl Console {
    pub fn open() -> Result<Self> {
        let (lines, inputs) = sync_channel(1);
        let (interrupts, search) = (lines.clone(), Arc::<Mutex<Option<Stop>>>::default());
        let running = Arc::clone(&search);
        ctrlc::set_handler(move || match running.lock().ok().and_then(|search| search.clone()) {
            Some(stop) => stop.raise(),
            None => drop(interrupts.try_send(Input::Interrupt)),
        })?;
        thread::spawn(move || {
            let up_to_an_end = || {
                let typed = bounded::lines(io::stdin().lock(), MAX_LINE_BYTES).map_while(Result::ok);
                let typed =
                    typed.map(|line| Input::Line(UTF_8.decode_with_bom_removal(&line.bytes).0.trim().into()));
                typed.chain([Input::End]).try_for_each(|input| lines.send(input))
            };
            // A terminal can be read again after Ctrl-D.
            while up_to_an_end().is_ok() && io::stdin().is_terminal() {}
        });
        Ok(Self { inputs, search, has_ended: false })
    }

    /// False for a pipe, and under `NO_COLOR`.
    pub fn has_color(&self) -> bool {
        AutoStream::choice(&io::stdout()) != ColorChoice::Never
    }

    pub fn say(&self, text: impl Display) -> io::Result<()> {
        writeln!(anstream::stdout(), "{}", text.to_string().trim_end())
    }

    pub fn ask(&mut self, prompt: &str, patience: Option<Duration>) -> io::Result<Input> {
        if self.has_ended {
            return Ok(Input::End);
        }
        let mut output = io::stdout();
        write!(output, "{prompt} ")?;
        output.flush()?;
        let input = match self.inputs.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(input) => input,
            Err(RecvTimeoutError::Timeout) => Input::TimeIsUp,
            Err(RecvTimeoutError::Disconnected) => Input::End,
        };
        self.has_ended = matches!(input, Input::End) && !io::stdin().is_terminal();
        // A terminal has shown the line already. With this a pipe's transcript reads the same.
        match &input {
            Input::Line(_) if io::stdin().is_terminal() && output.is_terminal() => {}
            Input::Line(line) => writeln!(output, "{}", printable(line))?,
            _ => writeln!(output)?,
        }
        Ok(input)
    }

    /// `None` after Ctrl-C or Ctrl-D, or at the end of the input.
    pub fn confirm(&mut self, question: &str) -> io::Result<Option<bool>> {
        Ok(match self.ask(&format!("{question} [y/N]"), None)? {
            Input::Line(line) => Some(["y", "yes"].iter().any(|yes| line.eq_ignore_ascii_case(yes))),
            _ => None,
        })
    }

    /// Runs a search that Ctrl-C stops, and then gives `None`.
    pub fn unless_interrupted<T>(&self, search: impl FnOnce(&Stop) -> T) -> Option<T> {
        let stop = Stop::default();
        let set = |stop| *self.search.lock().expect("nothing panics with the lock") = stop;
        set(Some(stop.clone()));
        let result = search(&stop);
        set(None);
        (!stop.is_raised()).then_some(result)
    }
}
