use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

/// The totals of games that are given as the wins, draws and losses of one engine against another.
fn league(count: usize, results: &[([usize; 2], [u64; 3])]) -> Vec<Vec<Totals>> {
    let mut totals = vec![vec![Totals::default(); count]; count];
    for &([a, b], [wins, draws, losses]) in results {
        (totals[a][b].games, totals[b][a].games) = ([losses, draws, wins], [wins, draws, losses]);
    }
    totals
}

#[test]
fn the_ratings_are_those_of_choix() {
    let results = [
        ([0, 1], [12, 4, 4]),
        ([0, 2], [15, 2, 3]),
        ([1, 2], [9, 6, 5]),
        ([1, 3], [30, 3, 7]),
        ([2, 3], [6, 1, 3]),
        ([3, 4], [4, 0, 6]),
    ];
    let ratings = Ratings::fit(&league(5, &results), None);
    // From `ilsr_pairwise_dense` of choix 0.4.1, with a draw as half a win for each side.
    for (engine, expected) in [211.2106, 60.5290, -25.0856, -158.5452, -88.1087].into_iter().enumerate() {
        assert!((ratings.lead(engine, None).unwrap().value - expected).abs() < 1e-3);
    }
    let [forth, back] = [(0, 1), (1, 0)].map(|(a, b)| ratings.superiority(a, b).unwrap());
    assert!(forth > 0.95 && (forth + back - 1.0).abs() < 1e-12);
}

#[test]
fn an_engine_that_won_nothing_lies_below_one_that_drew_once() {
    let results = [
        ([0, 1], [5, 0, 5]),
        ([0, 2], [10, 0, 0]),
        ([1, 2], [10, 0, 0]),
        ([0, 3], [10, 0, 0]),
        ([1, 3], [9, 1, 0]),
    ];
    let ratings = Ratings::fit(&league(5, &results), Some(0));
    let [nothing, once] = [2, 3].map(|engine| ratings.lead(engine, Some(0)).unwrap());
    assert!(
        nothing.low.is_finite()
            && nothing.high.is_finite()
            && nothing.value < once.value
            && once.value < -500.0
    );
    assert!(ratings.lead(4, None).is_none() && Ratings::fit(&league(2, &[]), None).lead(0, None).is_none());
}

#[test]
fn the_intervals_cover_the_truth_when_openings_are_lopsided() {
    let (mut rng, truth, mut covered) = (Pcg64::seed_from_u64(0), [0.0, 60.0, 150.0, -80.0], 0);
    for _ in 0..1000 {
        let mut totals = league(4, &[]);
        for ((a, b), _) in (0..4)
            .flat_map(|a| (0..a).map(move |b| (b, a)))
            .flat_map(|sides| (0..20).map(move |pair| (sides, pair)))
        {
            let expected: f64 = 1.0 / (1.0 + f64::powf(10.0, (truth[b] - truth[a]) / 400.0));
            // The opening gives one game what it takes from the other.
            let edge = expected.min(1.0 - expected) * rng.random_range(0.5..1.0);
            let games = [edge, -edge].map(|edge| 2 * usize::from(rng.random_bool(expected + edge)));
            for game in games {
                totals[a][b].games[game] += 1;
                totals[b][a].games[2 - game] += 1;
            }
            totals[a][b].pairs.add(games[0] + games[1]);
        }
        let lead = Ratings::fit(&totals, None).lead(2, Some(0)).unwrap();
        covered += usize::from((lead.low..lead.high).contains(&truth[2]));
    }
    // Intervals that took the games for independent would cover about 990.
    assert!((935..=975).contains(&covered), "{covered}");
}
