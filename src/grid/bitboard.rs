//! Sets of points.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub};

use super::Point;

/// A set of points, one word a row. The 24 words fill three 256-bit registers.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct Bitboard([u32; Self::ROWS]);

impl Bitboard {
    /// The number of rows that a set can hold.
    pub const ROWS: usize = 24;
    /// The set of no points.
    pub const EMPTY: Self = Self([0; Self::ROWS]);

    /// The rows, in which bit `x` stands for column `x`.
    #[inline(always)]
    pub fn rows(&self) -> &[u32; Self::ROWS] {
        &self.0
    }

    /// The rows, for kernels that fill a whole one at a time.
    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [u32; Self::ROWS] {
        &mut self.0
    }

    /// Whether the set holds the point, which may lie off the board.
    #[inline(always)]
    pub fn contains(&self, point: Point) -> bool {
        self.0.get(point.y()).is_some_and(|row| row >> point.x() & 1 == 1)
    }

    /// Adds a point of the board.
    #[inline(always)]
    pub fn insert(&mut self, point: Point) {
        self.0[point.y()] |= 1 << point.x();
    }

    /// Removes a point of the board.
    #[inline(always)]
    pub fn remove(&mut self, point: Point) {
        self.0[point.y()] &= !(1 << point.x());
    }

    /// Whether the set has no point.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// The number of points.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The points, row by row.
    #[inline(always)]
    pub fn iter(&self) -> Points {
        let (mut words, mut filled) = ([0; Self::ROWS / 2], 0);
        for (i, word) in words.iter_mut().enumerate() {
            *word = u64::from(self.0[2 * i]) | u64::from(self.0[2 * i + 1]) << 32;
            filled |= u32::from(*word != 0) << i;
        }
        Points { words, filled }
    }
}

/// The points of a [`Bitboard`].
pub struct Points {
    words: [u64; Bitboard::ROWS / 2],
    /// One bit for each word that is not zero, so that empty rows cost no branch.
    filled: u32,
}

impl Iterator for Points {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        let index = self.filled.trailing_zeros() as usize;
        let word = self.words.get_mut(index)?;
        let point = Point::from_index(index * 64 + word.trailing_zeros() as usize);
        *word &= *word - 1;
        self.filled ^= u32::from(*word == 0) << index;
        Some(point)
    }
}

impl FromIterator<Point> for Bitboard {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::EMPTY;
        points.into_iter().for_each(|point| set.insert(point));
        set
    }
}

impl std::fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

macro_rules! row_by_row {
    ($trait:ident, $method:ident, |$a:ident, $b:ident| $row:expr) => {
        impl $trait for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for (row, $b) in self.0.iter_mut().zip(other.0) {
                    let $a = *row;
                    *row = $row;
                }
                self
            }
        }
    };
}

row_by_row!(BitAnd, bitand, |a, b| a & b);
row_by_row!(BitOr, bitor, |a, b| a | b);
row_by_row!(BitXor, bitxor, |a, b| a ^ b);
row_by_row!(Sub, sub, |a, b| a & !b);

impl BitAndAssign for Bitboard {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Bitboard {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Direction, Size};

    #[test]
    fn iterates_in_reading_order() {
        let points = [Point::at(0, 0), Point::at(21, 0), Point::at(3, 1), Point::at(21, 21)];
        let set: Bitboard = points.into_iter().rev().collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), points);
        assert_eq!(set.len(), 4);
    }

    #[test]
    fn a_step_past_the_edge_never_wraps_onto_the_board() {
        let size = Size::new(22, 22).unwrap();
        let all: Bitboard = size.points().collect();
        for point in size.points() {
            for (direction, (dx, dy)) in Direction::ALL.into_iter().zip([(1, 0), (0, 1), (1, 1), (-1, 1)]) {
                for steps in -9..=9 {
                    let (x, y) = (point.x() as isize + dx * steps, point.y() as isize + dy * steps);
                    let inside = (0..22).contains(&x) && (0..22).contains(&y);
                    assert_eq!(all.contains(point.step(direction, steps)), inside);
                }
            }
        }
    }
}
