//! The Swap2 opening: one player offers three stones, and the other picks a colour or adds two more.

use std::time::{Duration, Instant};

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::engine::{Engine, Limits, Report, Stop};
use crate::error::Error;
use crate::game::Position;
use crate::grid::Point;

/// How many random offers each round searches. A round keeps the most even ones for a longer look.
const ROUNDS: [usize; 3] = [64, 16, 4];
/// How far a stone of an offer may lie from one that is already there.
const REACH: usize = 3;
/// A position is even if its expected result is this close to a half.
const EVEN: f64 = 0.04;
/// The part of a game clock that one decision takes is one in this many.
const CLOCK_PARTS: u32 = 10;
/// The time for a decision when neither time nor nodes are limited.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// A step of the opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Take Black.
    Swap,
    /// Three stones to begin with, one to take White, or two to hand the choice back.
    Place(Vec<Point>),
}

/// Decides on a board of 0, 3 or 5 stones. The limits hold for all of its searches together.
pub fn decide(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    stop: &Stop,
    rng: &mut impl Rng,
) -> Result<Choice, Error> {
    let mut judge = Judge::new(engine, limits, stop);
    match position.moves().len() {
        0 => Ok(Choice::Place(judge.most_even_offer(position, 3, 1.0, rng)?.stones)),
        3 => {
            let report = judge.search(position, 0.5)?;
            // An even opening leaves nothing to choose, and its author has studied it. So change it.
            if lean(&report) < EVEN {
                let offer = judge.most_even_offer(position, 2, 0.5, rng)?;
                if offer.lean < EVEN {
                    return Ok(Choice::Place(offer.stones));
                }
            }
            Ok(better_colour(&report))
        }
        5 => Ok(better_colour(&judge.search(position, 1.0)?)),
        count => Err(Error::Invalid(format!("Swap2 has a choice at 0, 3 or 5 stones, not at {count}"))),
    }
}

/// The report is White's, who moves after three stones and after five.
fn better_colour(report: &Report) -> Choice {
    if report.score().value() < 0 { Choice::Swap } else { Choice::Place(vec![report.best_move()]) }
}

/// How far the expected result is from a half.
fn lean(report: &Report) -> f64 {
    (report.score().win_rate() - 0.5).abs()
}

/// Stones for the opponent to choose a colour on.
struct Offer {
    stones: Vec<Point>,
    position: Position,
    /// Infinite until it has been searched.
    lean: f64,
    /// The size of the search that `lean` comes from.
    nodes: u64,
}

impl Offer {
    /// The first stone may go anywhere, because an edge is what evens out Black's extra stone.
    fn random(base: &Position, count: usize, rng: &mut impl Rng) -> Result<Self, Error> {
        let mut position = base.clone();
        for _ in 0..count {
            let anchor = position.moves().choose(rng).copied();
            let near = position.size().points().filter(|&p| anchor.is_none_or(|a| a.distance(p) <= REACH));
            let point = near.filter(|&point| position.is_empty(point)).choose(rng);
            position.play(point.ok_or(Error::GameOver)?)?;
        }
        Ok(Self {
            stones: position.moves()[base.moves().len()..].to_vec(),
            position,
            lean: f64::INFINITY,
            nodes: 0,
        })
    }
}

/// The engine, with one allowance to share out among searches.
struct Judge<'a> {
    engine: &'a mut Engine,
    stop: &'a Stop,
    started: Instant,
    time: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

impl<'a> Judge<'a> {
    fn new(engine: &'a mut Engine, limits: &Limits, stop: &'a Stop) -> Self {
        let time = limits.time.into_iter().chain(limits.clock.map(|clock| clock / CLOCK_PARTS)).min();
        let time = time.or(limits.nodes.is_none().then_some(DEFAULT_TIME));
        Self { engine, stop, started: Instant::now(), time, nodes: limits.nodes, depth: limits.depth }
    }

    /// Searches with a share, from 0 to 1, of the whole allowance.
    fn search(&mut self, position: &Position, share: f64) -> Result<Report, Error> {
        let elapsed = self.started.elapsed();
        let limits = Limits {
            time: self.time.map(|time| time.mul_f64(share).min(time.saturating_sub(elapsed))),
            nodes: self.nodes.map(|nodes| (nodes as f64 * share).ceil() as u64),
            depth: self.depth,
            ..Limits::default()
        };
        self.engine.search(position, &limits, self.stop, |_| {})
    }

    fn is_out_of_time(&self) -> bool {
        self.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    /// Draws offers of `count` more stones and narrows them down to one.
    fn most_even_offer(
        &mut self,
        base: &Position,
        count: usize,
        share: f64,
        rng: &mut impl Rng,
    ) -> Result<Offer, Error> {
        let mut offers: Vec<_> =
            (0..ROUNDS[0]).map(|_| Offer::random(base, count, rng)).collect::<Result<_, _>>()?;
        for kept in ROUNDS {
            offers.truncate(kept);
            for offer in &mut offers {
                if self.is_out_of_time() {
                    break;
                }
                let report = self.search(&offer.position, share / (ROUNDS.len() * kept) as f64)?;
                // A search that was stopped knows less than the one before it.
                if report.nodes >= offer.nodes {
                    (offer.lean, offer.nodes) = (lean(&report), report.nodes);
                }
            }
            offers.sort_by(|a, b| a.lean.total_cmp(&b.lean));
        }
        Ok(offers.swap_remove(0))
    }
}
