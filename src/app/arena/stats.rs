//! Elo and the sequential test, from pairs of games.
//!
//! The two games of an opening are not independent: a lopsided opening gives each side one win whoever is
//! stronger. So the unit is the pair, with five possible results. Both the error bars and the test come
//! from one function, [`Pairs::misfit`], and so stay sound for few pairs, for sweeps and for all draws.

use std::fmt;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// Half the 95th percentile of chi-squared with one degree of freedom.
const MISFIT_AT_95: f64 = 1.920_729_410_347_062;

/// How many pairs gave one side 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    /// Counts a pair by its half points, from 0 (two losses) to 4 (two wins).
    pub fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    /// The number of pairs.
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The mean result from 0 to 1; a half if there are no pairs.
    pub fn score(&self) -> f64 {
        match self.count() {
            0 => 0.5,
            count => self.results().map(|(result, n)| result * n).sum::<f64>() / count as f64,
        }
    }

    /// The difference in strength, with the range of those that the pairs do not rule out at 95%.
    pub fn elo(&self) -> Elo {
        let score = self.score();
        let bound = |edge: f64| match self.count() == 0 || score == edge {
            true => elo_of(edge),
            false => elo_of(bisect(score, edge, |s| self.misfit(s) < MISFIT_AT_95)),
        };
        Elo { value: elo_of(score), low: bound(0.0), high: bound(1.0) }
    }

    /// Each result that occurred, from 0 to 1, and how often.
    fn results(&self) -> impl Iterator<Item = (f64, f64)> {
        (0u8..).zip(self.0).filter(|&(_, n)| n > 0).map(|(i, n)| (f64::from(i) / 4.0, n as f64))
    }

    /// The log-likelihood that is lost by insisting that the true mean is `score`.
    ///
    /// The likeliest distribution with that mean divides each observed frequency by
    /// `1 + λ (result - score)`. The right λ maximises the sum below, which is concave.
    fn misfit(&self, score: f64) -> f64 {
        let gaps = || self.results().map(move |(result, n)| (result - score, n));
        let rising = |lambda: f64| gaps().map(|(gap, n)| n * gap / (1.0 + lambda * gap)).sum::<f64>() > 0.0;
        let lambda = bisect(-1.0 / (1.0 - score), 1.0 / score, rising);
        gaps().map(|(gap, n)| n * (lambda * gap).ln_1p()).sum()
    }
}

/// What one engine has scored against one opponent, or against all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    pub pairs: Pairs,
}

/// The point between `from` and `to` at which `holds` turns false.
fn bisect(mut from: f64, mut to: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = from.midpoint(to);
        *(if holds(middle) { &mut from } else { &mut to }) = middle;
    }
    from.midpoint(to)
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A logistic Elo difference and its 95% interval. What a sweep leaves unbounded is infinite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    /// The estimate.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:+.1} [{:+.1}, {:+.1}]", self.value, self.low, self.high))
    }
}

/// A sequential probability ratio test: is the difference `elo0`, or `elo1`?
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sprt {
    /// The difference if the change is no good.
    pub elo0: f64,
    /// The greater difference if it is good.
    pub elo1: f64,
    /// The chance of accepting a change that is worth `elo0`.
    #[serde(default = "usual_risk")]
    pub alpha: f64,
    /// The chance of rejecting a change that is worth `elo1`.
    #[serde(default = "usual_risk")]
    pub beta: f64,
}

fn usual_risk() -> f64 {
    0.05
}

/// How a sequential test ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SprtVerdict {
    /// The pairs favour `elo1`.
    Accepted,
    /// The pairs favour `elo0`.
    Rejected,
}

