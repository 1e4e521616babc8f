//! The engine under Taraguchi-10.
//!
//! A single fifth move can be swapped, so it is worth nothing: whoever lays it makes it even. Black does better only
//! if its tenth best fifth move is still good. So White's fourth must leave no such ten, and all before that is free.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::decision::{Decision, EVEN};
use super::even::nearest;
use super::fifths::{FOURTHS, worth_of_fifths};
use super::judge::{Judge, Rated, after, first};
use super::rules::TARAGUCHI_FIFTHS;
use super::{Action, Opening, Step, distinct_moves};
use crate::game::Error;
use crate::grid::{Color, Point};

pub fn decide(
    judge: &mut Judge,
    opening: &Opening,
    step: Step,
    rng: &mut impl Rng,
) -> Result<Decision, Error> {
    let position = opening.position();
    Ok(match (step, position.moves().len()) {
        (Step::Place(_), ..3) => Decision::of_cells(opening.cells().choose(rng).copied()),
        (Step::Place(_), 3) => Decision::of_cells([safe_fourth(judge, opening)?.0]),
        (Step::Place(_), _) => {
            let fifths =
                distinct_moves(position, opening.cells()).into_iter().map(|fifth| after(position, fifth));
            let (even, _) =
                first(nearest(judge, fifths.collect::<Result<Vec<_>, _>>()?, Color::Black, 0, 1.0)?)?;
            Decision::of_cells(even.moves().last().copied())
        }
        (_, ..3) => Decision::take_black_if(rng.random()),
        (_, 3) => Decision::take_black_if(
            safe_fourth(judge, opening)?.1.is_some_and(|risk| risk > EVEN) || rng.random(),
        ),
        (_, 4) if worth_of_fifths(judge, position, TARAGUCHI_FIFTHS, 1.0)? >= 0 => {
            Decision::of([Action::OfferTen])
        }
        // The opponent then lays the fifth stone, and we choose.
        (_, 4) => Decision::take_black_if(false),
        _ => Decision::better_colour(&judge.best_line(position, 1.0)?),
    })
}

/// The fourth move that leaves Black the hardest choice, with ten fifth moves worth just less than nothing. With it
/// comes how far it is from that, where a worth above nothing counts in full and one below hardly at all.
fn safe_fourth(judge: &mut Judge, opening: &Opening) -> Result<Rated<Point>, Error> {
    let position = opening.position();
    let (size, zone) = (position.size(), opening.rule().zone(3));
    let allowed = size.points().filter(|point| zone.contains(&point.distance(size.centre())));
    let fourths = judge.best_lines(position, &distinct_moves(position, allowed), FOURTHS, 0.2)?;
    first(judge.narrow(fourths.iter().map(|line| line.pv[0]), 0, 0.8, |judge, &fourth, share| {
        let worth = worth_of_fifths(judge, &after(position, fourth)?, TARAGUCHI_FIFTHS, share)?;
        Ok(if worth > 0 { worth } else { (-worth / 4).min(EVEN) })
    })?)
}
