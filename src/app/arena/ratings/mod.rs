//! One rating for each engine, fitted to all the games at once.
//!
//! The model is Bradley and Terry's: a lead of `d` Elo scores `1 / (1 + 10^(-d / 400))`, and a draw is half a win.
//! The ratings are the likeliest ones. Their errors come from how the pairs really scatter around the model, since
//! the two games of an opening are not independent (the sandwich estimator).

use std::f64::consts::{LN_10, SQRT_2};

use nalgebra::{DMatrix, DVector};

use super::Elo;
use super::stats::Totals;

const ELO_PER_NAT: f64 = 400.0 / LN_10;
/// Standard deviations on either side of a 95% interval.
const SPREAD_AT_95: f64 = 1.959_963_984_540_054;
/// An engine that took no point from those above it would have no finite rating. It is given this much of a
/// drawn game against them, which is less than any real result.
const VIRTUAL_DRAW: f64 = 0.5;
/// Few pairs say little about their scatter, so each encounter gets this many more that scatter as coin tosses do.
const VIRTUAL_PAIRS: f64 = 2.0;

/// The engines that a chain of games links to the one at zero, or to the most others.
pub struct Ratings {
    /// The index of each rated engine in the set-up.
    engines: Vec<usize>,
    /// In nats, with a mean of zero.
    strengths: DVector<f64>,
    covariance: DMatrix<f64>,
}

/// Two rated engines, and the first one's score against the second.
struct Encounter {
    sides: [usize; 2],
    totals: Totals,
    /// With any virtual draw.
    games: f64,
    points: f64,
}

impl Ratings {
    /// `totals` holds each engine's score against each opponent.
    pub fn fit(totals: &[Vec<Totals>], anchor: Option<usize>) -> Self {
        let linked = reachable(totals.len(), |a, b| totals[a][b].games != [0; 3]);
        let group =
            |engine: usize| (0..totals.len()).filter(|&other| linked[engine][other]).collect::<Vec<_>>();
        let engines = anchor.map_or_else(
            || (0..totals.len()).rev().map(group).max_by_key(Vec::len).unwrap_or_default(),
            group,
        );
        let (count, encounters) = (engines.len(), encounters(totals, &engines));

        // Newton's method. A step is capped, since far from the top the likelihood is nearly flat.
        let mut strengths = DVector::zeros(count);
        for _ in 0..200 {
            let mut slope = DVector::zeros(count);
            for encounter in &encounters {
                let surplus = encounter.points - encounter.games * encounter.expected(&strengths);
                slope[encounter.sides[0]] += surplus;
                slope[encounter.sides[1]] -= surplus;
            }
            let step = inverse_information(&encounters, &strengths) * slope;
            strengths += &step / step.amax().max(1.0);
            if step.amax() < 1e-10 {
                break;
            }
        }
        let inverse = inverse_information(&encounters, &strengths);
        let scatter =
            laplacian(count, &encounters, |encounter| encounter.scatter(encounter.expected(&strengths)));
        Self { engines, covariance: &inverse * scatter * &inverse, strengths }
    }

    /// An engine's lead over another, or over the mean of all. None if one of them is not rated.
    pub fn lead(&self, engine: usize, over: Option<usize>) -> Option<Elo> {
        let (lead, deviation) = self.difference(engine, over)?;
        let [low, value, high] =
            [-SPREAD_AT_95, 0.0, SPREAD_AT_95].map(|spread| ELO_PER_NAT * (lead + spread * deviation));
        Some(Elo { value, low, high })
    }

    /// The likelihood of superiority: the chance that the engine is truly the stronger of the two.
    pub fn superiority(&self, engine: usize, over: usize) -> Option<f64> {
        self.difference(engine, Some(over))
            .map(|(lead, deviation)| libm::erfc(-lead / deviation / SQRT_2) / 2.0)
    }

    /// In nats, with its standard deviation.
    fn difference(&self, engine: usize, over: Option<usize>) -> Option<(f64, f64)> {
        let place = |engine| self.engines.binary_search(&engine).ok().filter(|_| self.engines.len() > 1);
        let (a, covariance) = (place(engine)?, &self.covariance);
        let Some(over) = over else { return Some((self.strengths[a], covariance[(a, a)].sqrt())) };
        let b = place(over)?;
        let variance = covariance[(a, a)] + covariance[(b, b)] - 2.0 * covariance[(a, b)];
        Some((self.strengths[a] - self.strengths[b], variance.max(0.0).sqrt()))
    }
}

