//! Move lists: one game a line, or one move a line.
//!
//! A line that starts with `#` is a comment, in which `rule=` and `size=` describe the games below it.

use std::io::{self, Write};

use super::{Games, ReadOptions, Record, games_from, text};
use crate::game::{Error, Rule, parse_moves};
use crate::grid::{Point, Size};

/// A game of no moves, which a blank line cannot be.
const EMPTY: &str = "-";

pub fn read(text: &str, options: ReadOptions) -> Games<'_> {
    let one_move_a_line = has_one_move_a_line(text);
    let mut lines = text::lines(text).peekable();
    let mut is_first = true;
    let mut board = (Rule::default(), options.size.unwrap_or_default());
    games_from(move || {
        while let Some((number, comment)) = lines.next_if(is_comment) {
            read_settings(comment, &mut board).map_err(|error| error.in_line(number))?;
        }
        let Some((start, line)) = lines.next() else { return Ok(None) };
        let mut moves = match parse_moves(if line == EMPTY { "" } else { line }) {
            Ok(moves) => moves,
            // Any text that is no other format comes here, and one error says enough about it.
            Err(error) if is_first => {
                return Err(Error::UnknownFormat(Box::new(error)).in_line(start));
            }
            Err(error) => return Ok(Some(Err(error.in_line(start)))),
        };
        is_first = false;
        if one_move_a_line {
            for (number, line) in lines.by_ref().filter(|line| !is_comment(line)) {
                moves.push(lone_cell(line).map_err(|error| error.in_line(number))?);
            }
        }
        let record = Record::new(options.rule.unwrap_or(board.0), board.1, moves);
        Ok(Some(record.checked().map_err(|error| error.in_line(start))))
    })
}

/// The first two moves decide, so that a damaged one further down is an error of the one game.
fn has_one_move_a_line(text: &str) -> bool {
    let lines = text::lines(text).skip_while(is_comment);
    let moves_and_settings = lines.filter(|line| !is_comment(line) || line.1.starts_with("# rule="));
    moves_and_settings.take(2).all(|(_, line)| lone_cell(line).is_ok())
}

fn is_comment((_, line): &(usize, &str)) -> bool {
    line.starts_with('#')
}

fn lone_cell(line: &str) -> Result<Point, Error> {
    line.trim_end_matches([',', ';']).parse()
}

fn read_settings(comment: &str, (rule, size): &mut (Rule, Size)) -> Result<(), Error> {
    for word in comment.trim_start_matches('#').to_ascii_lowercase().split_whitespace() {
        match word.split_once('=') {
            Some(("rule", name)) => *rule = name.parse()?,
            Some(("size", sides)) => *size = sides.parse()?,
            _ => {}
        }
    }
    Ok(())
}

/// Writes one line, under a comment if the rule or size is not that of the game `before` it.
pub fn write(output: &mut impl Write, record: &Record, before: Option<(Rule, Size)>) -> io::Result<()> {
    // The comment also keeps a game of one move from being read as part of the game above.
    let lone = record.moves.len() == 1 && before.is_some();
    if lone || before.unwrap_or_default() != (record.rule, record.size) {
        writeln!(output, "# rule={} size={}", record.rule, record.size)?;
    }
    let cells: String = record.moves.iter().filter_map(|turn| Some(turn.point?.to_string())).collect();
    writeln!(output, "{}", if cells.is_empty() { EMPTY } else { &cells })
}
