//! Games that a teacher plays against itself, and learns from as they end.
//!
//! Its searches are short, so a position's target comes mostly from those that follow. No move is explored, since that
//! would cut the chain. Instead most games fork from the one before, by a move that it did not play.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::record::{self, Scribe, record_bytes};
use super::tree::{Node, log_odds};
use super::{CHUNK, Lessons, OPEN};
use crate::app::train::player::{BALANCED, OPENING_STONES, rng_for};
use crate::app::train::samples::{TEMPERATURE, considered};
use crate::evaluate::score::UNIT;
use crate::grid::{Point, Size};
use crate::opening::random_openings;
use crate::platform::simd::{Isa, Simd, dispatch};
use crate::record::formats::self_play::CERTAIN;
use crate::record::{ScoredMove, SelfPlayGame, SelfPlayTurn};

/// The moves of a position that are searched: the policy's first.
pub const WIDTH: usize = 16;
/// The positions that the teacher is asked about for one move.
const QUESTIONS: u32 = 16;
/// The moves that share the policy's target, at most.
const RATED: usize = 4;
/// The share of the games that fork.
const FORKS: f64 = 0.6;
/// A start is the first of this many that the engine's network thinks level, or else the last.
const TRIES: usize = 20;
/// From this many stones on, a game is broken off with this chance at each move. So draws do not crowd out the rest.
const LONG: usize = 50;
const BREAK_OFF: f64 = 0.025;
/// A game's start must fit in a byte.
const LONGEST: usize = 120;

/// What the teacher says of a position.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Answer {
    /// The logarithm of the odds of winning.
    pub odds: f32,
    /// The places of the likeliest moves, with -1 for none.
    pub places: [f32; WIDTH],
    /// The logarithms of their probabilities.
    pub logs: [f32; WIDTH],
}

impl Answer {
    pub(super) fn moves(&self, size: Size) -> impl Iterator<Item = (Point, f32)> {
        record::points(&self.places, size).zip(self.logs)
    }
}

/// Many games of one rule and size, which ask their questions together.
pub struct Practice {
    lessons: Arc<Lessons>,
    games: Vec<Game>,
}

struct Game {
    rng: Pcg64,
    turns: Vec<SelfPlayTurn>,
    opening: usize,
    /// For each open position so far, its ply and a move that was not played.
    forks: Vec<(usize, Point)>,
    /// The search of the next move. There is none between games.
    root: Option<Node>,
    /// The way from there to the position that awaits an answer.
    path: Vec<usize>,
    asked: u32,
}

impl Practice {
    /// Games that end join the lessons, and have their rule and size.
    pub fn new(lessons: Arc<Lessons>, count: usize, seed: u64) -> Self {
        let game = |number| Game {
            rng: rng_for(seed, number),
            turns: Vec::new(),
            opening: 0,
            forks: Vec::new(),
            root: None,
            path: Vec::new(),
            asked: 0,
        };
        Self { lessons, games: (0..count as u64).map(game).collect() }
    }

    /// Takes the answer to each game's last question, and writes its next. The first step reads no answer.
    pub fn step(&mut self, answers: &[[f32; 1 + 2 * WIDTH]], records: &mut [u8]) {
        let answers: &[Answer] = bytemuck::cast_slice(answers);
        let (lessons, bytes) = (&*self.lessons, record_bytes(self.lessons.size));
        let chunks = self.games.par_chunks_mut(CHUNK).zip(answers.par_chunks(CHUNK));
        let step = |((games, answers), records): ((&mut [Game], &[Answer]), &mut [u8])| {
            let mut ended = Vec::new();
            dispatch!(Isa::default(), |simd| {
                let mut scribe = lessons.scribe(simd, lessons.size);
                for ((game, answer), record) in games.iter_mut().zip(answers).zip(records.chunks_mut(bytes)) {
                    game.step(answer, &mut scribe, &mut ended);
                    let choices = considered(&mut scribe.board);
                    scribe.write(choices, true, record);
                }
            });
            ended
        };
        let ended = chunks.zip(records.par_chunks_mut(CHUNK * bytes)).flat_map_iter(step).collect();
        lessons.add_practice(ended);
    }
}

