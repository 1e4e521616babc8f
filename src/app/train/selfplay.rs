//! Games of Tengen against itself, with the search's score and choice at each move.

use std::cell::LazyCell;
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use rand::Rng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::adjudication::DrawAdjudicator;
use super::branches;
use super::games::{Foreign, SelfPlayWriter};
use super::line::Line;
use super::player::{Effort, Player, Thought, rng_for};
use super::samples::samples;
use crate::app::arena::Shard;
use crate::evaluate::{Weights, score};
use crate::game::{Outcome, Position, Rule};
use crate::grid::{Point, Size};
use crate::record::{ScoredMove, SelfPlayGame, SelfPlayTurn};

/// The share of games that start level. The rest teach what a bad position looks like.
const BALANCED_GAMES: f64 = 0.85;
/// The share of moves drawn from the policy, since a search's leaves are messier than a good game.
const EXPLORING_MOVES: f64 = 0.12;
/// The nodes for each move of the game that leads to a labelled position.
const QUICK_NODES: u64 = 1000;

impl SelfPlayTurn {
    /// A move that no search was asked about.
    pub(super) fn unscored(point: Point) -> Self {
        Self { played: point, best: ScoredMove { point, score: 0 }, rivals: Box::default() }
    }
}

/// What a game holds besides its own moves.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    /// The rivals of each move that come within this of it.
    pub margin: i32,
    /// About this many [`branches`] from each search.
    pub branches: u32,
    /// The nodes for each move of a branch, if not those of the game.
    pub branch_nodes: Option<u64>,
}

/// What the nodes are spent on.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// Every move of a game.
    Games(Extras),
    /// One position of a game, for a validation set.
    Labels,
}

/// One batch of games. Each depends only on these settings and its number.
pub struct SelfPlay<'a> {
    pub rule: Rule,
    /// Games take these in turn.
    pub sizes: &'a [Size],
    pub weights: Option<&'a Weights>,
    pub purpose: Purpose,
    pub nodes: u64,
    pub seed: u64,
    pub games: u32,
    pub shard: Shard,
}

