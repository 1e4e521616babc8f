//! All that a book says of one position.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::error::{BookError, Result};
use super::games::{Played, RECENT};
use super::keys::{Cell, Keys};
use super::{Book, Counts, Filter, GameInfo, Value};
use crate::game::Position;
use crate::grid::Point;

/// A position in a book. It serializes as the object that `tengen book show --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// The games that reached it, in any order of moves.
    #[serde(flatten)]
    pub counts: Counts,
    /// For the side to move.
    #[serde(flatten, serialize_with = "value_keys")]
    pub value: Option<Value>,
    /// Empty if there is none.
    pub comment: String,
    /// The most played first, and then the best.
    pub moves: Vec<BookMove>,
    /// The last few of its games that were added, the latest first.
    pub recent: Vec<GameInfo>,
}

/// A move that has been played, labelled or analysed, or that leads to a known position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    #[serde(rename = "move")]
    pub point: Point,
    /// The other moves that are the same under a symmetry of the position.
    pub equivalent: Vec<Point>,
    /// The games that played it here.
    #[serde(flatten)]
    pub counts: Counts,
    /// How many games reached the position after it, from here or by another order of moves. No filter applies.
    pub reached: i64,
    /// For the side that plays it.
    #[serde(flatten, serialize_with = "value_keys")]
    pub value: Option<Value>,
    /// Empty if there is none.
    pub label: String,
    /// That of the position after it.
    pub comment: String,
}

fn value_keys<S: Serializer>(value: &Option<Value>, output: S) -> std::result::Result<S::Ok, S::Error> {
    let mut keys = output.serialize_map(None)?;
    keys.serialize_entry("win_rate", &value.map(|value| (value.score.win_rate() * 1e4).round() / 1e4))?;
    keys.serialize_entry("mate", &value.and_then(|value| value.score.mate()))?;
    keys.serialize_entry("proven", &value.is_some_and(|value| value.is_proven))?;
    keys.serialize_entry("depth", &value.map(|value| value.depth))?;
    keys.end()
}

impl Book {
    /// What the book knows of a position, which may be nothing.
    pub fn entry(&self, position: &Position, filter: &Filter) -> std::result::Result<Entry, BookError> {
        self.read(|book| book.look_up(position, filter))
    }

    pub(super) fn look_up(&self, position: &Position, filter: &Filter) -> Result<Entry> {
        let keys = Keys::of(position);
        let (mut played, mut notes) = (BTreeMap::new(), BTreeMap::new());
        for row in self.move_rows(keys.id())? {
            notes.insert(row.cell, (row.label.unwrap_or_default(), row.written));
            played.insert(row.cell, row.played);
        }
        if let Some(player) = &filter.player {
            played = self.moves_of_player(keys.id(), player, filter.color)?;
        }
        let mut counts = Counts::default();
        played.values().for_each(|played| counts += played.counts);

        let mut moves = Vec::new();
        let cells: BTreeSet<Cell> = position
            .size()
            .points()
            .filter(|&point| position.is_empty(point))
            .map(|point| keys.cell(point))
            .collect();
        for cell in cells {
            let (played, noted) =
                (played.get(&cell).cloned().unwrap_or_default(), notes.remove(&cell).unwrap_or_default());
            let found = self.look_up_move(position, &keys, cell, &played, noted)?;
            // With a player named, a move that only others have played is of no interest.
            let is_noted = |(found, has_row): &(BookMove, bool)| {
                *has_row || found.counts.games > 0 || !found.label.is_empty()
            };
            moves.extend(
                found
                    .filter(|found| is_noted(found) || (filter.player.is_none() && found.0.reached > 0))
                    .map(|found| found.0),
            );
        }
        if let Some((analysis, proof)) = self.stored_proof(position)? {
            // The positions within a proof have no rows, so its first move has the value of the whole.
            let point = proof.first_step().attack();
            let is_it = |known: &BookMove| known.point == point || known.equivalent.contains(&point);
            if !moves.iter().any(is_it) {
                moves.extend(
                    self.look_up_move(
                        position,
                        &keys,
                        keys.cell(point),
                        &Played::default(),
                        Default::default(),
                    )?
                    .map(|found| found.0),
                );
            }
            moves.iter_mut().filter(|known| is_it(known)).for_each(|known| known.value = analysis.value());
        }
        moves.sort_by_key(|known| {
            Reverse((known.counts.games, known.value.map(|value| value.score), known.reached))
        });

        let mut ids: Vec<_> = played.into_values().flat_map(|played| played.recent).collect();
        ids.sort_by_key(|&id| Reverse(id));
        ids.dedup();
        let recent = ids.into_iter().take(RECENT).filter_map(|id| self.game(id).transpose());
        let recent = recent.map(|game| game.map(|game| game.info)).collect::<Result<_>>()?;
        let value = self.analysis(keys.id())?.and_then(|analysis| analysis.value());
        Ok(Entry { counts, value, comment: self.comment(keys.id())?, moves, recent })
    }

    /// The move, and whether the position after it has a row.
    fn look_up_move(
        &self,
        position: &Position,
        keys: &Keys,
        cell: Cell,
        played: &Played,
        (label, written): (String, Option<Point>),
    ) -> Result<Option<(BookMove, bool)>> {
        let mut equivalent = keys.points(cell);
        // Of equal moves, people know best the one that they wrote, or that was really played.
        let last_game = played
            .recent
            .last()
            .filter(|_| equivalent.len() > 1)
            .map(|&id| self.game(id))
            .transpose()?
            .flatten();
        let ply =
            last_game.as_ref().and_then(|game| position.moves().len().checked_sub(game.line.stones.len()));
        let real = last_game.zip(ply).and_then(|(game, ply)| *game.line.moves.get(ply)?);
        let place = |known| equivalent.iter().position(|&point| point == known);
        let index = [written, real].into_iter().flatten().find_map(place).unwrap_or(0);
        if equivalent.is_empty() {
            return Ok(None);
        }
        let point = equivalent.remove(index);
        let next = keys.after(Some(point)).id();
        let analysis = self.analysis(next)?;
        let reached =
            self.move_rows(next)?.iter().map(|row| row.played.counts.games).fold(0, i64::saturating_add);
        let comment = if analysis.is_some() { self.comment(next)? } else { String::new() };
        let value = analysis.and_then(|analysis| analysis.value()).map(|value| -value);
        Ok(Some((
            BookMove { point, equivalent, counts: played.counts, reached, value, label, comment },
            analysis.is_some(),
        )))
    }
}