impl Sprt {
    /// A test with both risks at 5%.
    pub fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: usual_risk(), beta: usual_risk() }
    }

    /// Refuses terms that no test could have.
    pub fn check(&self) -> Result<()> {
        let Self { elo0, elo1, alpha, beta } = *self;
        ensure!(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0, "an SPRT needs elo0 < elo1, within ±1000");
        ensure!([alpha, beta].iter().all(|&r| 0.0 < r && r < 0.5), "an SPRT needs risks between 0 and 0.5");
        Ok(())
    }

    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub fn llr(&self, pairs: &Pairs) -> f64 {
        pairs.misfit(score_of(self.elo0)) - pairs.misfit(score_of(self.elo1))
    }

    /// The ratios at which the test rejects and accepts.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The decision, or `None` if more pairs are needed. Ask after each pair, and stop at the first.
    pub fn verdict(&self, pairs: &Pairs) -> Option<SprtVerdict> {
        let (llr, [lower, upper]) = (self.llr(pairs), self.bounds());
        (llr >= upper).then_some(SprtVerdict::Accepted).or((llr <= lower).then_some(SprtVerdict::Rejected))
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    /// A pair between engines `elo` apart, from an opening that favours one colour by up to 30%.
    fn simulate_pair(elo: f64, rng: &mut Pcg64) -> usize {
        let bias = rng.random_range(0.0..0.3);
        let game = |bias: f64| match rng.random::<f64>() - score_of(elo) - bias {
            ..-0.05 => 2,
            ..0.05 => 1,
            _ => 0,
        };
        [bias, -bias].map(game).iter().sum()
    }

    // The figures in these two tests are those that fastchess publishes in its test suite.
    #[test]
    fn the_ratio_matches_published_examples() {
        let llr = |elo0, elo1, counts| Sprt::new(elo0, elo1).llr(&Pairs(counts));
        assert!((llr(0.5, 2.5, [223, 9863, 21279, 10037, 246]) + 3.07).abs() < 0.01);
        assert!((llr(0.0, 2.0, [871, 26175, 55983, 26678, 821]) + 4.98).abs() < 0.01);
        assert!((Sprt::new(0.0, 2.0).bounds()[1] - 2.944).abs() < 0.001);
    }

    #[test]
    fn elo_matches_published_examples() {
        for (counts, value, margin) in [
            ([34, 54, 63, 64, 75], 55.58, 27.65),
            ([332, 433, 498, 333, 334], -8.64, 10.33),
            ([7895, 8757, 5685, 568, 9999], -21.04, 2.95),
        ] {
            let elo = Pairs(counts).elo();
            assert!((elo.value - value).abs() < 0.01, "{elo}");
            assert!(((elo.high - elo.low) / 2.0 / margin - 1.0).abs() < 0.01, "{elo}");
        }
    }

    #[test]
    fn sweeps_and_ties_leave_honest_doubt() {
        let sweep = Pairs([0, 0, 0, 0, 10]).elo();
        assert!(sweep.value == f64::INFINITY && (200.0..300.0).contains(&sweep.low), "{sweep}");
        let tied = Pairs([0, 0, 10, 0, 0]).elo();
        assert!(tied.value == 0.0 && tied.low < -50.0 && tied.high > 50.0, "{tied}");
        assert_eq!(Pairs::default().elo().to_string(), "+0.0 [-inf, +inf]");
        assert_eq!(Sprt::new(0.0, 15.0).verdict(&Pairs([0, 0, 0, 0, 3])), None);
    }

    #[test]
    fn the_interval_covers_the_truth_95_times_in_100() {
        let mut rng = Pcg64::seed_from_u64(1);
        let covers = |_: &u32| {
            let mut pairs = Pairs::default();
            (0..50).for_each(|_| pairs.add(simulate_pair(40.0, &mut rng)));
            let elo = pairs.elo();
            (elo.low..elo.high).contains(&40.0)
        };
        let covered = (0..2000).filter(covers).count();
        assert!((1870..=1930).contains(&covered), "{covered} of 2000");
    }

    #[test]
    fn the_test_errs_as_often_as_promised() {
        let sprt = Sprt { beta: 0.1, ..Sprt::new(0.0, 40.0) };
        let mut rng = Pcg64::seed_from_u64(2);
        let mut run = |elo| {
            let mut pairs = Pairs::default();
            loop {
                pairs.add(simulate_pair(elo, &mut rng));
                if let Some(verdict) = sprt.verdict(&pairs) {
                    return verdict;
                }
            }
        };
        let false_passes = (0..2000).filter(|_| run(0.0) == SprtVerdict::Accepted).count();
        let false_failures = (0..2000).filter(|_| run(40.0) == SprtVerdict::Rejected).count();
        assert!((70..=120).contains(&false_passes), "{false_passes} of 2000");
        assert!((150..=230).contains(&false_failures), "{false_failures} of 2000");
    }
}
