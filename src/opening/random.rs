//! Random openings, and what makes two openings the same.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::game::{Position, Rule};
use crate::grid::{Point, Size};

/// Draws that give nothing new, one after another, before a small board counts as exhausted.
const PATIENCE: usize = 10_000;

/// Unfinished positions with a number of stones in the range, no two the same under symmetry.
pub fn random_openings(
    rule: Rule,
    size: Size,
    stones: RangeInclusive<usize>,
    seed: u64,
) -> impl Iterator<Item = Position> {
    let (mut rng, mut is_new) = (Pcg64::seed_from_u64(seed), is_new());
    let tries = if stones.is_empty() { 0 } else { PATIENCE };
    std::iter::from_fn(move || {
        (0..tries)
            .filter_map(|_| draw(rule, size, rng.random_range(stones.clone()), &mut rng))
            .find(&mut is_new)
    })
}

/// A cluster of stones, close enough to bear on each other. It may lie anywhere: under most rules it takes
/// the edge to offset Black's first move.
fn draw(rule: Rule, size: Size, stones: usize, rng: &mut impl Rng) -> Option<Position> {
    let middle = Point::at(rng.random_range(0..size.width()), rng.random_range(0..size.height()));
    let radius = rng.random_range(2..=4).max(stones.isqrt());
    let area: Vec<_> = size.points().filter(|point| point.distance(middle) <= radius).collect();
    let mut position = Position::new(rule, size);
    for _ in 0..stones {
        let free: Vec<_> = area.iter().copied().filter(|&point| position.is_empty(point)).collect();
        position.play(*free.choose(rng)?).ok()?;
    }
    position.outcome().is_none().then_some(position)
}

/// A filter that passes an opening unless an earlier one had the same stones, however turned or mirrored.
pub fn is_new() -> impl FnMut(&Position) -> bool {
    let mut seen = HashSet::new();
    move |opening| seen.insert(opening.canonical_key())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mirrors_and_transpositions_are_the_same_opening() {
        let mut is_new = is_new();
        let openings = ["h8i9j8", "j8i9h8", "h8g9f8", "h8i9h10", "i9h8j8"];
        let openings =
            openings.map(|moves| Position::from_moves(Rule::Renju, Size::default(), moves).unwrap());
        assert_eq!(openings.map(|opening| is_new(&opening)), [true, false, false, false, true]);
    }

    #[test]
    fn a_small_board_runs_out() {
        // One stone has six places on 5x5, up to symmetry.
        assert_eq!(random_openings(Rule::Freestyle, "5".parse().unwrap(), 1..=1, 0).count(), 6);
    }
}
