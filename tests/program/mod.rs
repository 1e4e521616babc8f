//! Runs `tengen` as a user does, in the folder of sample games.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

pub struct Run {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

impl Run {
    pub fn json(&self) -> Vec<Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks for a refusal: one line with this text, and no output.
    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.errors.contains(cause) && self.errors.lines().count() == 1, "{}", self.errors);
        assert!(matches!(self.status, 1 | 2) && self.output.is_empty(), "{}: {}", self.status, self.output);
    }
}

/// The words are split at spaces.
pub fn command(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tengen"));
    command.args(words.split_whitespace()).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let done = std::thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [output, errors] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: done.status.code().unwrap(), output, errors }
}

pub fn tengen(words: &str) -> Run {
    run(&mut command(words), b"")
}
