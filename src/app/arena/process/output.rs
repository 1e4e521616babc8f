//! Reads what an engine prints, in bounded memory, and picks out the lines that mean something.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::Sender;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// The most that an engine may print between two requests.
pub const FLOOD_BYTES: usize = 32 << 20;
/// A line counts as at least this long, since short ones cost more to keep than their bytes.
const LEAST_LINE_BYTES: usize = 64;
/// The rest of a longer line is dropped.
const KEPT_LINE_BYTES: usize = 300;
const KEPT_LINES: usize = 20;

/// A line that the referee may care about, or the end of them.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Ok,
    /// A move, or the stones of a step of Swap2.
    Cells(Vec<(i64, i64)>),
    Swap,
    Unknown,
    Suggest(i64, i64),
    Message(String),
    Error(String),
    Flood,
    Closed,
}

impl Reply {
    /// Banners, DEBUG lines and other stray output are `None`.
    fn parse(line: &str) -> Option<Self> {
        let pair = |text: &str| {
            let (x, y) = text.split_once(',')?;
            x.trim().parse().ok().zip(y.trim().parse().ok())
        };
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word.to_ascii_uppercase().as_str() {
            "OK" => Some(Self::Ok),
            "SUGGEST" => pair(rest).map(|(x, y)| Self::Suggest(x, y)),
            "MESSAGE" => Some(Self::Message(rest.into())),
            "ERROR" => Some(Self::Error(line.into())),
            "SWAP" => Some(Self::Swap),
            "UNKNOWN" => Some(Self::Unknown),
            _ => pair(line)
                .map(|cell| vec![cell])
                .or_else(|| line.split_whitespace().map(pair).collect())
                .filter(|cells| !cells.is_empty())
                .map(Self::Cells),
        }
    }
}

/// The recent conversation, shared by the threads that read the two output pipes.
#[derive(Default)]
pub struct Transcript(Mutex<Recent>);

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
    pub fn note_request(&self, lines: &str) {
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
        let send = |reply| drop(replies.send((reply, Instant::now())));
        let flooded = self.read_lines(pipe, '<', |line| Reply::parse(line).into_iter().for_each(send));
        send(if flooded { Reply::Flood } else { Reply::Closed });
    }

    /// Reads standard error to its end. Nothing on it is a reply.
    pub fn read_errors(&self, mut pipe: impl Read, replies: &Sender<(Reply, Instant)>) {
        if self.read_lines(&mut pipe, '!', |_| {}) {
            // While the pipe is still open, or the engine would die of it and seem to have crashed.
            let _ = replies.send((Reply::Flood, Instant::now()));
        }
    }

    /// Returns true if it gave up on a flood.
    fn read_lines(&self, pipe: impl Read, mark: char, mut each: impl FnMut(&str)) -> bool {
        let mut pipe = BufReader::new(pipe);
        let mut bytes = Vec::new();
        loop {
            bytes.clear();
            let limit = KEPT_LINE_BYTES as u64;
            let Ok(mut length @ 1..) = pipe.by_ref().take(limit).read_until(b'\n', &mut bytes) else {
                return false;
            };
            if !bytes.ends_with(b"\n") {
                length += pipe.by_ref().take(FLOOD_BYTES as u64).skip_until(b'\n').unwrap_or(0);
            }
            // Control characters would act on a terminal that showed the line.
            let text =
                String::from_utf8_lossy(&bytes).replace(|c: char| c.is_control() || c == '\u{feff}', " ");
            let mut recent = self.lock();
            recent.push(mark, text.trim());
            recent.bytes_since_request += length.max(LEAST_LINE_BYTES);
            if recent.bytes_since_request > FLOOD_BYTES {
                return true;
            }
            drop(recent);
            each(text.trim());
        }
    }

    fn lock(&self) -> MutexGuard<'_, Recent> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
