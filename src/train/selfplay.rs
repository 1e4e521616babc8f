//! Games of Tengen against itself, with the search's score and choice at each move.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::dull::Dull;
use super::games::{Game, GameFile, Turn};
use super::player::{Effort, Player, dice};
use crate::arena::Shard;
use crate::evaluate::{Evaluator, Weights, policy_odds, score};
use crate::game::{Position, Rule};
use crate::grid::{Bitboard, Point, Size};
use crate::simd::{Isa, Simd, dispatch};
use crate::sort::Board;

/// The share of games that start level. The rest teach what a bad position looks like.
const BALANCED_GAMES: f64 = 0.85;
/// The share of moves drawn from the policy, since a search's leaves are messier than a good game.
const EXPLORING_MOVES: f64 = 0.12;
/// Above 1, it makes unlikely moves likelier.
const TEMPERATURE: f64 = 1.5;

/// One batch of games. Each depends only on these settings and its number.
pub struct SelfPlay<'a> {
    pub rule: Rule,
    /// Games take these in turn.
    pub sizes: &'a [Size],
    pub weights: Option<&'a Weights>,
    pub nodes: u64,
    pub seed: u64,
    pub games: u32,
    pub shard: Shard,
}

impl SelfPlay<'_> {
    /// Plays the games that the file lacks. `progress` hears how many are done, and of how many.
    pub fn run(&self, path: &Path, progress: impl Fn(u64, u64) + Sync) -> Result<()> {
        let cannot = || format!("cannot keep games in {}", path.display());
        let (file, done) = GameFile::open(path, self.rule, self.fingerprint()).with_context(cannot)?;
        let ours = || (1..=self.games).filter(|&number| self.shard.contains(number.into()));
        let (total, finished) =
            (ours().count() as u64, ours().filter(|number| done.contains(number)).count() as u64);
        progress(finished, total);
        let (player, output) = (Player::new(self.weights, self.rule), Mutex::new((file, finished)));
        ours().filter(|number| !done.contains(number)).par_bridge().try_for_each(|number| {
            let game = self.play(&player, number);
            let (file, finished) = &mut *output.lock().unwrap_or_else(PoisonError::into_inner);
            file.append(&game).with_context(cannot)?;
            *finished += 1;
            progress(*finished, total);
            Ok(())
        })
    }

    fn fingerprint(&self) -> u32 {
        let sizes: Vec<String> = self.sizes.iter().map(Size::to_string).collect();
        let mut hasher = crc32fast::Hasher::new();
        // A file that ends with its own checksum always has the same one, so that is left out.
        hasher
            .update(self.weights.map(Weights::to_bytes).as_ref().map_or(&[], |file| &file[..file.len() - 4]));
        hasher.update(format!("{} {} {}", sizes.join(","), self.nodes, self.seed).as_bytes());
        hasher.finalize()
    }

    fn play(&self, player: &Player, number: u32) -> Game {
        let mut rng = dice(self.seed, number.into());
        let size = self.sizes[number as usize % self.sizes.len()];
        let mut position = player.opening(self.rule, size, rng.random_bool(BALANCED_GAMES), &mut rng);
        let unscored = |&point: &Point| Turn { played: point, best: point, score: 0 };
        let mut turns: Vec<Turn> = position.moves().iter().map(unscored).collect();
        let (opening, mut dull) = (turns.len() as u8, Dull::default());
        let mut think = player.sit(Effort::About(self.nodes));
        while position.outcome().is_none() {
            let (score, best) = think(&position);
            let explores = rng.random_bool(EXPLORING_MOVES);
            let other =
                explores.then(|| dispatch!(Isa::default(), |s| explore(s, player, &position, &mut rng)));
            let played = other.flatten().unwrap_or(best);
            turns.push(Turn { played, best, score });
            // The last five plies of a win need no evaluation, so there is nothing to learn from them.
            if score >= score::win_at(5)
                || dull.is_dead(score, position.moves().len())
                || position.play(played).is_err()
            {
                break;
            }
        }
        Game { number, size, opening, turns }
    }
}

/// A legal move that meets any threat, drawn by its policy.
fn explore<S: Simd>(simd: S, player: &Player, position: &Position, rng: &mut Pcg64) -> Option<Point> {
    let mut board = Board::new(simd, position);
    let cells: Bitboard = board.replies().1.iter().filter(|&point| board.is_legal(point)).collect();
    let mut odds = Vec::new();
    Evaluator::new(player.network.as_ref(), &board).policy(&board, cells.iter(), |point, policy| {
        odds.push((point, policy_odds(policy).powf(TEMPERATURE.recip())));
    });
    odds.choose_weighted(rng, |choice| choice.1).ok().map(|choice| choice.0)
}
