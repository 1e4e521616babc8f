//! Stones on a board, and the runs that they form.

use super::Rule;
use crate::grid::{Bitboard, Color, Direction, Point, Size, Symmetry};

/// What stands on each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stones {
    pub size: Size,
    pub live: [Bitboard; 2],
    /// Stones that scored in a continuous game. They end a line as the edge does.
    pub dead: Bitboard,
}

/// An unbroken line of one colour, by the cells just past its ends.
pub struct Run {
    pub length: usize,
    pub ends: [Point; 2],
}

impl Stones {
    pub fn is_empty(&self, point: Point) -> bool {
        self.size.contains(point)
            && ![self.live[0], self.live[1], self.dead].iter().any(|s| s.contains(point))
    }

    pub fn with(mut self, point: Point, color: Color) -> Self {
        self.live[color].insert(point);
        self
    }

    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let image = |set: Bitboard| set.iter().map(|point| symmetry.apply(point, self.size)).collect();
        Self { size: self.size, live: self.live.map(image), dead: image(self.dead) }
    }

    /// The run through `point`, which counts as `color` whatever stands there.
    pub fn run(&self, point: Point, direction: Direction, color: Color) -> Run {
        let mut length = 1;
        let ends = [-1, 1].map(|way| {
            let mut end = point.step(direction, way);
            while self.live[color].contains(end) {
                length += 1;
                end = end.step(direction, way);
            }
            end
        });
        Run { length, ends }
    }

    /// Whether a stone of `color` on `point` is part of a winning line.
    pub fn wins(&self, point: Point, color: Color, rule: Rule) -> bool {
        self.winning_run(point, color, rule).is_some()
    }

    pub fn winning_run(&self, point: Point, color: Color, rule: Rule) -> Option<(Direction, Run)> {
        Direction::ALL.into_iter().map(|direction| (direction, self.run(point, direction, color))).find(
            |(_, run)| {
                rule.run_wins(color, run.length, run.ends.iter().all(|&end| self.live[!color].contains(end)))
            },
        )
    }
}
