//! Taking in another book, such as one that was grown on another machine.

use rusqlite::params;

use super::add::{BATCH, Batch};
use super::analysis::{Analysis, COLUMNS};
use super::error::{BookError, Result};
use super::keys::{Cell, Id, unpack};
use super::{Added, Book};

impl Book {
    /// Takes all that another book has, or on a failure none of it. A game that both have counts once, and a move
    /// keeps the label that it has. Of two analyses a proven one is kept, and else the one with more work behind it.
    /// Growing the book backs the new results up.
    pub fn merge(&mut self, other: &Self) -> std::result::Result<Added, BookError> {
        other.read(|other| {
            self.change(|book| {
                let (mut added, mut batch) = (Added::default(), Batch::default());
                other.each_game(|game| {
                    book.add_game(game, &mut batch, &mut added)?;
                    let is_full = (added.games + added.known_games).is_multiple_of(BATCH as u64);
                    if is_full { book.write_batch(std::mem::take(&mut batch)) } else { Ok(()) }
                })?;
                book.write_batch(batch)?;
                book.merge_positions(other, &mut added)?;
                book.merge_moves_and_proofs(other).map(|()| added)
            })
        })
    }

    fn merge_positions(&self, other: &Self, added: &mut Added) -> Result<()> {
        let mut select =
            other.db.prepare(&format!("SELECT {COLUMNS}, stones, comment, mark FROM positions"))?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let position = unpack(&row.get::<_, Vec<u8>>("stones")?)
                .ok_or_else(|| BookError::damaged("a position is impossible"))?;
            self.note_position(&position, &row.get::<_, Option<String>>("comment")?.unwrap_or_default())?;
            self.offer_analysis(&position, &Analysis::from_row(row)?)?;
            self.offer_mark(&position, row.get("mark")?)?;
            added.positions += 1;
        }
        Ok(())
    }

    fn merge_moves_and_proofs(&self, other: &Self) -> Result<()> {
        let mut select = other.db.prepare(
            "SELECT position, cell, label, written FROM moves
             WHERE cell >= 0 AND (games = 0 OR label IS NOT NULL OR written IS NOT NULL)",
        )?;
        let mut upsert = self.db.prepare(
            "INSERT INTO moves (position, cell, label, written) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET label = coalesce(label, ?3), written = coalesce(written, ?4)",
        )?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            upsert.execute(<(Id, Cell, Option<String>, Option<Cell>)>::try_from(row)?)?;
        }
        let (mut select, mut insert) = (
            other.db.prepare("SELECT id, nodes FROM proofs")?,
            self.db.prepare("INSERT OR IGNORE INTO proofs VALUES (?, ?)")?,
        );
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            insert.execute(params![row.get::<_, i64>(0)?, row.get::<_, String>(1)?])?;
        }
        Ok(())
    }
}
