//! The engine in every role of an opening.
//!
//! Whoever lays stones for the other to choose on does best to make them even, and whoever chooses takes the
//! better side. Of several fifth moves White keeps the worst, so `n` of them are worth Black's `n`th best.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::even::nearest;
use super::judge::{Judge, Rated, after, first};
use super::rules::{MOST_FIFTHS, RIF_FIFTHS};
use super::{Action, Opening, OpeningRule, Step, distinct_moves, is_new};
use crate::engine::{Engine, Limits, Line, Stop};
use crate::evaluate::score::WIN;
use crate::game::{Error, Position};
use crate::grid::{Color, Point};
use crate::platform::new_rng;

/// How many random offers are drawn.
const OFFERS: usize = 256;
/// How far a stone of an offer may lie from one that is already there.
const REACH: usize = 3;
/// How many of White's best fourth moves are weighed.
const FOURTHS: usize = 12;
/// A score within this of zero is even: neither side expects more than 54%.
const EVEN: i32 = 32;

/// All that a player does before the turn passes or a colour is chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// To be applied in order.
    pub actions: Vec<Action>,
    /// If taking White ends the opening, the move to go on with.
    pub next_move: Option<Point>,
}

impl Decision {
    fn of(actions: impl IntoIterator<Item = Action>) -> Self {
        Self { actions: actions.into_iter().collect(), next_move: None }
    }

    fn take_black_if(condition: bool) -> Self {
        Self::of([Action::Take(if condition { Color::Black } else { Color::White })])
    }

    /// The cells that the actions name.
    pub fn cells(&self) -> Vec<Point> {
        let cell = |action: &Action| if let Action::Cell(point) = *action { Some(point) } else { None };
        self.actions.iter().filter_map(cell).collect()
    }
}

impl Opening {
    /// What the engine would do for the player whose turn it is. All its searches together keep within the limits,
    /// or take five seconds if neither time nor nodes are limited. The engine's seed fixes its offers.
    pub fn decide(&self, engine: &mut Engine, limits: &Limits, stop: &Stop) -> Result<Decision, Error> {
        let mut rng = new_rng(engine.seed_for(limits));
        decide(&mut Judge::new(engine, limits, stop), self, &mut rng)
    }
}

fn decide(judge: &mut Judge, opening: &Opening, rng: &mut impl Rng) -> Result<Decision, Error> {
    let (_, step) = opening.turn().ok_or(Error::OpeningOver)?;
    let (rule, position) = (opening.rule(), opening.position());
    let cells = |points: Vec<Point>| Decision::of(points.into_iter().map(Action::Cell));
    Ok(match step {
        Step::Place(count) if !rule.has_fifths() => cells(even_offer(judge, position, count, 1.0, rng)?.0),
        Step::Place(_) if position.moves().len() < 3 => cells(even_named_opening(judge, opening, rng)?),
        Step::Place(_) => place_fourth(judge, opening)?,
        Step::ChooseOrAdd => choose_or_add(judge, position, rng)?,
        Step::Choose if !rule.has_fifths() => better_colour(&judge.best_line(position, 1.0)?),
        Step::Choose => choose_before_fifths(judge, opening)?,
        Step::Declare(_) => Decision::of([declare(judge, position)?]),
        Step::Offer(count) => {
            let lines = judge.best_lines(position, &distinct_moves(position, opening.cells()), count, 1.0)?;
            cells(lines.iter().map(|line| line.pv[0]).collect())
        }
        Step::Keep => {
            let worth = |judge: &mut Judge, &fifth: &Point, share| {
                judge.score(&after(position, fifth)?, Color::White, share)
            };
            cells(vec![first(judge.narrow(opening.fifths().to_vec(), WIN, 1.0, worth)?)?.0])
        }
    })
}

/// The line is White's, who moves after three stones and after five.
fn better_colour(line: &Line) -> Decision {
    let prefers_black = line.score.value() < 0;
    Decision { next_move: (!prefers_black).then_some(line.pv[0]), ..Decision::take_black_if(prefers_black) }
}

/// An even opening leaves nothing to choose, and its author has studied it. So change it.
fn choose_or_add(judge: &mut Judge, position: &Position, rng: &mut impl Rng) -> Result<Decision, Error> {
    let line = judge.best_line(position, 0.5)?;
    if line.score.value().abs() < EVEN {
        let (stones, score) = even_offer(judge, position, 2, 0.5, rng)?;
        if score.is_some_and(|score| score.abs() < EVEN) {
            return Ok(Decision::of(
                [Action::AddTwo].into_iter().chain(stones.into_iter().map(Action::Cell)),
            ));
        }
    }
    Ok(better_colour(&line))
}

