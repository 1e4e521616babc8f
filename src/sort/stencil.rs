//! Fixed patterns of cells around a point.

use crate::grid::{Bitboard, Point};

/// A pattern that reaches at most five cells, with blank rows above and below it so that placing it is
/// one slice and one shift of each row.
pub struct Stencil([u32; 2 * Bitboard::ROWS]);

impl Stencil {
    const RADIUS: usize = 5;

    /// The square that reaches `square` cells from the centre, and the eight rays out to `rays`.
    pub const fn new(square: usize, rays: usize) -> Self {
        let side = 2 * Self::RADIUS + 1;
        let mut rows = [0; 2 * Bitboard::ROWS];
        let mut cell = 0;
        while cell < side * side {
            let (x, y) = (cell % side, cell / side);
            let (dx, dy) = (x.abs_diff(Self::RADIUS), y.abs_diff(Self::RADIUS));
            let reach = if dx == 0 || dy == 0 || dx == dy { rays } else { square };
            if dx <= reach && dy <= reach {
                rows[Bitboard::ROWS - Self::RADIUS + y] |= 1 << x;
            }
            cell += 1;
        }
        Self(rows)
    }

    /// The pattern around a point of the board. It may spill over the right and bottom edges.
    #[inline(always)]
    pub fn at(&self, point: Point) -> Bitboard {
        let mut cells = Bitboard::EMPTY;
        let rows = &self.0[Bitboard::ROWS - point.y()..][..Bitboard::ROWS];
        for (bits, row) in cells.rows_mut().iter_mut().zip(rows) {
            *bits = row << point.x() >> Self::RADIUS;
        }
        cells
    }
}
