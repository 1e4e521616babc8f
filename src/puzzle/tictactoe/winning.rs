//! The winning rule: which threes in a row count.

use crate::grid::{Bitboard, Direction, Point};

/// The second digit of a mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Winning {
    /// Rows, columns and diagonals.
    #[default]
    AnyLine,
    /// Rows and columns.
    Straight,
}

impl Winning {
    pub fn directions(self) -> &'static [Direction] {
        match self {
            Self::AnyLine => &Direction::ALL,
            Self::Straight => &Direction::ALL[..2],
        }
    }

    /// The three in a row that a stone on `point` makes with two of `stones`.
    pub fn line(self, stones: &Bitboard, point: Point) -> Option<[Point; 3]> {
        let threes =
            |&direction| [-2, -1, 0].map(|first| [0, 1, 2].map(|i| point.step(direction, first + i)));
        let is_whole = |three: &[Point; 3]| three.iter().all(|&cell| cell == point || stones.contains(cell));
        self.directions().iter().flat_map(threes).find(is_whole)
    }
}
