//! The manager's side of a session that runs inside the test.

use std::io::{self, BufRead, BufReader, Cursor, PipeWriter, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use tengen::internal::{parse_moves, run_protocol};

/// Only a hung engine takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Every line of output for a piped script.
pub fn transcript(script: impl Into<Vec<u8>>, config: Option<&Path>) -> Vec<String> {
    let mut output = Vec::new();
    run_protocol(Cursor::new(script.into()), &mut output, config).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

/// The lines that a manager takes for replies.
pub fn replies(script: impl Into<Vec<u8>>) -> Vec<String> {
    transcript(script, None).into_iter().filter(|line| !line.starts_with("MESSAGE ")).collect()
}

/// The `BOARD` command for a game, with the engine to move.
pub fn board(moves: &str) -> String {
    let moves = parse_moves(moves).unwrap();
    let rows =
        moves.iter().enumerate().map(|(i, p)| format!("{},{},{}\n", p.x(), p.y(), 1 + (moves.len() - i) % 2));
    format!("BOARD\n{}DONE\n", rows.collect::<String>())
}

/// Whether the line is the pattern, in which `...` stands for any text.
pub fn fits(line: &str, pattern: &str) -> bool {
    let Some((head, tail)) = pattern.split_once("...") else { return line == pattern };
    let Some(rest) = line.strip_prefix(head) else { return false };
    (0..=rest.len()).filter_map(|start| rest.get(start..)).any(|rest| fits(rest, tail))
}

/// A live conversation.
pub struct Manager {
    input: Option<PipeWriter>,
    lines: Receiver<String>,
}

impl Manager {
    pub fn new() -> Self {
        let (reader, writer) = io::pipe().unwrap();
        Self { input: Some(writer), ..Self::reading(BufReader::new(reader)) }
    }

    /// A conversation whose input comes from elsewhere.
    pub fn reading(input: impl BufRead + Send + 'static) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || run_protocol(input, writer, None));
        thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { input: None, lines }
    }

    pub fn send(&mut self, text: &str) {
        self.input.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// The next line, be it a message or a reply.
    #[track_caller]
    pub fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).unwrap()
    }

    /// Checks the next reply, and returns the messages before it.
    #[track_caller]
    pub fn expect(&self, pattern: &str) -> Vec<String> {
        let mut messages = Vec::new();
        loop {
            let line = self.line();
            if !line.starts_with("MESSAGE ") {
                assert!(fits(&line, pattern), "{line:?} is not {pattern:?}");
                return messages;
            }
            messages.push(line);
        }
    }

    #[track_caller]
    pub fn expect_exit(&self) {
        assert_eq!(self.lines.recv_timeout(PATIENCE), Err(RecvTimeoutError::Disconnected));
    }
}