impl SelfPlay<'_> {
    /// Opens a file for these games. It must hold no others.
    pub fn open(&self, path: &Path) -> Result<SelfPlayWriter> {
        SelfPlayWriter::open(path, self.rule, self.fingerprint(), Foreign::Refuse)
    }

    /// As [`Self::open`], but games that another player left in the file count too.
    pub fn adopt(&self, path: &Path) -> Result<SelfPlayWriter> {
        SelfPlayWriter::open(path, self.rule, self.fingerprint(), Foreign::Keep)
    }

    /// Plays the games that the file lacks, until `progress` breaks. It hears how many are done, and of how many.
    pub fn run(
        &self,
        file: SelfPlayWriter,
        progress: impl Fn(u64, u64) -> ControlFlow<()> + Sync,
    ) -> Result<ControlFlow<()>> {
        let ours = || (1..=self.games).filter(|&number| self.shard.contains(number.into()));
        let done = file.numbers().clone();
        let (total, finished) =
            (ours().count() as u64, ours().filter(|number| done.contains(number)).count() as u64);
        if progress(finished, total).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        let (player, output) = (Player::new(self.weights, self.rule), Mutex::new((file, finished)));
        let ended = ours().filter(|number| !done.contains(number)).par_bridge().try_for_each(|number| {
            let game = self.play(&player, number);
            let (file, finished) = &mut *output.lock().unwrap_or_else(PoisonError::into_inner);
            if let Err(error) = file.append(&game) {
                return ControlFlow::Break(Err(error));
            }
            *finished += 1;
            progress(*finished, total).map_break(Ok)
        });
        ended.break_value().map_or(Ok(ControlFlow::Continue(())), |cause| cause.map(ControlFlow::Break))
    }

    fn fingerprint(&self) -> u32 {
        let sizes: Vec<String> = self.sizes.iter().map(Size::to_string).collect();
        let mut hasher = crc32fast::Hasher::new();
        // A file that ends with its own checksum always has the same one, so that is left out.
        hasher
            .update(self.weights.map(Weights::to_bytes).as_ref().map_or(&[], |file| &file[..file.len() - 4]));
        hasher.update(format!("{} {} {}", sizes.join(","), self.nodes, self.seed).as_bytes());
        hasher.update(if let Purpose::Labels = self.purpose { b"labels" } else { b"" });
        hasher.finalize()
    }

    fn play(&self, player: &Player, number: u32) -> SelfPlayGame {
        let mut rng = rng_for(self.seed, number.into());
        match self.purpose {
            Purpose::Games(extras) => {
                self.game(player, Effort::Thrifty(self.nodes), extras, number, &mut rng)
            }
            Purpose::Labels => self.label(player, number, &mut rng),
        }
    }

    fn game(
        &self,
        player: &Player,
        effort: Effort,
        extras: Extras,
        number: u32,
        rng: &mut Pcg64,
    ) -> SelfPlayGame {
        let size = self.sizes[number as usize % self.sizes.len()];
        let seat_with_rivals = |effort| {
            let mut seat = player.seat(effort);
            seat.margin = extras.margin;
            seat
        };
        let mut seat = seat_with_rivals(effort);
        let branch_effort = Effort::About(extras.branch_nodes.unwrap_or(self.nodes));
        // Branches have a memory of their own, so that the game is the same without them.
        let mut aside = LazyCell::new(|| seat_with_rivals(branch_effort));
        // A search asks the network about as often as it was given nodes, since it finishes its iteration.
        seat.note_every =
            self.nodes.checked_div(extras.branches.into()).and_then(|nodes| NonZeroU64::new(nodes.max(1)));
        let mut branches = Vec::new();
        let mut position = player.opening(self.rule, size, rng.random_bool(BALANCED_GAMES), rng);
        let mut turns: Vec<SelfPlayTurn> =
            position.moves().iter().copied().map(SelfPlayTurn::unscored).collect();
        let (opening, mut adjudicator) = (turns.len() as u8, DrawAdjudicator::default());
        let outcome = loop {
            if let Some(outcome) = position.outcome() {
                break outcome;
            }
            let Thought { best, rivals, noted } = seat.think(&position);
            let explores = rng.random_bool(EXPLORING_MOVES);
            if best.score.abs() < branches::UNDECIDED {
                let paths = noted.into_iter().take(branches::MOST - branches.len());
                branches.extend(paths.filter_map(|path| branches::play(&mut aside, &position, path)));
            }
            let other = explores.then(|| seat.draw_move(&position, rng));
            let played = other.flatten().unwrap_or(best.point);
            turns.push(SelfPlayTurn { played, best, rivals });
            // The last five plies of a win need no evaluation, so there is nothing to learn from them.
            if best.score >= score::win_at(5) {
                break Outcome::Win(position.to_move());
            }
            if adjudicator.is_drawn(best.score, position.moves().len()) || position.play(played).is_err() {
                break Outcome::Draw;
            }
        };
        SelfPlayGame { number, size, opening, turns, outcome: Some(outcome), branches }
    }

    /// A quick game, cut off at one of the positions that a fit would learn from. Only that one is scored.
    fn label(&self, player: &Player, number: u32, rng: &mut Pcg64) -> SelfPlayGame {
        let game = self.game(player, Effort::About(QUICK_NODES), Extras::default(), number, rng);
        let (size, line) = (game.size, Line::of(game));
        let valued = samples(self.rule, &line).into_iter().filter(|sample| sample.target.is_some());
        let opening = valued.filter_map(|sample| u8::try_from(sample.ply).ok()).choose(rng).unwrap_or(0);
        let moves: Vec<Point> = line.moves().take(opening.into()).collect();
        let position = Position::from_points(self.rule, size, &moves).expect("the moves were just played");
        let best = player.seat(Effort::Analysis(self.nodes)).think(&position).best;
        let turns = moves
            .into_iter()
            .map(SelfPlayTurn::unscored)
            .chain([SelfPlayTurn { best, ..SelfPlayTurn::unscored(best.point) }]);
        SelfPlayGame { number, size, opening, turns: turns.collect(), outcome: None, branches: Vec::new() }
    }
}
