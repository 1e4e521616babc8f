//! Move lists: one game a line, or one move a line.
//!
//! A line that starts with `#` is a comment, in which `rule=` and `size=` describe the games below it.

use std::io::{self, Write};

use super::{Games, Options, Record, at_line, games_from, text};
use crate::error::Error;
use crate::game::{Rule, parse_moves};
use crate::grid::{Point, Size};

/// A game of no moves, which a blank line cannot be.
const EMPTY: &str = "-";

pub fn read(text: &str, options: Options) -> Games<'_> {
    let is_cell = |line: &str| line.trim_end_matches([',', ';']).parse::<Point>().is_ok();
    let mut bodies = text::lines(text).map(|(_, line)| line).filter(|line| !line.starts_with('#'));
    // The first lines decide, so that a damaged move further down is an error of the one game.
    let one_move_a_line = bodies.by_ref().take(2).all(is_cell);
    let mut lines = text::lines(text).peekable();
    let mut board = (Rule::default(), options.size.unwrap_or_default());
    games_from(move || {
        while let Some((number, comment)) = lines.next_if(|(_, line)| line.starts_with('#')) {
            read_settings(comment, &mut board).map_err(|error| at_line(number, error))?;
        }
        let Some((start, line)) = lines.next() else { return Ok(None) };
        let mut moves = match parse_moves(if line == EMPTY { "" } else { line }) {
            Ok(moves) => moves,
            Err(error) => return Ok(Some(Err(at_line(start, error)))),
        };
        let goes_on = one_move_a_line && moves.len() == 1;
        while let Some((number, line)) = lines.next_if(|(_, line)| goes_on && !line.starts_with("# rule=")) {
            if !line.starts_with('#') {
                moves
                    .push(line.trim_end_matches([',', ';']).parse().map_err(|error| at_line(number, error))?);
            }
        }
        let record = Record::new(options.rule.unwrap_or(board.0), board.1, moves);
        Ok(Some(record.checked().map_err(|error| at_line(start, error))))
    })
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
