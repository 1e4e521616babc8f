//! A one-thread player with no chance in it, for the many short searches of training.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::adjudication::DECIDED;
use crate::evaluate::{Evaluator, Network, Weights, policy_odds};
use crate::game::{Position, Rule};
use crate::grid::{Bitboard, Point, Size};
use crate::opening::random_openings;
use crate::platform::Helpers;
use crate::platform::simd::{Isa, dispatch};
use crate::record::ScoredMove;
use crate::search::{Budget, Histories, Params, Search, TranspositionTable};
use crate::solve::HardLimits;
use crate::sort::Board;

const OPENING_STONES: RangeInclusive<usize> = 1..=9;
/// The nodes that judge an opening, and the greatest score that still counts as balanced.
const OPENING_NODES: u64 = 600;
const BALANCED: i32 = 170;
/// On a board where no opening is balanced, the search for one ends after this many.
const OPENING_TRIES: usize = 200;
/// What a thrifty player divides its nodes by in a decided game, where a deep search says little new.
const THRIFT: u64 = 6;
/// Of a drawn move. Above 1, it makes unlikely moves likelier.
const TEMPERATURE: f64 = 1.5;
/// About what a node takes.
const NODE_TIME: Duration = Duration::from_micros(1);

/// How hard to think about each move.
#[derive(Clone, Copy)]
pub enum Effort {
    /// Finish the iteration in which this many nodes are reached, which wastes none.
    About(u64),
    /// The same, but with only a small part of them after two scores in a row beyond [`DECIDED`].
    Thrifty(u64),
    /// Stop at this many nodes.
    Nodes(u64),
    /// Spend this many nodes, even on a forced move, since the score is wanted too.
    Analysis(u64),
    /// As under a manager: at most this long for one move, and a share of a time for the whole game.
    Time { per_move: Option<Duration>, game: Option<Duration> },
}

impl Effort {
    /// The limits of a move, after this many scores in a row that called the game decided, and this much thought.
    fn budget(self, decided_for: u32, spent: Duration) -> Budget {
        // The hard limit only ends an iteration that runs away.
        let about = |nodes: u64| Budget {
            planned_nodes: nodes,
            ..Budget::new(HardLimits::new(None, Some(nodes.saturating_mul(4))))
        };
        let budget = match self {
            Self::Thrifty(nodes) if decided_for >= 2 => about(nodes.div_ceil(THRIFT)),
            Self::About(nodes) | Self::Thrifty(nodes) => about(nodes),
            Self::Nodes(nodes) | Self::Analysis(nodes) => Budget::new(HardLimits::new(None, Some(nodes))),
            Self::Time { per_move, game } => {
                let budget = Budget::new(HardLimits::new(per_move, None));
                match game {
                    Some(game) => budget.with_clock(game.saturating_sub(spent), Duration::ZERO),
                    None => budget,
                }
            }
        };
        Budget { spare_time: !matches!(self, Self::Analysis(_)), ..budget }
    }

    /// About the nodes of the first move.
    fn nodes(self) -> u64 {
        match self {
            Self::About(nodes) | Self::Thrifty(nodes) | Self::Nodes(nodes) | Self::Analysis(nodes) => nodes,
            Self::Time { .. } => {
                let budget = self.budget(0, Duration::ZERO);
                budget.planned.or(budget.hard.time).unwrap_or_default().div_duration_f64(NODE_TIME) as u64
            }
        }
    }

    /// The time that about this many nodes take.
    pub fn time_of(nodes: u32) -> Self {
        Self::Time { per_move: Some(NODE_TIME * nodes), game: None }
    }
}

/// What a player knows before a game.
#[derive(Clone)]
pub struct Player {
    pub network: Option<Arc<Network>>,
    pub params: Params,
}

impl Player {
    /// Without weights it plays by the hand-set tables.
    pub fn new(weights: Option<&Weights>, rule: Rule) -> Self {
        Self {
            network: weights.map(|weights| Arc::new(Network::new(weights, rule))),
            params: Params::default(),
        }
    }