impl Game {
    /// Plays on until the board shows a position to ask about.
    fn step<S: Simd>(&mut self, answer: &Answer, scribe: &mut Scribe<S>, ended: &mut Vec<SelfPlayGame>) {
        let size = scribe.board.size();
        if let Some(root) = &mut self.root {
            root.hear(&self.path, answer, size);
            self.asked += 1;
        }
        self.path.clear();
        loop {
            let mut root = self.root.take().unwrap_or_else(|| self.start(scribe));
            scribe.set_up(&self.turns.iter().map(|turn| turn.played).collect::<Vec<_>>());
            if !self.has_thought_enough(&root) && root.explore(scribe, &mut self.path).is_break() {
                self.root = Some(root);
                return;
            }
            self.root = self.play(root);
            if self.root.is_none() {
                let (opening, turns) = (self.opening as u8, self.turns.clone());
                ended.push(SelfPlayGame {
                    number: 0,
                    size,
                    opening,
                    turns,
                    outcome: None,
                    branches: Vec::new(),
                });
            }
        }
    }

    fn start<S: Simd>(&mut self, scribe: &mut Scribe<S>) -> Node {
        if !self.forks.is_empty() && self.rng.random_bool(FORKS) {
            let index = self.rng.random_range(0..self.forks.len());
            let (ply, point) = self.forks[index];
            self.forks.truncate(index);
            self.turns.truncate(ply);
            self.turns.push(SelfPlayTurn::unscored(point));
        } else {
            self.forks.clear();
            let (rule, size) = (scribe.board.rule(), scribe.board.size());
            for start in random_openings(rule, size, OPENING_STONES, self.rng.random()).take(TRIES) {
                self.turns = start.moves().iter().copied().map(SelfPlayTurn::unscored).collect();
                scribe.set_up(start.moves());
                if scribe.value().abs() <= BALANCED {
                    break;
                }
            }
        }
        self.opening = self.turns.len();
        Node::new(self.turns[self.opening - 1].played, 1.0)
    }

    fn has_thought_enough(&self, root: &Node) -> bool {
        let questions = match root.children.iter().filter(|child| !child.is_settled).count() {
            1 => 0,
            _ if log_odds(root.value).abs() > 3.5 => QUESTIONS / 3,
            _ => QUESTIONS,
        };
        self.asked >= questions && root.visited().any(|child| !child.is_settled)
    }

    /// Makes the move that the search likes best. Returns its part of the tree, unless the game ends.
    fn play(&mut self, mut root: Node) -> Option<Node> {
        let turn = turn_of(&root)?;
        let (ply, played) = (self.turns.len(), turn.played);
        self.turns.push(turn);
        self.asked = 0;
        let next = root.children.swap_remove(root.children.iter().position(|child| child.point == played)?);
        if log_odds(root.value).abs() < OPEN {
            let other = root.children.choose_weighted(&mut self.rng, |child| child.prior.sqrt());
            self.forks.extend(other.map(|child| (ply, child.point)));
        }
        let is_broken_off =
            ply >= LONGEST || ply >= LONG && !root.is_settled && self.rng.random_bool(BREAK_OFF);
        (!is_broken_off).then_some(next)
    }
}

/// The rivals' scores are such that the policy's target is the search's liking.
fn turn_of(root: &Node) -> Option<SelfPlayTurn> {
    let liking = |child: &Node| match (root.is_settled, root.value) {
        // The defence that took longest to refute.
        (true, 0.0) => child.prior * child.visits as f32,
        (true, _) if 1.0 - child.value < root.value => 0.0,
        _ => root.liking(child),
    };
    let mut liked: Vec<(Point, f32)> = root.visited().map(|child| (child.point, liking(child))).collect();
    liked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let &(played, most) = liked.first()?;
    let score = if root.is_settled {
        (2.0 * root.value - 1.0) as i32 * CERTAIN
    } else {
        (UNIT as f32 * log_odds(root.value)).round() as i32
    };
    let rival = |&(point, liking): &(Point, f32)| {
        let score = score + (TEMPERATURE * (liking / most).ln()).round() as i32;
        ScoredMove { point, score: score.max(-CERTAIN) }
    };
    let rivals =
        liked.iter().take(RATED).skip(1).filter(|(_, liking)| *liking > most / 50.0).map(rival).collect();
    Some(SelfPlayTurn { played, best: ScoredMove { point: played, score }, rivals })
}
