//! Cells and sizes as the protocol spells them.

use crate::game::Error;
use crate::grid::{Point, Size};

/// Whose stone a line of `BOARD` describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The side to move.
    Own,
    Opponent,
    /// A stone that has scored in a continuous game.
    Dead,
}

/// Writes `x,y`.
pub fn cell(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

/// Writes `x,y x,y`.
pub fn cells(points: &[Point]) -> String {
    points.iter().copied().map(cell).collect::<Vec<_>>().join(" ")
}

/// Reads `x,y`.
pub fn parse_cell(text: &str) -> Result<Point, Error> {
    let point = numbers(text).and_then(|[x, y]| Point::new(x, y));
    point.ok_or_else(|| Error::syntax(text, "a cell x,y of the board"))
}

/// Reads `x,y,field`.
pub fn parse_stone(text: &str) -> Result<(Point, Field), Error> {
    let fields = [Field::Own, Field::Opponent, Field::Dead];
    let stone =
        numbers(text).and_then(|[x, y, f]| Point::new(x, y).zip(fields.get(f.checked_sub(1)?).copied()));
    stone.ok_or_else(|| Error::syntax(text, "x,y,field with a cell of the board and a field of 1, 2 or 3"))
}

/// Reads `15`, `20,15` or `15 15`.
pub fn parse_size(text: &str) -> Result<Size, Error> {
    let sides = numbers(text).or(numbers(text).map(|[side]| [side, side]));
    let size = sides.and_then(|[width, height]| Size::new(width, height));
    size.ok_or_else(|| Error::syntax(text, "a board size with sides from 5 to 22"))
}

/// Exactly `N` numbers, with commas or else with spaces between them.
fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let words: Vec<_> =
        if text.contains(',') { text.split(',').collect() } else { text.split_whitespace().collect() };
    let numbers: Option<Vec<usize>> = words.iter().map(|word| word.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

/// The error's message, with cells as the manager sent them.
pub fn describe(error: &Error) -> String {
    match *error {
        Error::OffBoard(point, size) => format!("{} is off the {size} board", cell(point)),
        Error::Occupied(point) => format!("{} is occupied", cell(point)),
        Error::InMove(number, ref cause) => format!("stone {number}: {}", describe(cause)),
        _ => error.to_string(),
    }
}