impl Encounter {
    fn expected(&self, strengths: &DVector<f64>) -> f64 {
        1.0 / (1.0 + (strengths[self.sides[1]] - strengths[self.sides[0]]).exp())
    }

    /// The variance of the first engine's points. A game that lacks its twin counts as a coin toss.
    fn scatter(&self, expected: f64) -> f64 {
        let (toss, pairs) = (expected * (1.0 - expected), self.totals.pairs.count() as f64);
        let square = |(half_points, count): (u8, u64)| {
            count as f64 * (f64::from(half_points) / 2.0 - 2.0 * expected).powi(2)
        };
        let squares: f64 = (0..).zip(self.totals.pairs.0).map(square).sum();
        pairs * (squares + VIRTUAL_PAIRS * 2.0 * toss) / (pairs + VIRTUAL_PAIRS)
            + (self.games - 2.0 * pairs) * toss
    }
}

fn encounters(totals: &[Vec<Totals>], engines: &[usize]) -> Vec<Encounter> {
    let (count, between) = (engines.len(), |a: usize, b: usize| totals[engines[a]][engines[b]]);
    let played = |a, b| between(a, b).games.iter().sum::<u64>() as f64;
    let points = |a, b| between(a, b).games[2] as f64 + between(a, b).games[1] as f64 / 2.0;
    let scores_on = reachable(count, |a, b| points(a, b) > 0.0);
    let is_unbounded = |a: usize, b: usize| played(a, b) > 0.0 && !(scores_on[a][b] && scores_on[b][a]);
    let unbounded: Vec<_> = (0..count).map(|a| (0..count).filter(|&b| is_unbounded(a, b)).count()).collect();
    let encounter = |(a, b): (usize, usize)| {
        let draw =
            if is_unbounded(a, b) { VIRTUAL_DRAW / unbounded[a].max(unbounded[b]) as f64 } else { 0.0 };
        Encounter {
            sides: [a, b],
            totals: between(a, b),
            games: played(a, b) + draw,
            points: points(a, b) + draw / 2.0,
        }
    };
    (0..count)
        .flat_map(|a| (a + 1..count).map(move |b| (a, b)))
        .filter(|&(a, b)| played(a, b) > 0.0)
        .map(encounter)
        .collect()
}

/// Which engines lead to which by a chain of steps (Warshall's algorithm). Each leads to itself.
fn reachable(count: usize, is_step: impl Fn(usize, usize) -> bool) -> Vec<Vec<bool>> {
    let mut reaches: Vec<Vec<_>> =
        (0..count).map(|a| (0..count).map(|b| a == b || is_step(a, b)).collect()).collect();
    for via in 0..count {
        let onward = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(reached, further)| *reached |= further);
        }
    }
    reaches
}

/// Only differences of strength matter, so the information is singular. A constant in every entry fixes the mean,
/// and changes nothing for a vector whose sum is zero.
fn inverse_information(encounters: &[Encounter], strengths: &DVector<f64>) -> DMatrix<f64> {
    let information = laplacian(strengths.len(), encounters, |encounter| {
        let expected = encounter.expected(strengths);
        encounter.games * expected * (1.0 - expected)
    });
    let factored = information.add_scalar(1.0).cholesky();
    factored.map_or_else(|| DMatrix::zeros(strengths.len(), strengths.len()), |factored| factored.inverse())
}

/// The matrix of a sum, over the encounters, of a weight times the square of the two strengths' difference.
fn laplacian(count: usize, encounters: &[Encounter], weight: impl Fn(&Encounter) -> f64) -> DMatrix<f64> {
    let mut matrix = DMatrix::zeros(count, count);
    for encounter in encounters {
        let ([a, b], weight) = (encounter.sides, weight(encounter));
        for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
            matrix[(row, column)] += sign * weight;
        }
    }
    matrix
}

#[cfg(test)]
mod tests;
