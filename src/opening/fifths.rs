//! The engine under RIF, Yamaguchi and Soosyrv-8. Of several fifth moves White keeps the worst, so `n` of them are
//! worth Black's `n`th best.

use rand::Rng;
use rand::seq::SliceRandom;

use super::decision::{Decision, EVEN};
use super::judge::{Judge, Rated, after, first};
use super::rules::{MOST_FIFTHS, RIF_FIFTHS};
use super::{Action, Opening, OpeningRule, Step, distinct_moves, is_new};
use crate::evaluate::score::WIN;
use crate::game::{Error, Position};
use crate::grid::Point;

/// How many of White's best fourth moves are weighed.
pub const FOURTHS: usize = 12;

/// The stones that complete one of the named openings, judged by White's best reply and the fifths after it.
pub fn lay_named_opening(
    judge: &mut Judge,
    opening: &Opening,
    rng: &mut impl Rng,
) -> Result<Decision, Error> {
    let declares = opening.rule() == OpeningRule::Yamaguchi;
    let mut positions = completions(opening)?;
    positions.shuffle(rng);
    positions.retain(is_new());
    // There are few, so without a handicap the same one would always win.
    let candidates = positions.into_iter().map(|position| (position, rng.random_range(0..2 * EVEN)));
    let rated = judge.narrow(
        candidates,
        0,
        if declares { 0.75 } else { 1.0 },
        |judge, (position, handicap), share| {
            let fourth = judge.best_line(position, share / 3.0)?.pv[0];
            let worth = fourth_worth(judge, opening, &after(position, fourth)?, share * 2.0 / 3.0)?;
            Ok(worth.abs() + handicap)
        },
    )?;
    let ((best, _), _) = first(rated)?;
    let mut decision = Decision::of_cells(best.moves()[opening.position().moves().len()..].iter().copied());
    decision.actions.extend(declares.then(|| declare(judge, &best)).transpose()?);
    Ok(decision)
}

/// Every way to place the stones that the step asks for.
fn completions(opening: &Opening) -> Result<Vec<Position>, Error> {
    if !matches!(opening.turn(), Some((_, Step::Place(_)))) {
        return Ok(vec![opening.position().clone()]);
    }
    let mut positions = Vec::new();
    for point in opening.cells() {
        let mut next = opening.clone();
        next.apply(Action::Cell(point))?;
        positions.extend(completions(&next)?);
    }
    Ok(positions)
}

pub fn choose(judge: &mut Judge, opening: &Opening) -> Result<Decision, Error> {
    let position = opening.position();
    if let (4, Some(count)) = (position.moves().len(), opening.declared()) {
        return Ok(Decision::take_black_if(worth_of_fifths(judge, position, count, 1.0)? >= 0));
    }
    let worth = best_fourth(judge, opening, 1.0)?.1.unwrap_or(0);
    Ok(Decision::take_black_if(match opening.rule() {
        // White will have to offer a choice in turn, which is safe only with an even fourth move in hand.
        OpeningRule::Soosyrv8 => worth.abs() >= EVEN,
        _ => worth > 0,
    }))
}

pub fn place_fourth(judge: &mut Judge, opening: &Opening) -> Result<Decision, Error> {
    let declares = opening.rule() == OpeningRule::Soosyrv8;
    let (fourth, _) = best_fourth(judge, opening, if declares { 0.75 } else { 1.0 })?;
    let count = declares.then(|| declare(judge, &after(opening.position(), fourth)?)).transpose()?;
    Ok(Decision::of([Action::Cell(fourth)].into_iter().chain(count)))
}

/// White's fourth move and its worth to Black: the most even if Black may swap, and otherwise the least.
fn best_fourth(judge: &mut Judge, opening: &Opening, share: f64) -> Result<Rated<Point>, Error> {
    let (rule, position) = (opening.rule(), opening.position());
    let allowed = distinct_moves(position, position.size().points());
    let fourths = judge.best_lines(position, &allowed, FOURTHS, share / 5.0)?;
    let target = if rule == OpeningRule::Soosyrv8 { 0 } else { -WIN };
    first(judge.narrow(
        fourths.iter().map(|line| line.pv[0]),
        target,
        share * 0.8,
        |judge, &fourth, share| fourth_worth(judge, opening, &after(position, fourth)?, share),
    )?)
}

/// Black's score with four stones down, given the number of fifth moves that it will have to offer.
fn fourth_worth(judge: &mut Judge, opening: &Opening, position: &Position, share: f64) -> Result<i32, Error> {
    Ok(match opening.declared().or((opening.rule() == OpeningRule::Rif).then_some(RIF_FIFTHS)) {
        Some(count) => worth_of_fifths(judge, position, count, share)?,
        None => most_even_count(&fifth_scores(judge, position, MOST_FIFTHS, share)?).1,
    })
}

/// Under Yamaguchi the number comes before the fourth move, so White's best is assumed.
pub fn declare(judge: &mut Judge, position: &Position) -> Result<Action, Error> {
    let mut position = position.clone();
    if position.moves().len() == 3 {
        position.play(judge.best_line(&position, judge.left() / 3.0)?.pv[0])?;
    }
    Ok(Action::Declare(most_even_count(&fifth_scores(judge, &position, MOST_FIFTHS, 1.0)?).0))
}

/// Black's score if it has to offer this many.
pub fn worth_of_fifths(
    judge: &mut Judge,
    position: &Position,
    count: usize,
    share: f64,
) -> Result<i32, Error> {
    Ok(fifth_scores(judge, position, count, share)?.pop().unwrap_or(0))
}

/// The number of fifth moves whose last is nearest to even, and its score.
fn most_even_count(scores: &[i32]) -> (usize, i32) {
    (1..).zip(scores.iter().copied()).min_by_key(|(_, score)| score.abs()).unwrap_or((1, 0))
}

/// The scores of Black's best distinct fifth moves, best first.
fn fifth_scores(judge: &mut Judge, position: &Position, count: usize, share: f64) -> Result<Vec<i32>, Error> {
    let allowed = distinct_moves(position, position.size().points());
    Ok(judge.best_lines(position, &allowed, count, share)?.iter().map(|line| line.score.value()).collect())
}
