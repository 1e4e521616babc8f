//! The rank of every cell for both colours, sorted sixteen cells at a time.

use std::ops::Range;

use super::Rank;
use crate::game::Rule;
use crate::grid::{Bitboard, Color, Point};
use crate::platform::simd::Simd;
use crate::scan::{Plane, Scan, Shape, plane, slot};

// [`Rank::of`] in a form that byte lookups can do. The best shape picks a group of codes, and the second
// best picks one code within the group. The tables are indexed by shape.
const GROUP_START: [u8; 16] = [0, 0, 0, 0, 1, 1, 1, 3, 3, 6, 10, 14, 15, 0, 0, 0];
const GROUP_LAST: [u8; 16] = [0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 0, 0, 0, 0, 0];
const WITHIN_GROUP: [u8; 16] = [0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 3, 3, 0, 0, 0];

/// The rank of each code.
fn rank_by_code(has_fouls: bool) -> [u8; 16] {
    let mut ranks = [0; 16];
    for best in 0..Shape::COUNT {
        for (second, within) in WITHIN_GROUP.into_iter().enumerate().take(best + 1) {
            let code = GROUP_START[best] + within.min(GROUP_LAST[best]);
            let [best, second] = [best, second].map(|shape| Shape::from_index(shape as u8));
            ranks[usize::from(code)] = Rank::of(best, second, has_fouls) as u8;
        }
    }
    ranks
}

#[inline(always)]
fn sixteen(plane: &Plane<u8>, first: usize) -> &[u8; 16] {
    &plane[first..first + 16].as_chunks().0[0]
}

/// Both colours' ranks around a stone: sixteen cells of each row, from five to its left and five above.
pub type Patch = [[[u8; 16]; 2]; 11];

#[inline(always)]
fn patch_rows(scan: &Scan) -> Range<usize> {
    if scan.reach() > 4 { 0..11 } else { 1..10 }
}

#[inline(always)]
fn patch_start(point: Point, row: usize) -> usize {
    slot(point, (row as isize - 5) * Point::STRIDE as isize - 5)
}

/// One byte a cell and colour, so that a row is one vector.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Ranks {
    planes: [Plane<u8>; 2],
    rank_by_code: [[u8; 16]; 2],
    height: usize,
}

impl Ranks {
    pub fn new<S: Simd>(s: S, scan: &Scan, rule: Rule, height: usize) -> Self {
        let rank_by_code = Color::BOTH.map(|color| rank_by_code(rule.has_fouls(color)));
        let mut ranks = Self { planes: [plane(0); 2], rank_by_code, height };
        for index in (0..height * Point::STRIDE).step_by(16) {
            ranks.sort_cells(s, scan, slot(Point::from_index(index), 0));
        }
        ranks
    }

    /// Sorts again every cell whose shapes a stone on `point` can have altered, and keeps their old ranks.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, s: S, scan: &Scan, point: Point, old: &mut Patch) {
        for row in patch_rows(scan) {
            let first = patch_start(point, row);
            old[row] = [*sixteen(&self.planes[0], first), *sixteen(&self.planes[1], first)];
            self.sort_cells(s, scan, first);
        }
    }

    /// Undoes an update. Copying is quicker than sorting, and need not wait for the scan.
    #[inline(always)]
    pub fn restore(&mut self, scan: &Scan, point: Point, old: &Patch) {
        for row in patch_rows(scan) {
            self.write(patch_start(point, row), old[row]);
        }
    }

    #[inline(always)]
    fn write(&mut self, first: usize, [black, white]: [[u8; 16]; 2]) {
        self.planes[0][first..first + 16].copy_from_slice(&black);
        self.planes[1][first..first + 16].copy_from_slice(&white);
    }

    /// Ranks sixteen cells of a row, for Black in the low half of a vector and for White in the high half.
    #[inline(always)]
    fn sort_cells<S: Simd>(&mut self, s: S, scan: &Scan, first: usize) {
        let (shapes, empty) = scan.planes();
        let own_bits = s.load([[0x0f_u8; 16], [0xf0; 16]]);
        let a = s.and(s.twice(sixteen(&shapes[0], first)), own_bits);
        let b = s.and(s.twice(sixteen(&shapes[1], first)), own_bits);
        let c = s.and(s.twice(sixteen(&shapes[2], first)), own_bits);
        let d = s.and(s.twice(sixteen(&shapes[3], first)), own_bits);

        // A sorting network, cut down to the two best of four.
        let (high_ab, high_cd) = (s.max_u8(a, b), s.max_u8(c, d));
        let best = s.max_u8(high_ab, high_cd);
        let second = s.max_u8(s.min_u8(high_ab, high_cd), s.max_u8(s.min_u8(a, b), s.min_u8(c, d)));
        let (best, second) = (s.shift_right_high_u32::<4>(best), s.shift_right_high_u32::<4>(second));

        let within = s.lookup_u8(s.twice(&WITHIN_GROUP), second);
        let within = s.min_u8(within, s.lookup_u8(s.twice(&GROUP_LAST), best));
        let code = s.add_u8(s.lookup_u8(s.twice(&GROUP_START), best), within);
        let ranks = s.and(s.lookup_u8(s.load(self.rank_by_code), code), s.twice(sixteen(empty, first)));
        self.write(first, s.store(ranks));
    }

    #[inline(always)]
    pub fn get(&self, point: Point, color: Color) -> Rank {
        Rank::from_index(self.planes[color][slot(point, 0)])
    }

    #[inline(always)]
    fn rows(&self, color: Color) -> &[[u8; Point::STRIDE]] {
        &self.planes[color][slot(Point::at(0, 0), 0)..].as_chunks().0[..self.height]
    }

    /// Each colour's highest rank on the board.
    #[inline(always)]
    pub fn best<S: Simd>(&self, s: S) -> [Rank; 2] {
        let mut best = [s.splat_i32(0); 2];
        for (&black, &white) in self.rows(Color::Black).iter().zip(self.rows(Color::White)) {
            best = [s.max_u8(best[0], s.load(black)), s.max_u8(best[1], s.load(white))];
        }
        let [black, white] = s.greatest_u8(best[0], best[1]);
        [Rank::from_index(black), Rank::from_index(white)]
    }

    /// The threat bitboard: every cell of this rank or a higher one.
    #[inline(always)]
    pub fn at_least<S: Simd>(&self, s: S, rank: Rank, color: Color) -> Bitboard {
        let below = s.load([rank as i8 - 1; 32]);
        let mut cells = Bitboard::EMPTY;
        for (bits, &row) in cells.rows_mut().iter_mut().zip(self.rows(color)) {
            *bits = s.greater_i8(s.load(row), below);
        }
        cells
    }
}
