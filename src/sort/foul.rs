//! Renju fouls from the shapes. Only a double three needs stones to be placed.

use arrayvec::ArrayVec;

use super::{Board, Rank};
use crate::grid::Color::Black;
use crate::grid::{Direction, Point};
use crate::platform::simd::Simd;
use crate::scan::{Scan, Shape};

/// What Black's shapes on a cell say of its legality.
#[derive(PartialEq, Eq)]
pub(super) enum FoulVerdict {
    /// Legal, whatever White adds to the board.
    Legal,
    /// Two threes, of which one may be false.
    Suspect,
    Foul,
}

pub(super) fn verdict(scan: &Scan, point: Point) -> FoulVerdict {
    let shapes = scan.shapes(point, Black);
    if shapes.contains(&Shape::Five) {
        FoulVerdict::Legal
    } else if shapes.contains(&Shape::Foul) || shapes.iter().filter(|shape| shape.is_four()).count() > 1 {
        FoulVerdict::Foul
    } else if shapes.iter().filter(|shape| shape.is_three()).count() > 1 {
        FoulVerdict::Suspect
    } else {
        FoulVerdict::Legal
    }
}

/// The cells that would make the three through `point` a straight four.
pub(super) fn straightening(scan: &Scan, point: Point, direction: Direction) -> ArrayVec<Point, 8> {
    let after = scan.shapes_after(point, direction, Black, Black);
    after.filter_map(|(cell, shape)| (shape == Shape::OpenFour).then_some(cell)).collect()
}

/// The verdict depends on stones off the cell's own lines, so it is never cached.
fn is_foul(scan: &mut Scan, point: Point) -> bool {
    match verdict(scan, point) {
        FoulVerdict::Legal => false,
        FoulVerdict::Foul => true,
        FoulVerdict::Suspect => {
            let shapes = scan.shapes(point, Black);
            scan.place(point, Black);
            let is_true_three = |&direction: &Direction| {
                let mut cells = straightening(scan, point, direction).into_iter();
                cells.any(|cell| !scan.shapes(cell, Black).contains(&Shape::Five) && !is_foul(scan, cell))
            };
            let threes =
                Direction::ALL.into_iter().filter(|&direction| shapes[direction as usize].is_three());
            let foul = threes.filter(is_true_three).nth(1).is_some();
            scan.lift(point, Black);
            foul
        }
    }
}

impl<S: Simd> Board<S> {
    /// Whether the side to move may play on this empty cell.
    #[inline(always)]
    pub fn is_legal(&mut self, point: Point) -> bool {
        !self.rule().has_fouls(self.to_move()) || !self.is_foul(point)
    }

    /// Under renju: whether Black may not play on this empty cell.
    #[inline(always)]
    pub fn is_foul(&mut self, point: Point) -> bool {
        self.rank(point, Black) >= Rank::DoubleThree && is_foul(&mut self.scan, point)
    }
}