    /// Starts a game with an empty memory.
    pub fn seat(&self, effort: Effort) -> Seat<'_> {
        let bytes = effort.nodes().saturating_mul(32).clamp(1 << 14, 1 << 26);
        Seat {
            margin: 0,
            note_every: None,
            player: self,
            isa: Isa::default(),
            effort,
            table: TranspositionTable::new(bytes as usize),
            histories: [Histories::new()],
            decided_for: 0,
            spent: Duration::ZERO,
        }
    }

    /// A random opening; if `balanced`, one that this player thinks roughly even.
    pub fn opening(&self, rule: Rule, size: Size, balanced: bool, rng: &mut Pcg64) -> Position {
        let mut seat = self.seat(Effort::About(OPENING_NODES));
        let mut openings = random_openings(rule, size, OPENING_STONES, rng.random()).take(OPENING_TRIES);
        let first = openings.next().unwrap_or_else(|| Position::new(rule, size));
        if balanced {
            openings.find(|opening| seat.think(opening).best.score.abs() <= BALANCED).unwrap_or(first)
        } else {
            first
        }
    }
}

/// A player in the course of one game.
pub struct Seat<'a> {
    /// As in [`Search`].
    pub margin: i32,
    pub note_every: Option<NonZeroU64>,
    player: &'a Player,
    isa: Isa,
    effort: Effort,
    table: TranspositionTable,
    histories: [Box<Histories>; 1],
    decided_for: u32,
    spent: Duration,
}

/// What one search found.
pub struct Thought {
    pub best: ScoredMove,
    /// The moves that come within the margin of it.
    pub rivals: Box<[ScoredMove]>,
    /// The line to each position that it [noted](Search::note_every).
    pub noted: Vec<Vec<Point>>,
}

impl Seat<'_> {
    pub fn think(&mut self, position: &Position) -> Thought {
        self.table.next_generation();
        let search = Search {
            position,
            network: self.player.network.as_ref(),
            table: &self.table,
            params: &self.player.params,
            budget: &self.effort.budget(self.decided_for, self.spent),
            lines: 1,
            margin: self.margin,
            note_every: self.note_every,
            barred: Bitboard::EMPTY,
            helpers: &Helpers::default(),
        };
        let result = dispatch!(self.isa, |simd| search.run(simd, &mut self.histories, &mut |_| {}));
        self.spent += search.budget.hard.start.elapsed();
        let scored = |(score, line): &(i32, Vec<Point>)| ScoredMove { point: line[0], score: *score };
        let best = scored(&result.lines[0]);
        self.decided_for = if best.score.abs() >= DECIDED { self.decided_for + 1 } else { 0 };
        Thought { best, rivals: result.lines[1..].iter().map(scored).collect(), noted: result.noted }
    }

    /// A legal move that meets any threat, drawn by its policy.
    pub fn draw_move(&self, position: &Position, rng: &mut Pcg64) -> Option<Point> {
        let mut odds = Vec::new();
        dispatch!(self.isa, |simd| {
            let mut board = Board::new(simd, position);
            let cells: Bitboard = board.replies().1.iter().filter(|&point| board.is_legal(point)).collect();
            Evaluator::new(self.player.network.as_ref(), &board).policy(
                &mut board,
                &cells,
                |point, policy| {
                    odds.push((point, policy_odds(policy).powf(TEMPERATURE.recip())));
                },
            );
        });
        odds.choose_weighted(rng, |choice| choice.1).ok().map(|choice| choice.0)
    }
}

/// The generator for one numbered game or pair, whichever thread or machine plays it.
pub fn rng_for(seed: u64, number: u64) -> Pcg64 {
    Pcg64::seed_from_u64(Pcg64::seed_from_u64(seed).random::<u64>() ^ number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_thrifty_player_spares_nodes_and_only_after_two_decided_scores() {
        let planned = |effort: Effort| {
            [0, 1, 2].map(|decided_for| effort.budget(decided_for, Duration::ZERO).planned_nodes)
        };
        assert_eq!(planned(Effort::Thrifty(600)), [600, 600, 100]);
        assert_eq!(planned(Effort::Thrifty(1)), [1; 3]);
        assert_eq!(planned(Effort::About(600)), [600; 3]);
    }

    #[test]
    fn a_clock_gives_less_as_it_runs_down() {
        let seconds = Duration::from_secs;
        let clock = Effort::Time { per_move: Some(seconds(20)), game: Some(seconds(180)) };
        let limits = [0, 120, 200].map(|spent| clock.budget(0, seconds(spent)).hard.time);
        assert_eq!(limits, [20, 10, 0].map(|most| Some(seconds(most))));
    }
}
