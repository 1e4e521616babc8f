//! Commands that wait their turn, read by a thread of their own so that a search can be interrupted.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::command::{Command, Parser};
use super::lines::lines;

/// Reading pauses while this many commands wait.
const CAPACITY: usize = 1024;

/// An `END` this soon after a request for a move was written before its sender could want to interrupt.
const SCRIPT_GAP: Duration = Duration::from_millis(100);

/// A command and the circumstances of its arrival.
pub struct Received {
    pub command: Command,
    pub at: Instant,
    /// Whether it came right behind a request for a move, as in a piped script.
    pub scripted: bool,
}

/// The queue between the reading thread and the session.
#[derive(Default)]
pub struct Inbox {
    queue: Mutex<VecDeque<Received>>,
    changed: Condvar,
}

/// What [`Inbox::watch`] does after a look at the queue.
pub enum Watch {
    Finish,
    /// Looks again when something changes, or at this time.
    Wait(Option<Instant>),
}

impl Inbox {
    /// Starts to read. The last command is always [`Command::End`].
    pub fn open(input: impl BufRead + Send + 'static) -> io::Result<Arc<Self>> {
        let inbox = Arc::new(Self::default());
        let shared = Arc::clone(&inbox);
        thread::Builder::new().name("input".into()).spawn(move || shared.fill(input))?;
        Ok(inbox)
    }

    /// Waits for the next command.
    pub fn pop(&self) -> Received {
        let mut queue = self.lock();
        loop {
            if let Some(received) = queue.pop_front() {
                self.changed.notify_all();
                return received;
            }
            queue = self.wait(queue);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lock().is_empty()
    }

    /// Shows the waiting commands to `look`, now and after each change, and takes none of them.
    pub fn watch(&self, mut look: impl FnMut(&VecDeque<Received>) -> Watch) {
        let mut queue = self.lock();
        loop {
            queue = match look(&queue) {
                Watch::Finish => return,
                Watch::Wait(None) => self.wait(queue),
                Watch::Wait(Some(until)) => {
                    let time = until.saturating_duration_since(Instant::now());
                    self.changed.wait_timeout(queue, time).unwrap_or_else(PoisonError::into_inner).0
                }
            };
        }
    }

    /// Makes a watcher look again. Holding the lock ensures that it is not between a look and its wait.
    pub fn wake(&self) {
        let _queue = self.lock();
        self.changed.notify_all();
    }

    fn fill(&self, input: impl BufRead) {
        let mut last_request: Option<Instant> = None;
        let mut deliver = |command: Command| {
            let at = Instant::now();
            let scripted = last_request.is_some_and(|request| at - request < SCRIPT_GAP);
            if matches!(command, Command::Request(_)) {
                last_request = Some(at);
            }
            self.push(Received { command, at, scripted });
            // Time spent waiting for room was no pause of the sender's.
            last_request = last_request.map(|request| request + at.elapsed());
        };
        let mut parser = Parser::default();
        for line in lines(input) {
            let mut ended = false;
            parser.feed(&line, &mut |command| {
                ended = command == Command::End;
                deliver(command);
            });
            if ended {
                return;
            }
        }
        parser.finish(&mut deliver);
    }

    fn push(&self, received: Received) {
        let mut queue = self.lock();
        while queue.len() >= CAPACITY {
            queue = self.wait(queue);
        }
        queue.push_back(received);
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Received>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, queue: MutexGuard<'a, VecDeque<Received>>) -> MutexGuard<'a, VecDeque<Received>> {
        self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner)
    }
}
