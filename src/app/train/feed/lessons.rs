//! The positions of self-play games, with the targets that [`Fit`](crate::app::train::Fit) has for them.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use rand::Rng;
use rand::seq::IteratorRandom;
use rayon::prelude::*;

use super::CHUNK;
use super::record::{self, place, record_bytes};
use crate::app::train::line::Line;
use crate::app::train::player::rng_for;
use crate::app::train::read_games;
use crate::app::train::samples::{Sample, considered, is_held_out, policy_target, samples};
use crate::game::{Position, Rule};
use crate::grid::{Bitboard, Point, Size, Symmetry};
use crate::platform::simd::{Isa, Simd, dispatch};
use crate::record::SelfPlayGame;
use crate::sort::Board;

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
    positions: Vec<(Line, Sample)>,
}

impl Lessons {
    /// One set for each rule and size in the files.
    pub fn read(files: &[PathBuf], part: Part) -> Result<Vec<Self>> {
        let mut sets: Vec<Self> = Vec::new();
        for file in files {
            let (rule, mut games) = read_games(file)?;
            games.retain(|game| part == Part::All || is_held_out(game) == (part == Part::HeldOut));
            while let Some(size) = games.first().map(|game| game.size) {
                let new = Self::new(rule, size, games.extract_if(.., |game| game.size == size).collect());
                match sets.iter_mut().find(|set| (set.rule, set.size) == (rule, size)) {
                    Some(set) => set.positions.extend(new.positions),
                    None => sets.push(new),
                }
            }
        }
        sets.retain(|set| set.count() > 0);
        ensure!(!sets.is_empty(), "there are too few games");
        Ok(sets)
    }

    pub(super) fn new(rule: Rule, size: Size, games: Vec<SelfPlayGame>) -> Self {
        let of_line = |line: Line| samples(rule, &line).into_iter().map(move |sample| (line.clone(), sample));
        Self {
            rule,
            size,
            positions: games.into_par_iter().flat_map_iter(Line::all).flat_map_iter(of_line).collect(),
        }
    }

    /// The number of positions.
    pub fn count(&self) -> usize {
        self.positions.len()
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
                    let mut board = Board::new(simd, &Position::new(self.rule, self.size));
                    for ((record, labels), &number) in
                        records.chunks_mut(bytes).zip(labels.chunks_mut(floats)).zip(numbers)
                    {
                        self.write_one(&mut board, number, any_symmetry(self.size, &mut rng), record, labels);
                    }
                })
            },
        );
    }

    fn write_one<S: Simd>(
        &self,
        board: &mut Board<S>,
        number: usize,
        symmetry: Symmetry,
        record: &mut [u8],
        labels: &mut [f32],
    ) {
        let (line, Sample { ply, target }) = &self.positions[number];
        let turned = |point: Point| symmetry.apply(point, self.size);
        record::set_up(board, &line.moves().take((*ply).into()).map(turned).collect::<Vec<_>>());
        labels.fill(0.0);
        labels[0] = target.unwrap_or(0.0);
        let mut rated = Bitboard::EMPTY;
        for (point, share) in policy_target(line.turn((*ply).into())) {
            rated.insert(turned(point));
            labels[1 + place(turned(point), self.size)] += share;
        }
        let choices = considered(board) | rated;
        record::write(board, choices, target.is_some(), record);
    }

    /// The moves of a random position, under a random symmetry.
    pub(super) fn any_moves(&self, rng: &mut impl Rng) -> Vec<Point> {
        let (line, sample) = &self.positions[rng.random_range(0..self.count())];
        let symmetry = any_symmetry(self.size, rng);
        line.moves().take(sample.ply.into()).map(|point| symmetry.apply(point, self.size)).collect()
    }
}

fn any_symmetry(size: Size, rng: &mut impl Rng) -> Symmetry {
    Symmetry::all(size).choose(rng).expect("every board has the identity")
}
