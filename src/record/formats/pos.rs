//! RenLib's `.pos`: a count byte, then `15 * row + column` for each move. Row 0 is the top one, which is named 15.

use super::Games;
use crate::game::{Rule, parse_turns};
use crate::grid::{Point, Size};
use crate::record::{ReadOptions, Record};

const SIDE: usize = 15;

/// Nothing marks the format, so all of the file must fit it, and it must not be text.
pub fn is_pos(bytes: &[u8]) -> bool {
    let [count @ 1..=225, cells @ ..] = bytes else { return false };
    let is_new_cell =
        |(index, cell): (usize, &u8)| usize::from(*cell) < SIDE * SIDE && !cells[..index].contains(cell);
    // A count of 9, 10 or 13 is white space, and the cells around the centre are letters.
    let is_text = |text: &str| match count {
        b'\t' | b'\n' | b'\r' => parse_turns(text).is_ok() || text.trim_start().starts_with("(;"),
        _ => !text.contains(|c: char| c.is_control() && !c.is_whitespace()) && *count >= b' ',
    };
    cells.len() == usize::from(*count)
        && cells.iter().enumerate().all(is_new_cell)
        && !str::from_utf8(bytes).is_ok_and(is_text)
}

pub fn read(bytes: &[u8], options: ReadOptions) -> Games<'_> {
    let point = |&cell: &u8| Point::at(usize::from(cell) % SIDE, SIDE - 1 - usize::from(cell) / SIDE);
    let record =
        Record::new(options.rule.unwrap_or(Rule::Renju), Size::default(), bytes[1..].iter().map(point));
    Box::new(std::iter::once(record.checked()))
}
