//! Which game has which number.
//!
//! A round is one opening, played with both colours in every encounter. Games are numbered from 1, round by
//! round, so a tournament that is cut short is still even and one that is lengthened keeps its numbers.

use std::fmt;
use std::str::FromStr;

use super::Setup;
use crate::game::Error;
use crate::grid::{Point, Symmetry};

impl Setup {
    /// The engines that meet, by their indices.
    pub(super) fn encounters(&self) -> impl Iterator<Item = [usize; 2]> {
        let count = self.engines.len();
        let hosts = if self.gauntlet { 1 } else { count };
        (0..hosts).flat_map(move |a| (a + 1..count).map(move |b| [a, b]))
    }

    /// The number of games in the whole schedule.
    pub fn games(&self) -> u64 {
        self.games_in_round() * u64::from(self.pairs)
    }

    /// Black's and White's indices, before any swap. Games `2n - 1` and `2n` are a pair, with the colours swapped.
    pub(super) fn players(&self, game: u64) -> [usize; 2] {
        let index = (game - 1) % self.games_in_round() / 2;
        let [a, b] = self.encounters().nth(index as usize).expect("a round has a pair for each encounter");
        if game % 2 == 1 { [a, b] } else { [b, a] }
    }

    /// From 0.
    pub(super) fn round(&self, game: u64) -> u64 {
        (game - 1) / self.games_in_round()
    }

    /// The number of a round's game between Black and White, if they meet.
    pub(super) fn number(&self, round: u64, [black, white]: [usize; 2]) -> Option<u64> {
        let index = self.encounters().position(|pair| pair == [black.min(white), black.max(white)])?;
        round.checked_mul(self.games_in_round())?.checked_add(2 * index as u64 + 1 + u64::from(black > white))
    }

    /// When the openings run out they come again mirrored or turned, to which few engines are blind.
    pub(super) fn opening(&self, game: u64) -> Vec<Point> {
        let (round, count) = (self.round(game), self.openings.len() as u64);
        let symmetries: Vec<_> = Symmetry::all(self.size).collect();
        let symmetry = symmetries[(round / count % symmetries.len() as u64) as usize];
        self.openings[(round % count) as usize]
            .iter()
            .map(|&point| symmetry.apply(point, self.size))
            .collect()
    }

    fn games_in_round(&self) -> u64 {
        2 * self.encounters().count() as u64
    }
}

/// A fixed part of the schedule: every Nth pair, from the Ith. It parses from `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn is_first(self) -> bool {
        self.index == 1
    }

    /// Its games, in order, in a schedule of `total`.
    pub fn games(self, total: u64) -> impl Iterator<Item = u64> {
        (self.index.into()..=total / 2).step_by(self.count as usize).flat_map(|pair| [2 * pair - 1, 2 * pair])
    }

    /// The number of its games in a schedule of `total`.
    pub fn size(self, total: u64) -> u64 {
        2 * ((total / 2 + u64::from(self.count - self.index)) / u64::from(self.count))
    }

    pub fn contains(self, game: u64) -> bool {
        (game - 1) / 2 % u64::from(self.count) + 1 == u64::from(self.index)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err(Error::syntax(text, "a shard I/N, with I from 1 to N")),
        }
    }
}

/// As it stands in a file name.
impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}of{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_share_out_every_game_once() {
        for (total, count) in [(2, 1), (2, 3), (24, 5), (60, 6)] {
            let mut all = Vec::new();
            for shard in (1..=count).map(|index| Shard { index, count }) {
                let games: Vec<_> = shard.games(total).collect();
                assert_eq!(games, (1..=total).filter(|&game| shard.contains(game)).collect::<Vec<_>>());
                assert_eq!(games.len() as u64, shard.size(total));
                all.extend(games);
            }
            all.sort_unstable();
            assert_eq!(all, (1..=total).collect::<Vec<_>>());
        }
    }
}
