//! Moves that a symmetry of the position makes equal. One of each set is searched, and the rest share its line.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::Line;
use crate::game::Position;
use crate::grid::{Bitboard, Point, Size, Symmetry};

/// The symmetries of one position, among the moves that the caller has not excluded.
pub struct Mirrors {
    symmetries: Vec<Symmetry>,
    size: Size,
    excluded: Bitboard,
}

impl Mirrors {
    pub fn new(position: &Position, excluded: Bitboard) -> Self {
        Self { symmetries: position.symmetries().collect(), size: position.size(), excluded }
    }

    /// The moves that need no search: the excluded ones, and of each set all but the one nearest the centre.
    ///
    /// The search always considers the cells around the centre. On a board with even sides their mirror images
    /// may be cells that it does not consider, so the nearest one is the safe one to keep.
    pub fn unsearched(&self) -> Bitboard {
        let order = |point: Point| (point.distance(self.size.centre()), point);
        let has_better_image =
            |&point: &Point| self.images(point).any(|(image, _)| order(image) < order(point));
        self.size.points().filter(has_better_image).collect::<Bitboard>() | self.excluded
    }

    /// The same line from each of the other moves that equal its first, row by row.
    pub fn copies(&self, line: &Line) -> Vec<Line> {
        let mut images: Vec<_> = self.images(line.pv[0]).collect();
        images.sort_by_key(|&(image, _)| image);
        images.dedup_by_key(|&mut (image, _)| image);
        let copy = |(_, symmetry): (Point, Symmetry)| Line {
            pv: line.pv.iter().map(|&point| symmetry.apply(point, self.size)).collect(),
            ..line.clone()
        };
        images.into_iter().map(copy).collect()
    }

    /// Swaps a line for any of its copies, or leaves it, so that play does not always go the same way.
    pub fn turn_at_random(&self, line: &mut [Point], rng: &mut impl Rng) {
        let symmetry = self.symmetries.choose(rng).copied().unwrap_or_default();
        if !self.excluded.contains(symmetry.apply(line[0], self.size)) {
            line.iter_mut().for_each(|point| *point = symmetry.apply(*point, self.size));
        }
    }

    /// The other moves that equal this one, each with a symmetry that leads there. One may come several times.
    fn images(&self, point: Point) -> impl Iterator<Item = (Point, Symmetry)> {
        let images =
            self.symmetries.iter().map(move |&symmetry| (symmetry.apply(point, self.size), symmetry));
        images.filter(move |&(image, _)| image != point && !self.excluded.contains(image))
    }
}
