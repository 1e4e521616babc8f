//! The engine in every role of an opening.
//!
//! Whoever lays stones for the other to choose on does best to make them even, and whoever chooses takes the
//! better side.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::decision::{Decision, EVEN};
use super::even::nearest;
use super::judge::{Judge, Rated, after, first};
use super::{Action, Opening, OpeningRule, Step, distinct_moves, fifths, taraguchi};
use crate::engine::{Engine, Limits, Stop};
use crate::evaluate::score::WIN;
use crate::game::{Error, Position};
use crate::grid::{Color, Point};
use crate::platform::new_rng;

/// How many random offers are drawn.
const OFFERS: usize = 256;
/// How far a stone of an offer may lie from one that is already there.
const REACH: usize = 3;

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
    Ok(match step {
        Step::Place(_) | Step::Choose | Step::ChooseOrOffer if rule == OpeningRule::Taraguchi10 => {
            taraguchi::decide(judge, opening, step, rng)?
        }
        // Nobody can swap, so each plays its best.
        Step::Place(_) if matches!(rule, OpeningRule::Pro | OpeningRule::LongPro) => {
            match opening.cells()[..] {
                [centre] => Decision::of_cells([centre]),
                ref allowed => {
                    Decision::of_cells([first(judge.best_lines(position, allowed, 1, 1.0)?)?.pv[0]])
                }
            }
        }
        Step::Place(count) if !rule.has_fifths() => {
            Decision::of_cells(even_offer(judge, position, count, 1.0, rng)?.0)
        }
        Step::Place(_) if position.moves().len() < 3 => fifths::lay_named_opening(judge, opening, rng)?,
        Step::Place(_) => fifths::place_fourth(judge, opening)?,
        Step::ChooseOrAdd => choose_or_add(judge, position, rng)?,
        Step::Choose | Step::ChooseOrOffer if rule.has_fifths() => fifths::choose(judge, opening)?,
        Step::Choose | Step::ChooseOrOffer => Decision::better_colour(&judge.best_line(position, 1.0)?),
        Step::Declare(_) => Decision::of([fifths::declare(judge, position)?]),
        Step::Offer(count) => {
            let lines = judge.best_lines(position, &distinct_moves(position, opening.cells()), count, 1.0)?;
            Decision::of_cells(lines.iter().map(|line| line.pv[0]))
        }
        Step::Keep => {
            let worth = |judge: &mut Judge, &fifth: &Point, share| {
                judge.score(&after(position, fifth)?, Color::White, share)
            };
            Decision::of_cells([first(judge.narrow(opening.fifths().to_vec(), WIN, 1.0, worth)?)?.0])
        }
    })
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
    Ok(Decision::better_colour(&line))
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
