//! Set-ups that differ in who meets: a league that a late entrant joins, or leagues that are merged.
//!
//! An engine is known by its name, and a game by its round and its players. Its number depends on the field.

use anyhow::{Result, bail};

use super::Setup;

impl Setup {
    /// Refuses a set-up that has games which this one's schedule, at any length, does not.
    pub fn check_includes(&self, other: &Self) -> Result<()> {
        self.check_same(other)?;
        match self.lacking(other) {
            Some([a, b]) => {
                bail!("it has a different set-up: {a:?} meets {b:?} there, and not in this match")
            }
            None => Ok(()),
        }
    }

    /// The least set-up that includes both. If one of them does, its order of engines stands, and `later`'s if both do.
    pub(super) fn joined(&self, later: &Self) -> Result<Self> {
        self.check_same(later)?;
        let mut joined = if later.lacking(self).is_none() { later.clone() } else { self.clone() };
        if joined.lacking(later).is_some() {
            joined.gauntlet &= later.gauntlet && later.engines[0].name == self.engines[0].name;
            joined
                .engines
                .extend(later.engines.iter().filter(|engine| self.index_of(&engine.name).is_none()).cloned());
        }
        joined.pairs = self.pairs.max(later.pairs);
        joined.check().map(|()| joined)
    }

    /// Whether both give each game the same number.
    pub fn numbers_like(&self, other: &Self) -> bool {
        self.gauntlet == other.gauntlet && self.engines == other.engines
    }

    /// The number here of a game of a set-up that this one includes.
    pub(super) fn renumber(&self, other: &Self, game: u64) -> Option<u64> {
        let [black, white] = other.players(game).map(|index| self.index_of(&other.engines[index].name));
        self.number(other.round(game), [black?, white?])
    }

    /// Two engines that meet in `other` and not here.
    fn lacking<'a>(&self, other: &'a Self) -> Option<[&'a str; 2]> {
        let indices: Vec<_> = other.engines.iter().map(|engine| self.index_of(&engine.name)).collect();
        let meets = |&[a, b]: &[usize; 2]| {
            indices[a].zip(indices[b]).is_some_and(|(a, b)| !self.gauntlet || a.min(b) == 0)
        };
        other
            .encounters()
            .find(|pair| !meets(pair))
            .map(|pair| pair.map(|index| other.engines[index].name.as_str()))
    }
}
