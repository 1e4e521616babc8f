//! Cells and the four directions of a line.

use std::fmt;

/// A cell: column `x` and row `y`, from 0 at the top left. It prints and parses as `h8` for (7, 7).
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    /// Index distance between rows. The spare columns keep a line from wrapping into the next row.
    pub(crate) const STRIDE: usize = 32;
    /// Every index is below this.
    pub(crate) const COUNT: usize = 1024;
    /// Columns are named by letter.
    const LETTERS: usize = 26;

    /// The point, if both coordinates are below 26. [`Size::contains`](crate::Size::contains) tells
    /// whether it is on a given board.
    pub const fn new(x: usize, y: usize) -> Option<Self> {
        if x < Self::LETTERS && y < Self::LETTERS { Some(Self::at(x, y)) } else { None }
    }

    /// For coordinates that are known to be on a board.
    #[inline(always)]
    pub(crate) const fn at(x: usize, y: usize) -> Self {
        Self::from_index(y * Self::STRIDE + x)
    }

    /// The column.
    #[inline(always)]
    pub const fn x(self) -> usize {
        self.index() % Self::STRIDE
    }

    /// The row.
    #[inline(always)]
    pub const fn y(self) -> usize {
        self.index() / Self::STRIDE
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    /// The mask lets the compiler drop bounds checks on tables of `COUNT` entries.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// The point `steps` (at most 9 either way) along a line. Past an edge it is on no board.
    #[inline(always)]
    pub(crate) const fn step(self, direction: Direction, steps: isize) -> Self {
        Self::from_index(self.index().wrapping_add_signed(direction.stride() * steps))
    }

    /// The number of king's moves between two points.
    #[inline(always)]
    pub(crate) fn distance(self, other: Self) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.x() as u8), self.y() + 1))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Left to right.
    Row,
    /// Top to bottom.
    Column,
    /// Down and to the right.
    Falling,
    /// Down and to the left.
    Rising,
}

impl Direction {
    /// The straight lines, then the diagonals.
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Falling, Self::Rising];

    /// The change of a point's index in one step.
    #[inline(always)]
    pub const fn stride(self) -> isize {
        const ROW: isize = Point::STRIDE as isize;
        match self {
            Self::Row => 1,
            Self::Column => ROW,
            Self::Falling => ROW + 1,
            Self::Rising => ROW - 1,
        }
    }
}
