//! A board drawn for people.

use std::fmt;

use anstyle::Ansi256Color;

use crate::game::Position;
use crate::grid::Point;

const WOOD: Ansi256Color = Ansi256Color(179);
const WINNING: Ansi256Color = Ansi256Color(71);

/// A position with `X` for Black and `O` for White, and any marks that a command adds.
pub struct Drawing<'a> {
    position: &'a Position,
    marks: Vec<(Point, char)>,
    framed: Option<Point>,
    /// If it is in colour, the cells that stand out.
    lit: Option<&'a [Point]>,
}

impl<'a> Drawing<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self { position, marks: Vec::new(), framed: None, lit: None }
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

    /// Draws round stones on wood, with the terminal's colour codes, and lights up some cells.
    pub fn painted(self, lit: &'a [Point]) -> Self {
        Self { lit: Some(lit), ..self }
    }

    fn symbol(&self, point: Point) -> char {
        self.marks.iter().rfind(|mark| mark.0 == point).map_or(self.position.symbol(point), |mark| mark.1)
    }
}

/// Every line ends with a line break, the last one too.
impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row_text = |y: usize, row: &[char]| match self.lit {
            Some(lit) => paint(row, |x| lit.contains(&Point::at(x, y))),
            None => row.iter().collect(),
        };
        self.position.write_diagram(f, |point| self.symbol(point), self.framed, row_text)
    }
}

/// Cell `x` of a row is its character `2x + 1`.
fn paint(row: &[char], is_lit: impl Fn(usize) -> bool) -> String {
    let painted = |(index, &symbol): (usize, &char)| {
        let (glyph, ink) = match symbol {
            'X' => ('●', 16),
            'O' => ('●', 231),
            '.' => ('·', 94),
            '?' => ('?', 19),
            mark => (mark, 160),
        };
        let ground = if is_lit(index / 2) || is_lit(index.saturating_sub(1) / 2) { WINNING } else { WOOD };
        let style = Ansi256Color(ink).on(ground).bold();
        format!("{style}{glyph}{style:#}")
    };
    row.iter().enumerate().map(painted).collect()
}

/// Cells, or anything else that prints, with spaces between them.
pub fn spaced<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
