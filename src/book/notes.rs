//! What people have written into a book: lines, comments and labels.

use rusqlite::{OptionalExtension, params};

use super::Book;
use super::error::Result;
use super::keys::{Cell, Id, Keys, cell_of, pack};
use crate::game::Position;
use crate::grid::Point;
use crate::record::{NodeId, Record};

/// It parts the comments that several sources gave one position.
const GAP: &str = "\n\n";

impl Book {
    pub(super) fn comment(&self, id: Id) -> Result<String> {
        let mut select = self.db.prepare_cached("SELECT comment FROM positions WHERE id = ?")?;
        Ok(select.query_row([id], |row| row.get::<_, Option<_>>(0)).optional()?.flatten().unwrap_or_default())
    }

    /// Gives the position a row, and adds the comment unless it is there already.
    pub(super) fn note_position(&self, position: &Position, comment: &str) -> Result<()> {
        let (id, comment) = (position.canonical_key().cast_signed(), comment.trim());
        self.db
            .prepare_cached("INSERT OR IGNORE INTO positions (id, stones) VALUES (?, ?)")?
            .execute(params![id, pack(position)])?;
        if comment.is_empty() {
            return Ok(());
        }
        let mut all = self.comment(id)?;
        for part in comment.split(GAP) {
            if !all.split(GAP).any(|known| known == part) {
                all = if all.is_empty() { part.into() } else { all + GAP + part };
            }
        }
        self.db.prepare_cached("UPDATE positions SET comment = ? WHERE id = ?")?.execute(params![all, id])?;
        Ok(())
    }

    /// Gives the move a row. A label replaces the one that it had, and the first way in which it was `written` stays.
    pub(super) fn note_move(
        &self,
        position: Id,
        cell: Cell,
        label: Option<&str>,
        written: Option<Point>,
    ) -> Result<()> {
        let mut upsert = self.db.prepare_cached(
            "INSERT INTO moves (position, cell, label, written) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET label = coalesce(?3, label), written = coalesce(written, ?4)",
        )?;
        Ok(upsert.execute(params![position, cell, label, written.map(cell_of)]).map(drop)?)
    }

    /// Takes every line of a tree to this many plies, and returns how many branches could not be played.
    ///
    /// Of a game, it takes only what the game's own count does not: its variations and what is noted on its moves.
    pub(super) fn note_tree(&self, record: &Record, plies: usize, is_game: bool) -> Result<usize> {
        let (tree, mut unplayable) = (&record.tree, 0);
        let mut waiting = vec![(NodeId::ROOT, Position::new(record.rule, record.size), 0, is_game)];
        while let Some((id, before, ply, is_counted)) = waiting.pop() {
            waiting.extend(tree.next_sibling(id).map(|sibling| (sibling, before.clone(), ply, false)));
            let (turn, notes) = (tree[id].turn, tree[id].notes());
            let ply = ply + usize::from(turn.is_some());
            if ply > plies {
                continue;
            }
            let is_plain = notes.set_up.is_empty()
                && notes.to_move.is_none()
                && turn.is_none_or(|turn| turn.color == before.to_move());
            let mut position = before.clone();
            let reached = match turn {
                _ if !is_plain => record.line_to(id).position().map(|set_up| position = set_up),
                Some(turn) => position.play_on(turn.point),
                None => Ok(()),
            };
            if reached.is_err() {
                unplayable += 1;
                continue;
            }

            // The comment on two players' game is not about the empty board, and one beside a time is an engine's log.
            let is_about_game = is_game && id == NodeId::ROOT && notes.set_up.is_empty() && is_named(record);
            let is_about_position = !is_about_game && notes.time_ms.is_none();
            let comment = if is_about_position { notes.comment.as_str() } else { "" };
            if !is_counted || !comment.is_empty() || !notes.labels.is_empty() {
                self.note_position(&position, comment)?;
            }
            if let Some(point) = turn.and_then(|turn| turn.point).filter(|_| is_plain) {
                let keys = Keys::of(&before);
                self.note_move(keys.id(), keys.cell(point), None, Some(point))?;
            }
            for (point, label) in notes.labels.iter().filter(|(point, _)| position.is_empty(*point)) {
                let keys = Keys::of(&position);
                self.note_move(keys.id(), keys.cell(*point), Some(label), Some(*point))?;
            }
            waiting.extend(tree.children(id).next().map(|child| (child, position, ply, is_counted)));
        }
        Ok(unplayable)
    }
}

/// Whether a record names a player or a result.
pub fn is_named(record: &Record) -> bool {
    record.result.is_some() || record.players.iter().any(|name| !name.is_empty())
}
