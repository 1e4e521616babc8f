//! Which moves are the same move under symmetry.
//!
//! Only the stones count, and not their distance from the edge: four stones in a square have a mirror line
//! wherever they stand.

use std::collections::HashSet;

use crate::game::Position;
use crate::grid::{Point, Size, Symmetry};

/// Each stone's offset from the new one, and its colour.
type Shape = Vec<(isize, isize, Option<usize>)>;

/// The stones as seen from `point`, turned or mirrored into a standard form.
pub fn shape(position: &Position, point: Point) -> Shape {
    let square = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).expect("the largest board is a board");
    let image = |symmetry: Symmetry| {
        let origin = symmetry.apply(point, square);
        let offset = |&stone: &Point| {
            let (to, color) = (symmetry.apply(stone, square), position.stone(stone));
            let (dx, dy) = (to.x() as isize - origin.x() as isize, to.y() as isize - origin.y() as isize);
            (dx, dy, color.map(|color| color as usize))
        };
        let mut shape: Shape = position.moves().iter().map(offset).collect();
        shape.sort_unstable();
        shape
    };
    Symmetry::all(square).map(image).min().unwrap_or_default()
}

/// One of each set of equal moves among `points`: the one nearest the centre.
pub fn distinct_moves(position: &Position, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut points: Vec<_> = points.into_iter().filter(|&point| position.is_legal(point)).collect();
    points.sort_by_key(|point| point.distance(position.size().centre()));
    let mut seen = HashSet::new();
    points.retain(|&point| seen.insert(shape(position, point)));
    points
}
