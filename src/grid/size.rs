//! Board dimensions.

use std::fmt;

use super::Point;

/// The width and height of a board, each from 5 to 22. It parses from `15` or `20x15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub(crate) const MIN_SIDE: usize = 5;
    pub(crate) const MAX_SIDE: usize = 22;
    pub(crate) const MAX_CELLS: usize = Self::MAX_SIDE * Self::MAX_SIDE;

    /// The size, if both sides are from 5 to 22.
    pub fn new(width: usize, height: usize) -> Option<Self> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        (sides.contains(&width) && sides.contains(&height))
            .then_some(Self { width: width as u8, height: height as u8 })
    }

    /// The number of columns.
    #[inline(always)]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline(always)]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// Whether the point is on this board.
    #[inline(always)]
    pub const fn contains(self, point: Point) -> bool {
        point.x() < self.width() && point.y() < self.height()
    }

    /// The number of points.
    pub const fn cells(self) -> usize {
        self.width() * self.height()
    }

    pub(crate) const fn is_square(self) -> bool {
        self.width == self.height
    }

    /// The middle point or, on an even side, the one just past the middle. Gomocup's openings count from it.
    pub const fn centre(self) -> Point {
        Point::at(self.width() / 2, self.height() / 2)
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Point::at(x, y)))
    }
}

impl Default for Size {
    /// 15 by 15.
    fn default() -> Self {
        Self { width: 15, height: 15 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
