//! Taking games and trees into a book.

use std::collections::{BTreeMap, HashMap};

use rusqlite::{OptionalExtension, params};
use serde_json::json;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::error::{BookError, Result, public};
use super::games::{Game, Played, cell_of_turn};
use super::keys::{Cell, Id};
use super::notes::is_named;
use super::{Book, GameInfo};
use crate::record::Record;

/// The games of one transaction. More are quicker, as each one rewrites most of a large book, but take more memory.
pub const BATCH: usize = 40_000;

/// What to take of each record. The default is all of it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AddOptions {
    /// Only this many moves of each line.
    pub plies: Option<usize>,
    /// Whether to take a game's comments, labels and variations too, and not only count it.
    pub takes_notes: bool,
}

impl Default for AddOptions {
    fn default() -> Self {
        Self { plies: None, takes_notes: true }
    }
}

/// What a book has taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Added {
    /// Games that are new to it.
    pub games: u64,
    /// Games that it had already, and did not count again.
    pub known_games: u64,
    /// Trees of analysis, which count as no game.
    pub trees: u64,
    /// The positions of a Yixin database or of another book.
    pub positions: u64,
    /// Branches and positions that cannot be played, and are left out.
    pub unplayable: u64,
    /// Positions of a Yixin database whose text is not in the charset that it was read in.
    pub garbled: u64,
}

/// The counts that a transaction has still to write.
#[derive(Default)]
pub struct Batch(BTreeMap<(Id, Cell), Played>);

impl Book {
    /// Takes in the records of one file. A record is a game unless it has variations and neither names nor a result:
    /// then it is a tree of analysis.
    ///
    /// A game that the book has is not counted again, but it is followed further if `plies` is now greater. So after
    /// a failure the same call completes the work. Equal games within one call count separately.
    pub fn add(
        &mut self,
        records: impl IntoIterator<Item = Record>,
        options: AddOptions,
    ) -> std::result::Result<Added, BookError> {
        let (mut records, mut added) = (records.into_iter().peekable(), Added::default());
        let mut copies = HashMap::<u64, u64>::new();
        while records.peek().is_some() {
            public(|| {
                self.change(|book| {
                    let mut batch = Batch::default();
                    for record in records.by_ref().take(BATCH) {
                        book.add_record(&record, options, &mut copies, &mut batch, &mut added)?;
                    }
                    book.write_batch(batch)
                })
            })?;
        }
        Ok(added)
    }

    fn add_record(
        &self,
        record: &Record,
        options: AddOptions,
        copies: &mut HashMap<u64, u64>,
        batch: &mut Batch,
        added: &mut Added,
    ) -> Result<()> {
        let (line, plies, has_variations) =
            (record.main_line(), options.plies.unwrap_or(usize::MAX), record.tree.variations() > 0);
        let Ok(end) = line.position() else {
            added.unplayable += 1;
            return Ok(());
        };
        let is_game = !line.moves.is_empty() && (is_named(record) || !has_variations);
        let has_notes =
            |id| !record.tree[id].notes().comment.is_empty() || !record.tree[id].notes().labels.is_empty();
        if !is_game || (options.takes_notes && (has_variations || record.tree.main_line().any(has_notes))) {
            added.unplayable += self.note_tree(record, plies, is_game)? as u64;
        }
        if !is_game {
            added.trees += 1;
            return Ok(());
        }
        let info = GameInfo {
            players: record.players.clone(),
            result: record.result.or(end.outcome()),
            event: record.event.clone(),
            date: record.date.clone(),
        };
        // These bytes decide whether a stored game is the same one, so they must never change.
        let facts = json!([
            info.players,
            info.result,
            info.event,
            info.date,
            record.round,
            line.rule,
            line.size,
            line.stones,
            line.white_begins,
            line.moves
        ]);
        let facts = facts.to_string().into_bytes();
        let copy = *copies.entry(xxh3_64(&facts)).and_modify(|count| *count += 1).or_default();
        let digest = xxh3_64_with_seed(&facts, copy).cast_signed();
        self.add_game(Game { id: 0, digest, info, plies: plies.min(line.moves.len()), line }, batch, added)
    }

    pub(super) fn add_game(&self, mut game: Game, batch: &mut Batch, added: &mut Added) -> Result<()> {
        let mut select = self.db.prepare_cached("SELECT id, plies FROM games WHERE digest = ?")?;
        let known: Option<(i64, usize)> =
            select.query_row([game.digest], |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
        match known {
            Some((id, plies)) => {
                (game.id, added.known_games) = (id, added.known_games + 1);
                if plies >= game.plies {
                    return Ok(());
                }
                self.db
                    .prepare_cached("UPDATE games SET plies = ? WHERE id = ?")?
                    .execute(params![game.plies, id])?;
            }
            None => (game.id, added.games) = (self.insert_game(&game)?, added.games + 1),
        }
        let counted = known.map(|(_, plies)| plies);
        for (ply, (keys, turn)) in game.steps()?.enumerate().skip(counted.unwrap_or(0)) {
            // There it was counted as going no further.
            if Some(ply) == counted {
                batch.0.entry((keys.id(), cell_of_turn(&keys, None))).or_default().count(&game, -1);
            }
            batch.0.entry((keys.id(), cell_of_turn(&keys, turn))).or_default().count(&game, 1);
        }
        Ok(())
    }

    pub(super) fn write_batch(&self, batch: Batch) -> Result<()> {
        self.count_moves(&batch.0)
    }

    fn insert_game(&self, game: &Game) -> Result<i64> {
        let GameInfo { players: [black, white], result, event, date } = &game.info;
        let (result, line) = (result.map(|result| result.to_string()), serde_json::to_string(&game.line)?);
        let mut insert = self.db.prepare_cached("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        Ok(insert.insert(params![game.digest, black, white, result, event, date, game.plies, line])?)
    }
}
