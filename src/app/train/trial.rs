//! Many comparisons for the price of one match.
//!
//! In each pair of games the two players differ in every number on trial, and chance decides which gets
//! which setting. So every pair counts for every number, and the others only add a little noise.

use std::sync::{Mutex, PoisonError};

use rand::Rng;
use rayon::prelude::*;

use super::gate::Gate;
use super::player::{Player, rng_for};
use crate::app::arena::Pairs;

/// One of the search's numbers, by its place among them, and two settings for it.
pub struct Contest {
    pub index: usize,
    pub settings: [i32; 2],
}

/// For each contest, the results of its first setting. `progress` hears them after each pair.
pub fn trial(
    gate: &Gate,
    player: &Player,
    contests: &[Contest],
    pairs: u64,
    progress: impl Fn(&[Pairs]) + Sync,
) -> Vec<Pairs> {
    let results = Mutex::new(vec![Pairs::default(); contests.len()]);
    (0..pairs).par_bridge().for_each(|number| {
        let mut rng = rng_for(!gate.seed, number);
        let swaps: Vec<bool> = contests.iter().map(|_| rng.random()).collect();
        let [first, second] = [false, true].map(|seat| {
            let mut player = player.clone();
            for (contest, &swap) in contests.iter().zip(&swaps) {
                *player.params.entries()[contest.index].1 = contest.settings[usize::from(seat != swap)];
            }
            player
        });
        let half_points = gate.play_pair([&first, &second], number);
        let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
        for (result, swap) in results.iter_mut().zip(swaps) {
            result.add(if swap { 4 - half_points } else { half_points });
        }
        progress(&results);
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner)
}
