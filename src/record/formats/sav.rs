//! Yixin-Board's `.sav`: the height, the width and the number of moves, then `row column` for each move.
//!
//! Both count from 0. Row 0 is the top one, which Yixin-Board names by the highest number.

use super::{Games, games_from};
use crate::game::Error;
use crate::grid::{Point, Size};
use crate::record::{MoveList, ReadOptions, Record, text};

/// Three lines of one number each.
pub fn is_sav(text: &str) -> bool {
    text::lines(text).take(3).filter(|(_, line)| line.parse::<u16>().is_ok()).count() == 3
}

pub fn read(text: &str, options: ReadOptions) -> Games<'_> {
    let mut lines = text::lines(text).peekable();
    games_from(move || {
        let Some(&(start, _)) = lines.peek() else { return Ok(None) };
        let mut next = || lines.next().ok_or_else(|| Error::malformed("the file is cut off").in_line(start));
        let mut header = || {
            let (number, line) = next()?;
            line.parse::<usize>()
                .map_err(|_| Error::syntax(line, "a size or a number of moves").in_line(number))
        };
        let (height, width, count) = (header()?, header()?, header()?);
        let size: Size = format!("{width}x{height}").parse().map_err(|error: Error| error.in_line(start))?;
        let mut game = MoveList::new(options.board(None, None).0, size);
        for _ in 0..count {
            let (number, line) = next()?;
            game.moves.push(Some(cell(line, size).map_err(|error| error.in_line(number))?));
        }
        Ok(Some(Record::from_moves(&game).checked().map_err(|error| error.in_line(start))))
    })
}

fn cell(line: &str, size: Size) -> Result<Point, Error> {
    let numbers: Result<Vec<usize>, _> = line.split_whitespace().map(str::parse).collect();
    match numbers.as_deref() {
        Ok(&[row, column]) if row < size.height() && column < size.width() => {
            Ok(Point::at(column, size.height() - 1 - row))
        }
        Ok([row, column]) => {
            Err(Error::Malformed(format!("row {row}, column {column} is off the {size} board")))
        }
        _ => Err(Error::syntax(line, "a move such as 7 7")),
    }
}
