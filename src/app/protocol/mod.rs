//! The Gomocup protocol over any reader and writer. `protocol.md` is its reference.
//!
//! A thread reads `lines`, parses each `command` and queues it in the `inbox`. The `session` serves them in
//! order. While it has to `think`, the search runs on another thread and `supervise` watches the queue.

mod board_state;
mod clock;
mod command;
mod config;
mod database;
mod inbox;
mod info;
mod lines;
mod opening;
mod output;
mod session;
mod settings;
mod supervise;
mod think;
mod wire;

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::ExitCode;

use inbox::Inbox;
use output::Output;
use session::Session;

/// Serves a manager until `END` or the end of the input, with the settings of the `config` file if it
/// exists. It fails only if the output does, or if no thread can start.
pub fn run(
    input: impl BufRead + Send + 'static,
    output: impl Write + Send,
    config: Option<&Path>,
) -> io::Result<()> {
    let mut session = Session::new(Inbox::open(input)?, output);
    if let Some(path) = config {
        session.configure(path);
    }
    session.run()
}

/// Serves a manager on standard input and output, with the `pbrain-tengen.toml` beside the program.
pub fn run_stdio() -> ExitCode {
    // Piskvork takes anything on standard error for a reply, and the session outlives a failed search.
    std::panic::set_hook(Box::new(|panic| Output::new(io::stdout()).message(panic)));
    let config = std::env::current_exe().ok().map(|program| program.with_file_name(config::FILE_NAME));
    match run(BufReader::new(io::stdin()), io::stdout(), config.as_deref()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::FAILURE,
    }
}
