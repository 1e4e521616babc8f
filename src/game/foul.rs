//! Black's forbidden moves in renju, as Gomocup judges them.

use std::fmt;

use arrayvec::ArrayVec;

use super::Rule;
use super::stones::Stones;
use crate::grid::Color::Black;
use crate::grid::{Direction, Point};

/// Why a move is forbidden to Black in renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once, which may lie in one line.
    DoubleFour,
    /// Two threes at once, each of which a legal move could make a straight four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["overline", "double four", "double three"][*self as usize])
    }
}

/// The foul that Black would commit on the empty `point`. An exact five is never one.
pub fn foul(stones: &Stones, point: Point) -> Option<Foul> {
    if stones.wins(point, Black, Rule::Renju) {
        return None;
    }
    if Direction::ALL.into_iter().any(|direction| stones.run(point, direction, Black).length > 5) {
        return Some(Foul::Overline);
    }
    let after = stones.with(point, Black);
    let mut fours = 0;
    let mut maybe_threes = ArrayVec::<Direction, 4>::new();
    for direction in Direction::ALL {
        if (-4..=4).filter(|&n| after.live[Black].contains(point.step(direction, n))).count() < 3 {
            continue;
        }
        match five_points(&after, point, direction).as_slice() {
            [] => maybe_threes.push(direction),
            points if is_straight_four(points) => fours += 1,
            points => fours += points.len(),
        }
    }
    if fours >= 2 {
        return Some(Foul::DoubleFour);
    }
    let threes = maybe_threes.iter().filter(|&&direction| is_three(&after, point, direction));
    (maybe_threes.len() >= 2 && threes.count() >= 2).then_some(Foul::DoubleThree)
}

/// The steps from `point` at which Black completes an exact five that includes `point`.
fn five_points(stones: &Stones, point: Point, direction: Direction) -> ArrayVec<isize, 8> {
    let completes = |&steps: &isize| {
        let cell = point.step(direction, steps);
        let joined =
            (1..steps.abs()).all(|n| stones.live[Black].contains(point.step(direction, n * steps.signum())));
        joined && stones.is_empty(cell) && stones.run(cell, direction, Black).length == 5
    };
    (-4..=4).filter(completes).collect()
}

fn is_straight_four(five_points: &[isize]) -> bool {
    matches!(five_points, [low, high] if high - low == 5)
}

/// A three is true only if a move that is neither a five nor a foul makes it a straight four.
fn is_three(stones: &Stones, point: Point, direction: Direction) -> bool {
    (-3..=3).map(|steps| point.step(direction, steps)).any(|cell| {
        stones.is_empty(cell)
            && is_straight_four(&five_points(&stones.with(cell, Black), point, direction))
            && !stones.wins(cell, Black, Rule::Renju)
            && foul(stones, cell).is_none()
    })
}
