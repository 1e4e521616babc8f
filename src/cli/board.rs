//! A board drawn for people.

use std::fmt;

use crate::game::Position;
use crate::grid::{Color, Point};

/// A position with `X` for Black and `O` for White, and any marks that a command adds.
pub struct Drawing<'a> {
    position: &'a Position,
    marks: Vec<(Point, char)>,
    framed: Option<Point>,
}

impl<'a> Drawing<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self { position, marks: Vec::new(), framed: None }
    }

    /// Draws `mark` on these cells. Where two marks meet, the later one shows.
    pub fn mark(mut self, points: impl IntoIterator<Item = Point>, mark: char) -> Self {
        self.marks.extend(points.into_iter().map(|point| (point, mark)));
        self
    }

    /// Puts one cell in parentheses, as a rule that of the last move.
    pub fn frame(self, framed: Option<Point>) -> Self {
        Self { framed, ..self }
    }

    fn symbol(&self, point: Point) -> char {
        match (self.marks.iter().rfind(|mark| mark.0 == point), self.position.stone(point)) {
            (Some(&(_, mark)), _) => mark,
            (None, Some(Color::Black)) => 'X',
            (None, Some(Color::White)) => 'O',
            (None, None) if self.position.is_empty(point) => '.',
            (None, None) => '#',
        }
    }
}

/// Every line ends with a line break, the last one too.
impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.position.size();
        let letters: String = ('a'..='z').take(size.width()).flat_map(|letter| [' ', letter]).collect();
        writeln!(f, "  {letters}")?;
        for y in 0..size.height() {
            let mut row: Vec<char> =
                (0..size.width()).flat_map(|x| [' ', self.symbol(Point::at(x, y))]).collect();
            row.push(' ');
            if let Some(point) = self.framed.filter(|&point| point.y() == y && size.contains(point)) {
                (row[2 * point.x()], row[2 * point.x() + 2]) = ('(', ')');
            }
            writeln!(f, "{:2}{}", y + 1, String::from_iter(row).trim_end())?;
        }
        Ok(())
    }
}

/// Cells, or anything else that prints, with spaces between them.
pub fn spaced<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