/// The most even of many random ways to add `count` stones.
fn even_offer(
    judge: &mut Judge,
    base: &Position,
    count: usize,
    share: f64,
    rng: &mut impl Rng,
) -> Result<Rated<Vec<Point>>, Error> {
    let offers: Result<Vec<_>, _> = (0..OFFERS).map(|_| random_offer(base, count, rng)).collect();
    let (best, score) = first(nearest(judge, offers?, Color::Black, 0, share)?)?;
    Ok((best.moves()[base.moves().len()..].to_vec(), score))
}

/// The first stone may go anywhere, because an edge is what evens out Black's extra stone.
fn random_offer(base: &Position, count: usize, rng: &mut impl Rng) -> Result<Position, Error> {
    let mut position = base.clone();
    for _ in 0..count {
        let anchor = position.moves().choose(rng).copied();
        let near = position.size().points().filter(|&p| anchor.is_none_or(|a| a.distance(p) <= REACH));
        let point = near.filter(|&point| position.is_empty(point)).choose(rng);
        position.play(point.ok_or(Error::GameOver)?)?;
    }
    Ok(position)
}

/// The stones that complete one of the named openings, judged by White's best reply and the fifths after it.
fn even_named_opening(judge: &mut Judge, opening: &Opening, rng: &mut impl Rng) -> Result<Vec<Point>, Error> {
    let mut positions = completions(opening)?;
    positions.shuffle(rng);
    positions.retain(is_new());
    // There are few, so without a handicap the same one would always win.
    let candidates = positions.into_iter().map(|position| (position, rng.random_range(0..2 * EVEN)));
    let rated = judge.narrow(candidates, 0, 1.0, |judge, (position, handicap), share| {
        let fourth = judge.best_line(position, share / 3.0)?.pv[0];
        let worth = fourth_worth(judge, opening.rule(), &after(position, fourth)?, share * 2.0 / 3.0)?;
        Ok(worth.abs() + handicap)
    })?;
    let ((best, _), _) = first(rated)?;
    Ok(best.moves()[opening.position().moves().len()..].to_vec())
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

fn choose_before_fifths(judge: &mut Judge, opening: &Opening) -> Result<Decision, Error> {
    let position = opening.position();
    if let Some(count) = opening.declared() {
        let scores = fifth_scores(judge, position, count, 1.0)?;
        return Ok(Decision::take_black_if(scores.last().is_some_and(|&worst| worst >= 0)));
    }
    let worth = best_fourth(judge, opening, 1.0)?.1.unwrap_or(0);
    Ok(Decision::take_black_if(match opening.rule() {
        // White will have to offer a choice in turn, which is safe only with an even fourth move in hand.
        OpeningRule::Soosyrv8 => worth.abs() >= EVEN,
        _ => worth > 0,
    }))
}

fn place_fourth(judge: &mut Judge, opening: &Opening) -> Result<Decision, Error> {
    let declares = opening.rule() == OpeningRule::Soosyrv8;
    let (fourth, _) = best_fourth(judge, opening, if declares { 0.75 } else { 1.0 })?;
    let count = declares.then(|| declare(judge, &after(opening.position(), fourth)?)).transpose()?;
    Ok(Decision::of([Action::Cell(fourth)].into_iter().chain(count)))
}

/// White's fourth move and its worth to Black: the least under RIF, and the most even if Black may swap.
fn best_fourth(judge: &mut Judge, opening: &Opening, share: f64) -> Result<Rated<Point>, Error> {
    let (rule, position) = (opening.rule(), opening.position());
    let allowed = distinct_moves(position, position.size().points());
    let fourths = judge.best_lines(position, &allowed, FOURTHS, share / 5.0)?;
    let target = if rule == OpeningRule::Rif { -WIN } else { 0 };
    first(judge.narrow(
        fourths.iter().map(|line| line.pv[0]),
        target,
        share * 0.8,
        |judge, &fourth, share| fourth_worth(judge, rule, &after(position, fourth)?, share),
    )?)
}

/// Black's score with four stones down, given the number of fifth moves that it will have to offer.
fn fourth_worth(judge: &mut Judge, rule: OpeningRule, position: &Position, share: f64) -> Result<i32, Error> {
    Ok(match rule {
        OpeningRule::Rif => fifth_scores(judge, position, RIF_FIFTHS, share)?.pop().unwrap_or(0),
        _ => most_even_count(&fifth_scores(judge, position, MOST_FIFTHS, share)?).1,
    })
}

fn declare(judge: &mut Judge, position: &Position) -> Result<Action, Error> {
    Ok(Action::Declare(most_even_count(&fifth_scores(judge, position, MOST_FIFTHS, 1.0)?).0))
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
