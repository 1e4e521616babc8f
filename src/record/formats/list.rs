//! Move lists: one game or link a line, or one move a line.
//!
//! A line that starts with `#` is a comment, in which `rule=` and `size=` describe the games below it.

use std::io::{self, Write};

use super::title::{Titled, is_comment};
use super::{Games, games_from, link};
use crate::game::{Error, Rule, parse_turns};
use crate::grid::{Point, Size};
use crate::record::{MoveList, ReadOptions, Record};

/// A game of no moves, which a blank line cannot be.
const EMPTY: &str = "-";

/// What the comments so far have stated.
#[derive(Default)]
pub struct Settings {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
}

impl Settings {
    pub fn read(&mut self, comment: &str) -> Result<(), Error> {
        for word in comment.trim_start_matches('#').to_ascii_lowercase().split_whitespace() {
            match word.split_once('=') {
                Some(("rule", name)) => self.rule = Some(name.parse()?),
                Some(("size", sides)) => self.size = Some(sides.parse()?),
                _ => {}
            }
        }
        Ok(())
    }
}

pub(super) fn read(text: Titled<'_>, options: ReadOptions) -> Games<'_> {
    let one_move_a_line = has_one_move_a_line(text);
    let (mut lines, mut settings, mut is_first) = (text.lines().peekable(), Settings::default(), true);
    games_from(move || {
        while let Some((number, comment)) = lines.next_if(is_comment) {
            settings.read(comment).map_err(|error| error.in_line(number))?;
        }
        let Some((start, line)) = lines.next() else { return Ok(None) };
        let (rule, size) = options.board(settings.rule, settings.size);
        let was_first = std::mem::take(&mut is_first);
        if link::is_link(line) {
            return Ok(Some(
                link::read(line, (rule, size), options)
                    .map_err(|error| error.in_format("a link").in_line(start)),
            ));
        }
        let mut moves = match parse_turns(if line == EMPTY { "" } else { line }) {
            Ok(moves) => moves,
            // Any text that is no other format comes here, and one error says enough about it.
            Err(error) if was_first => return Err(unknown_format(line, error).in_line(start)),
            Err(error) => return Ok(Some(Err(error.in_line(start)))),
        };
        if one_move_a_line {
            for (number, line) in lines.by_ref().filter(|line| !is_comment(line)) {
                moves.push(lone_move(line).map_err(|error| error.in_line(number))?);
            }
        }
        let record = Record::from_moves(&MoveList { moves, ..MoveList::new(rule, size) });
        Ok(Some(record.checked().map_err(|error| error.in_line(start))))
    })
}

fn unknown_format(line: &str, error: Error) -> Error {
    let is_binary =
        line.contains(|c: char| c == char::REPLACEMENT_CHARACTER || (c.is_control() && c != '\t'));
    let not_text =
        "it is no text in this charset, no RenLib library, and no .pos of a count and that many cells";
    Error::UnknownFormat(Box::new(if is_binary {
        Error::malformed(not_text)
    } else {
        error.in_format("a move list")
    }))
}

/// The first two moves decide, so that a damaged one further down is an error of the one game.
fn has_one_move_a_line(text: Titled) -> bool {
    let lines = text.lines().skip_while(is_comment);
    let moves_and_settings = lines.filter(|line| !is_comment(line) || line.1.starts_with("# rule="));
    moves_and_settings.take(2).all(|(_, line)| lone_move(line).is_ok())
}

fn lone_move(line: &str) -> Result<Option<Point>, Error> {
    match parse_turns(line).as_deref() {
        Ok(&[turn]) => Ok(turn),
        _ => line.parse().map(Some),
    }
}

/// Writes one line, under a comment if the rule or size is not that of the game `before` it.
pub fn write(
    output: &mut impl Write,
    line: &MoveList,
    before: Option<(Rule, Size)>,
    states_rule: bool,
) -> io::Result<()> {
    // The comment also keeps a game of one move from being read as part of the game above.
    let lone = line.moves.len() == 1 && before.is_some();
    if lone || (states_rule && before.is_none()) || before.unwrap_or_default() != (line.rule, line.size) {
        writeln!(output, "# rule={} size={}", line.rule, line.size)?;
    }
    let cells: String =
        line.moves.iter().map(|turn| turn.map_or(" pass ".into(), |point| point.to_string())).collect();
    writeln!(output, "{}", if cells.is_empty() { EMPTY } else { cells.trim() })
}
