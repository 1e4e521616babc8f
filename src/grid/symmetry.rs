//! The mirrorings and rotations of a board.

use super::{Point, Size};

/// A way to turn or mirror a board onto itself. The default is the identity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    flip_x: bool,
    flip_y: bool,
    transpose: bool,
}

impl Symmetry {
    /// The eight symmetries of a square, or the four of a rectangle. The identity comes first.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let count = if size.is_square() { 8 } else { 4 };
        (0..count).map(|i| Self { flip_x: i & 1 != 0, flip_y: i & 2 != 0, transpose: i & 4 != 0 })
    }

    /// The image of a point on a board of the size that [`Self::all`] was given. A point off the board stays.
    pub fn apply(self, point: Point, size: Size) -> Point {
        if !size.contains(point) {
            return point;
        }
        let x = if self.flip_x { size.width() - 1 - point.x() } else { point.x() };
        let y = if self.flip_y { size.height() - 1 - point.y() } else { point.y() };
        if self.transpose && size.is_square() { Point::at(y, x) } else { Point::at(x, y) }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        if self.transpose { Self { flip_x: self.flip_y, flip_y: self.flip_x, ..self } } else { self }
    }
}
