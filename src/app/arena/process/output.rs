//! Reads what an engine prints, in bounded memory, and picks out the lines that mean something.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::log::Log;

/// The most that an engine may print between two requests.
pub const FLOOD_BYTES: usize = 32 << 20;
/// A line counts as at least this long, since short ones cost more to keep than their bytes.
const LEAST_LINE_BYTES: usize = 64;
/// The rest of a longer line is dropped, except from a log.
const KEPT_LINE_BYTES: usize = 300;
const LOGGED_LINE_BYTES: usize = 1 << 16;
const KEPT_LINES: usize = 20;

/// A line that the referee may care about, or the end of them.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Ok,
    /// A move, or the stones of a step of Swap2.
    Cells(Vec<(i64, i64)>),
    /// A move whose numbers are too long to be read.
    HugeCell(String),
    Swap,
    Unknown,
    Suggest(i64, i64),
    Message(String),
    Error(String),
    /// A banner, a DEBUG line, the answer to ABOUT, or other stray output.
    Other(String),
    Flood,
    Closed,
}

impl Reply {
    /// A blank line is `None`.
    fn parse(line: &str) -> Option<Self> {
        let pair = |text: &str| {
            let (x, y) = text.split_once(',')?;
            x.trim().parse().ok().zip(y.trim().parse().ok())
        };
        let is_number = |text: &str| {
            let digits = text.trim().trim_start_matches('-');
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word.to_ascii_uppercase().as_str() {
            "OK" => Some(Self::Ok),
            "SUGGEST" => pair(rest).map(|(x, y)| Self::Suggest(x, y)),
            "MESSAGE" => Some(Self::Message(rest.into())),
            "ERROR" => Some(Self::Error(line.into())),
            "SWAP" => Some(Self::Swap),
            "UNKNOWN" => Some(Self::Unknown),
            "" => None,
            _ => Some(
                match pair(line)
                    .map(|cell| vec![cell])
                    .or_else(|| line.split_whitespace().map(pair).collect())
                {
                    Some(cells) => Self::Cells(cells),
                    None if line.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y)) => {
                        Self::HugeCell(line.into())
                    }
                    None => Self::Other(line.into()),
                },
            ),
        }
    }
}

/// The recent conversation, shared by the threads that read the two output pipes.
pub struct Transcript {
    recent: Mutex<Recent>,
    log: Option<(Arc<Log>, String)>,
}

#[derive(Default)]
struct Recent {
    lines: VecDeque<String>,
    bytes_since_request: usize,
}

impl Recent {
    fn push(&mut self, mark: char, line: &str) {
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(format!("{mark} {line}"));
    }
}

impl Transcript {
    pub fn new(log: Option<(Arc<Log>, String)>) -> Self {
        Self { recent: Mutex::default(), log }
    }

    pub fn note_request(&self, lines: &str) {
        lines.lines().for_each(|line| self.log('>', line));
        let mut recent = self.lock();
        recent.bytes_since_request = 0;
        // As one entry, or a BOARD would push out all that the engine said.
        recent.push('>', &lines.trim_end().replace('\n', " | "));
    }

    pub fn last_lines(&self) -> Vec<String> {
        self.lock().lines.iter().cloned().collect()
    }

    /// Reads standard output to its end.
    pub fn read_replies(&self, pipe: impl Read, replies: &Sender<(Reply, Instant)>) {
        let send = |reply, at| drop(replies.send((reply, at)));
        let flooded = self.read_lines(pipe, '<', |line, at| {
            Reply::parse(line).into_iter().for_each(|reply| send(reply, at))
        });
        send(if flooded { Reply::Flood } else { Reply::Closed }, Instant::now());
    }

    /// Reads standard error to its end. Nothing on it is a reply.
    pub fn read_errors(&self, mut pipe: impl Read, replies: &Sender<(Reply, Instant)>) {
        if self.read_lines(&mut pipe, '!', |_, _| {}) {
            // While the pipe is still open, or the engine would die of it and seem to have crashed.
            let _ = replies.send((Reply::Flood, Instant::now()));
        }
    }

    /// Returns true if it gave up on a flood.
    fn read_lines(&self, pipe: impl Read, mark: char, mut each: impl FnMut(&str, Instant)) -> bool {
        let mut pipe = BufReader::new(pipe);
        let mut bytes = Vec::new();
        loop {
            bytes.clear();
            let limit = if self.log.is_some() { LOGGED_LINE_BYTES } else { KEPT_LINE_BYTES } as u64;
            let Ok(mut length @ 1..) = pipe.by_ref().take(limit).read_until(b'\n', &mut bytes) else {
                return false;
            };
            if !bytes.ends_with(b"\n") {
                length += pipe.by_ref().take(FLOOD_BYTES as u64).skip_until(b'\n').unwrap_or(0);
            }
            // The line is timed first, so that writing it to the log costs the engine nothing.
            let (at, text) = (Instant::now(), plain(&bytes[..bytes.len().min(KEPT_LINE_BYTES)]));
            self.log(mark, &plain(&bytes));
            let mut recent = self.lock();
            recent.push(mark, &text);
            recent.bytes_since_request += length.max(LEAST_LINE_BYTES);
            if recent.bytes_since_request > FLOOD_BYTES {
                return true;
            }
            drop(recent);
            each(&text, at);
        }
    }

    fn log(&self, mark: char, line: &str) {
        self.log.iter().for_each(|(log, speaker)| log.write(speaker, mark, line));
    }

    fn lock(&self) -> MutexGuard<'_, Recent> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A line without the control characters that would act on a terminal that showed it.
fn plain(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() || c == '\u{feff}', " ").trim().into()
}
