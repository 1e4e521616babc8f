//! The positions of self-play games, with the targets that [`Fit`](crate::app::train::Fit) has for them.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use anyhow::{Result, ensure};
use rand::Rng;
use rand::seq::IteratorRandom;
use rayon::prelude::*;

use super::CHUNK;
use super::record::{Scribe, place, record_bytes};
use crate::app::atomic_file;
use crate::app::train::line::Line;
use crate::app::train::player::rng_for;
use crate::app::train::read_games;
use crate::app::train::samples::{HINDSIGHT, Sample, considered, is_held_out, policy_target, samples};
use crate::evaluate::{Network, Weights};
use crate::game::Rule;
use crate::grid::{Bitboard, Point, Size, Symmetry};
use crate::platform::simd::{Isa, Simd, dispatch};
use crate::record::{SelfPlayFile, SelfPlayGame};

/// As [`HINDSIGHT`], for the short searches of a teacher's practice.
const PRACTICE_HINDSIGHT: f32 = 0.8;
/// The latest positions of that which are kept.
const PRACTICE_KEPT: usize = 300_000;

/// Which of the games to take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// Those that a fit learns from.
    Training,
    /// Those that it is marked on.
    HeldOut,
    /// Both.
    All,
}

/// Labelled positions of one rule and size.
pub struct Lessons {
    /// The rule of the games.
    pub rule: Rule,
    /// Their board.
    pub size: Size,
    /// The one whose opinion goes with each position.
    network: Arc<Network>,
    positions: RwLock<VecDeque<(Line, Sample)>>,
}

impl Lessons {
    /// One set for each rule and size in the files.
    pub fn read(files: &[PathBuf], part: Part) -> Result<Vec<Self>> {
        let mut sets: Vec<Self> = Vec::new();
        for file in files {
            let (rule, mut games) = read_games(file)?;
            games.retain(|game| part == Part::All || is_held_out(game) == (part == Part::HeldOut));
            while let Some(size) = games.first().map(|game| game.size) {
                let known = sets.iter().position(|set| (set.rule, set.size) == (rule, size));
                let index = known.unwrap_or_else(|| {
                    sets.push(Self::new(rule, size));
                    sets.len() - 1
                });
                sets[index].add(
                    games.extract_if(.., |game| game.size == size).collect(),
                    HINDSIGHT,
                    usize::MAX,
                );
            }
        }
        sets.retain(|set| set.count() > 0);
        ensure!(!sets.is_empty(), "there are too few games");
        Ok(sets)
    }

    /// A set with no positions yet.
    pub fn new(rule: Rule, size: Size) -> Self {
        let network = Arc::new(Network::new(&Weights::embedded(rule), rule));
        Self { rule, size, network, positions: RwLock::default() }
    }

    pub(super) fn add(&self, games: Vec<SelfPlayGame>, hindsight: f32, most: usize) {
        let of_line = |line: Line| {
            samples(self.rule, &line, hindsight).into_iter().map(move |sample| (line.clone(), sample))
        };
        let new: Vec<_> = games.into_par_iter().flat_map_iter(Line::all).flat_map_iter(of_line).collect();
        let mut positions = self.positions.write().unwrap_or_else(PoisonError::into_inner);
        positions.extend(new);
        let excess = positions.len().saturating_sub(most);
        positions.drain(..excess);
    }

    pub(super) fn add_practice(&self, games: Vec<SelfPlayGame>) {
        self.add(games, PRACTICE_HINDSIGHT, PRACTICE_KEPT);
    }

    /// Writes the games to a file.
    pub fn save(&self, file: &Path) -> Result<()> {
        let mut games: Vec<_> = self.positions().iter().map(|(line, _)| line.game.clone()).collect();
        games.dedup_by(|a, b| Arc::ptr_eq(a, b));
        let numbered = |(game, number): (Arc<SelfPlayGame>, u32)| SelfPlayGame { number, ..(*game).clone() };
        let games = games.into_iter().zip(1..).map(numbered).collect();
        atomic_file::save(file, &SelfPlayFile { rule: self.rule, games, fingerprint: 0 }.to_bytes())
    }

    /// The number of positions. It never falls.
    pub fn count(&self) -> usize {
        self.positions().len()
    }

    fn positions(&self) -> RwLockReadGuard<'_, VecDeque<(Line, Sample)>> {
        self.positions.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn position(&self, number: usize) -> (Line, Sample) {
        self.positions()[number].clone()
    }

    pub(super) fn scribe<S: Simd>(&self, simd: S, size: Size) -> Scribe<S> {
        Scribe::new(simd, self.rule, size, &self.network)
    }

    /// Writes the positions of these numbers, each under a random symmetry. A position's labels are the
    /// value's target, or 0 without one, and then each cell's share of the policy.
    pub fn write(&self, numbers: &[usize], seed: u64, records: &mut [u8], labels: &mut [f32]) {
        let (bytes, floats) = (record_bytes(self.size), 1 + self.size.cells());
        let chunks = records.par_chunks_mut(CHUNK * bytes).zip(labels.par_chunks_mut(CHUNK * floats));
        chunks.zip(numbers.par_chunks(CHUNK)).enumerate().for_each(
            |(chunk, ((records, labels), numbers))| {
                let mut rng = rng_for(seed, chunk as u64);
                dispatch!(Isa::default(), |simd| {
                    let mut scribe = self.scribe(simd, self.size);
                    for ((record, labels), &number) in
                        records.chunks_mut(bytes).zip(labels.chunks_mut(floats)).zip(numbers)
                    {
                        self.write_one(
                            &mut scribe,
                            number,
                            any_symmetry(self.size, &mut rng),
                            record,
                            labels,
                        );
                    }
                })
            },
        );
    }

    fn write_one<S: Simd>(
        &self,
        scribe: &mut Scribe<S>,
        number: usize,
        symmetry: Symmetry,
        record: &mut [u8],
        labels: &mut [f32],
    ) {
        let (line, Sample { ply, target }) = self.position(number);
        let turned = |point: Point| symmetry.apply(point, self.size);
        scribe.set_up(&line.moves().take(ply.into()).map(turned).collect::<Vec<_>>());
        labels.fill(0.0);
        labels[0] = target.unwrap_or(0.0);
        let mut rated = Bitboard::EMPTY;
        for (point, share) in policy_target(line.turn(ply.into())) {
            rated.insert(turned(point));
            labels[1 + place(turned(point), self.size)] += share;
        }
        let choices = considered(&mut scribe.board) | rated;
        scribe.write(choices, target.is_some(), record);
    }

    /// The moves of a random position, under a random symmetry.
    pub(super) fn any_moves(&self, rng: &mut impl Rng) -> Vec<Point> {
        let (line, sample) = self.position(rng.random_range(0..self.count()));
        let symmetry = any_symmetry(self.size, rng);
        line.moves().take(sample.ply.into()).map(|point| symmetry.apply(point, self.size)).collect()
    }
}

fn any_symmetry(size: Size, rng: &mut impl Rng) -> Symmetry {
    Symmetry::all(size).choose(rng).expect("every board has the identity")
}
