//! One attempt at the puzzle, with every input, and the record that stores it.
//!
//! A record is JSON lines: a header, then one line for each input. Reading it plays the inputs again and
//! compares the boards, so a record that reads is a game that happened.

use std::io::Write;

use encoding_rs::UTF_8;
use serde::{Deserialize, Serialize};

use crate::backend::jsonl;
use crate::game::Error;
use crate::puzzle::flip::State;

const FORMAT: &str = "tengen-flip";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    start: String,
    /// Tells a record that was cut short from a game that was.
    inputs: usize,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    ms: u64,
    input: String,
    state: String,
}

/// One input, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The time since the attempt began.
    pub ms: u64,
    /// What was typed.
    pub input: String,
    /// The board afterwards.
    pub state: State,
    /// What the player was told.
    pub reply: String,
    /// The cell that a hint named.
    pub hint: Option<usize>,
}

/// A game of the flip puzzle, finished or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    start: State,
    turns: Vec<Turn>,
    moves: usize,
    is_left: bool,
}

impl Attempt {
    /// A game with no input yet.
    pub fn new(start: State) -> Self {
        Self { start, turns: Vec::new(), moves: 0, is_left: false }
    }

    /// The first board.
    pub fn start(&self) -> State {
        self.start
    }

    /// Every input in order, refused ones too.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The board now.
    pub fn state(&self) -> State {
        self.turns.last().map_or(self.start, |turn| turn.state)
    }

    /// How the game ended, as a sentence, if it has.
    pub fn ending(&self) -> Option<String> {
        let moves = moves(self.moves);
        match self.state() {
            state if state.is_won() => Some(format!("You won in {moves}.")),
            state if state.moves().next().is_none() => Some(format!("You lost in {moves}: no cell shows +.")),
            _ => self.is_left.then(|| format!("You left after {moves}.")),
        }
    }

    /// Takes a cell's number, `hint` or `quit`. Anything else is recorded and refused.
    pub fn enter(&mut self, input: &str, ms: u64) -> Result<&Turn, Error> {
        if self.ending().is_some() {
            return Err(Error::GameOver);
        }
        let (mut state, mut hint) = (self.state(), None);
        let reply = match input.trim().to_ascii_lowercase().as_str() {
            "hint" | "h" | "?" => {
                let path = state.solve().ok_or(Error::GameOver)?;
                hint = Some(path[0]);
                format!("Hint: pick {}. The shortest win takes {}.", path[0], moves(path.len()))
            }
            "quit" | "q" => {
                self.is_left = true;
                "Left.".into()
            }
            word => match word.parse().ok().filter(|&cell| cell < 9).map(|cell| (cell, state.play(cell))) {
                Some((cell, Ok(next))) => {
                    (state, self.moves) = (next, self.moves + 1);
                    format!("Move {}: cell {cell}.", self.moves)
                }
                Some((cell, Err(_))) => format!("Refused: cell {cell} shows -, and only a + can be picked."),
                None => format!("Refused: {}.", Error::syntax(input, "a cell from 0 to 8, hint or quit")),
            },
        };
        let ms = self.turns.last().map_or(ms, |last| last.ms.max(ms));
        self.turns.push(Turn { ms, input: input.into(), state, reply, hint });
        Ok(&self.turns[self.turns.len() - 1])
    }

    /// The record, in UTF-8.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (start, inputs) = (self.start.to_string(), self.turns.len());
        let mut bytes = Vec::new();
        push_line(&mut bytes, &Header { format: FORMAT.into(), version: VERSION, start, inputs });
        for Turn { ms, input, state, .. } in &self.turns {
            push_line(&mut bytes, &Stored { ms: *ms, input: input.clone(), state: state.to_string() });
        }
        bytes
    }

    /// Reads a record. An error names the line.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let text = UTF_8.decode(bytes).0;
        let (Header { start, inputs, .. }, lines) = jsonl::read(&text, FORMAT, VERSION)?;
        let mut number = 1;
        let mut attempt = Self::new(start.parse().map_err(|error: Error| error.in_line(number))?);
        for line in lines {
            number = line.0;
            attempt.replay(line.1).map_err(|error| error.in_line(number))?;
        }
        if attempt.turns.len() != inputs {
            let cause = format!("the record ends after {} of its {inputs} inputs", attempt.turns.len());
            return Err(Error::Invalid(cause).in_line(number));
        }
        Ok(attempt)
    }

    fn replay(&mut self, line: &str) -> Result<(), Error> {
        let Stored { ms, input, state } = jsonl::parse(line)?;
        let (recorded, turn) = (state.parse::<State>()?, self.enter(&input, ms)?);
        if turn.state != recorded {
            return Err(Error::Invalid(format!("this input leads to {}, not to {recorded}", turn.state)));
        }
        if turn.ms != ms {
            return Err(Error::Invalid(format!("the time goes back from {} ms to {ms} ms", turn.ms)));
        }
        Ok(())
    }
}

fn push_line(bytes: &mut Vec<u8>, line: &impl Serialize) {
    serde_json::to_writer(bytes.by_ref(), line).expect("text and numbers always serialize");
    bytes.push(b'\n');
}

fn moves(count: usize) -> String {
    format!("{count} {}", if count == 1 { "move" } else { "moves" })
}
