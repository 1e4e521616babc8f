//! `tengen brain`: serves the protocol, so that a match can run our engine from this program alone.

use std::io::{self, BufReader};
use std::process::ExitCode;

use crate::app::protocol;

/// It reads no settings file, which would be a part of the match's set-up that the results do not record.
pub fn run() -> anyhow::Result<ExitCode> {
    protocol::run(BufReader::new(io::stdin()), io::stdout(), None)?;
    Ok(ExitCode::SUCCESS)
}
