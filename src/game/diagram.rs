//! A position as a diagram of text.

use std::fmt;

use super::Position;
use crate::grid::{Color, Point};

impl Position {
    /// `X` for Black, `O` for White, `#` for a dead stone and `.` for none.
    pub(crate) fn symbol(&self, point: Point) -> char {
        match self.stone(point) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None if self.is_empty(point) => '.',
            None => '#',
        }
    }

    /// Writes a line of letters and the numbered rows, with the `framed` cell in parentheses.
    ///
    /// `row_text` gets each row's `y` and its characters, of which number `2x + 1` is the `symbol` of cell `x`.
    pub(crate) fn write_diagram(
        &self,
        f: &mut fmt::Formatter<'_>,
        symbol: impl Fn(Point) -> char,
        framed: Option<Point>,
        row_text: impl Fn(usize, &[char]) -> String,
    ) -> fmt::Result {
        let size = self.size();
        let letters: String = ('a'..='z').take(size.width()).flat_map(|letter| [' ', letter]).collect();
        writeln!(f, "  {letters}")?;
        for y in 0..size.height() {
            let mut row: Vec<char> = (0..size.width()).flat_map(|x| [' ', symbol(Point::at(x, y))]).collect();
            row.push(' ');
            if let Some(point) = framed.filter(|&point| point.y() == y && size.contains(point)) {
                (row[2 * point.x()], row[2 * point.x() + 2]) = ('(', ')');
            }
            writeln!(f, "{:2}{}", y + 1, row_text(y, &row).trim_end())?;
        }
        Ok(())
    }
}

/// `X` is Black, `O` is White, and the last stone is in parentheses. Every line ends with a line break.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.moves().last().copied();
        self.write_diagram(f, |point| self.symbol(point), last, |_, row| row.iter().collect())
    }
}
