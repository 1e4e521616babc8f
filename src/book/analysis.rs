//! What the engine knows of a position.

use std::ops::Neg;

use rusqlite::{OptionalExtension, Row, params};

use super::Book;
use super::error::Result;
use super::keys::{Id, cell_of, pack, point_of};
use crate::engine::Score;
use crate::evaluate::score::{FORCED, WIN};
use crate::game::Position;
use crate::grid::Point;

/// The columns that [`Analysis::from_row`] reads.
pub const COLUMNS: &str = "score, depth, rest_cell, rest_score, work, proven, proof";

/// The worth of a position to the side to move, or of a move to the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// If it is proven, its [`mate`](Score::mate) is the most plies that the win takes.
    pub score: Score,
    /// Of the position's own search, or 0. The moves below it may have been searched further.
    pub depth: u32,
    /// Whether every defence is covered by the book or by a checked proof. If not, even a forced win is an opinion.
    pub is_proven: bool,
}

/// The worth of the move that led to the position.
impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self { score: Score(backed_up(self.score.value())), ..self }
    }
}

/// A position's score as that of the move to it. A forced result is then a ply further away.
pub fn backed_up(score: i32) -> i32 {
    if score.abs() > FORCED { score.signum() - score } else { -score }
}

/// The engine's columns of a position's row. `schema.sql` explains them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Analysis {
    pub score: Option<i32>,
    pub depth: u32,
    pub rest: Option<(Point, i32)>,
    pub work: u32,
    pub proven: Option<i32>,
    pub proof: Option<i64>,
}

impl Analysis {
    pub fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let score =
            |index| row.get::<_, Option<i32>>(index).map(|score| score.map(|score| score.clamp(-WIN, WIN)));
        Ok(Self {
            score: score(0)?,
            depth: row.get::<_, Option<_>>(1)?.unwrap_or(0),
            rest: row.get::<_, Option<_>>(2)?.and_then(point_of).zip(score(3)?),
            work: row.get::<_, Option<_>>(4)?.unwrap_or(0),
            proven: score(5)?.map(|plies| plies.clamp(FORCED - WIN, WIN - FORCED)),
            proof: row.get(6)?,
        })
    }

    pub fn value(&self) -> Option<Value> {
        let score = self.proven.map(|plies| plies.signum() * WIN - plies).or(self.score)?;
        Some(Value { score: Score(score), depth: self.depth, is_proven: self.proven.is_some() })
    }

    /// Of two analyses of one position, the greater is believed.
    pub fn authority(&self) -> (bool, bool, u32, u32) {
        (self.proven.is_some(), self.score.is_some(), self.work, self.depth)
    }
}

impl Book {
    /// None if the position has no row.
    pub(super) fn analysis(&self, id: Id) -> Result<Option<Analysis>> {
        let mut select = self.db.prepare_cached(&format!("SELECT {COLUMNS} FROM positions WHERE id = ?"))?;
        Ok(select.query_row([id], Analysis::from_row).optional()?)
    }

    /// What is proven already stays, since another program may be growing the same book.
    pub(super) fn set_analysis(&self, position: &Position, analysis: &Analysis) -> Result<()> {
        let mut upsert = self.db.prepare_cached(&format!(
            "INSERT INTO positions (id, stones, {COLUMNS}) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
             ON CONFLICT DO UPDATE SET ({COLUMNS}) = (?3, ?4, ?5, ?6, ?7, ?8, ?9) WHERE proven IS NULL"
        ))?;
        let Analysis { score, depth, rest, work, proven, proof } = *analysis;
        let (id, (rest_cell, rest_score)) = (
            position.canonical_key().cast_signed(),
            rest.map(|(point, score)| (cell_of(point), score)).unzip(),
        );
        upsert.execute(params![
            id,
            pack(position),
            score,
            depth,
            rest_cell,
            rest_score,
            work,
            proven,
            proof
        ])?;
        Ok(())
    }

    /// Keeps the analysis if it is better than what the book has.
    pub(super) fn offer_analysis(&self, position: &Position, analysis: &Analysis) -> Result<()> {
        match self.analysis(position.canonical_key().cast_signed())? {
            Some(known) if known.authority() >= analysis.authority() => Ok(()),
            _ => self.set_analysis(position, analysis),
        }
    }
}
