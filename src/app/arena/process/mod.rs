//! An engine's process, kept at arm's length.
//!
//! A thread serves each of its three pipes, so nothing that it does or fails to do can block the referee.

mod guard;
mod log;
mod memory;
mod output;

use std::io::{self, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use guard::ProcessGuard;
pub use log::Log;
use memory::MemoryGauge;
use output::Transcript;
pub use output::{FLOOD_BYTES, Reply};

/// A running engine. Dropping it ends the process and all that it started.
pub struct Process {
    child: Child,
    input: Sender<String>,
    replies: Receiver<(Reply, Instant)>,
    transcript: Arc<Transcript>,
    memory: MemoryGauge,
    _guard: ProcessGuard,
}

impl Process {
    /// With a log comes the name that its lines have there.
    pub fn spawn(mut command: Command, log: Option<(Arc<Log>, String)>) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, guard) = ProcessGuard::spawn(command)?;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };
        let (input, requests) = mpsc::channel::<String>();
        let (sender, replies) = mpsc::channel();
        let transcript = Arc::new(Transcript::new(log));
        let (errors, error_sender) = (Arc::clone(&transcript), sender.clone());
        let output = Arc::clone(&transcript);
        let memory = MemoryGauge::new(child.id());
        let process = Self { child, input, replies, transcript, memory, _guard: guard };

        let write = move || requests.iter().try_for_each(|text| stdin.write_all(text.as_bytes()));
        thread::Builder::new().spawn(write)?;
        thread::Builder::new().spawn(move || output.read_replies(stdout, &sender))?;
        thread::Builder::new().spawn(move || errors.read_errors(stderr, &error_sender))?;
        Ok(process)
    }

    /// Queues whole lines. If the engine has closed its input, its silence will tell.
    pub fn send(&self, lines: String) {
        self.transcript.note_request(&lines);
        let _ = self.input.send(lines);
    }

    /// The next line that means something, with the moment at which it came.
    pub fn receive(&self, patience: Duration) -> Option<(Reply, Instant)> {
        match self.replies.recv_timeout(patience) {
            Ok(reply) => Some(reply),
            Err(mpsc::RecvTimeoutError::Timeout) => None,
            Err(mpsc::RecvTimeoutError::Disconnected) => Some((Reply::Closed, Instant::now())),
        }
    }

    /// How it ended, if it does so within `patience`.
    pub fn exit_status(&mut self, patience: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + patience;
        loop {
            let status = self.child.try_wait().ok()?;
            if status.is_some() || Instant::now() >= deadline {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Waits for its pipes to close, so that it can finish its work and its last words are heard.
    pub fn drain(&self, patience: Duration) {
        let deadline = Instant::now() + patience;
        let left = || deadline.checked_duration_since(Instant::now());
        while left().is_some_and(|left| self.replies.recv_timeout(left).is_ok()) {}
    }

    /// The bytes that it and its descendants hold in memory.
    pub fn memory(&mut self) -> u64 {
        self.memory.read()
    }

    /// The end of the conversation: `>` marks our lines, `<` its output and `!` its standard error.
    pub fn last_lines(&self) -> Vec<String> {
        self.transcript.last_lines()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
