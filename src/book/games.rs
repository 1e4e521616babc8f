//! The games of a book, and the counts of their moves.

use std::collections::BTreeMap;

use rusqlite::{OptionalExtension, Row, params};
use serde::Serialize;

use super::error::Result;
use super::keys::{Cell, Id, Keys, NO_CELL, point_of};
use super::{Book, Counts};
use crate::game::Outcome;
use crate::grid::{Color, Point};
use crate::record::MoveList;

/// How many of a move's games are remembered by name.
pub const RECENT: usize = 8;
/// The columns that [`Game::from_row`] reads.
pub const COLUMNS: &str = "id, digest, black, white, result, event, date, plies, line";

/// Which games to count. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// A whole name in any case or, if no player has that, a word of one, such as a surname.
    pub player: Option<String>,
    /// The colour that the player held.
    pub color: Option<Color>,
}

/// Who played a game, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameInfo {
    /// Black's name, then White's.
    pub players: [String; 2],
    /// None if it is not known.
    pub result: Option<Outcome>,
    /// The tournament.
    pub event: String,
    /// As its file wrote it.
    pub date: String,
}

pub struct Game {
    pub id: i64,
    pub digest: i64,
    pub info: GameInfo,
    /// How many of its moves are counted.
    pub plies: usize,
    pub line: MoveList,
}

/// The games that played one move.
#[derive(Clone, Default)]
pub struct Played {
    pub counts: Counts,
    /// The last few, oldest first.
    pub recent: Vec<i64>,
}

impl Played {
    pub fn count(&mut self, game: &Game, sign: i64) {
        self.counts += Counts::of(game.info.result, sign);
        self.recent.extend((sign > 0).then_some(game.id));
        self.recent.drain(..self.recent.len().saturating_sub(RECENT));
    }
}

/// A row of the table `moves`.
pub struct MoveRow {
    pub cell: Cell,
    pub played: Played,
    pub label: Option<String>,
    /// The move as an annotated file had it. Of equal moves, its comments speak of this one.
    pub written: Option<Point>,
}

impl Game {
    pub fn from_row(row: &Row) -> Result<Self> {
        let result = row.get::<_, Option<String>>(4)?.and_then(|result| result.parse().ok());
        let info =
            GameInfo { players: [row.get(2)?, row.get(3)?], result, event: row.get(5)?, date: row.get(6)? };
        let line = serde_json::from_str(&row.get::<_, String>(8)?)?;
        Ok(Self { id: row.get(0)?, digest: row.get(1)?, info, plies: row.get(7)?, line })
    }

    /// Each position that is counted, with the move that is counted there.
    pub fn steps(&self) -> Result<impl Iterator<Item = (Keys, Option<Point>)>> {
        let mut keys = Keys::of(&self.line.start()?);
        Ok(self.line.moves.iter().copied().take(self.plies).chain([None]).map(move |turn| {
            let next = keys.after(turn);
            (std::mem::replace(&mut keys, next), turn)
        }))
    }
}

pub fn cell_of_turn(keys: &Keys, turn: Option<Point>) -> Cell {
    turn.map_or(NO_CELL, |point| keys.cell(point))
}

impl Book {
    /// The moves that have a row in this position.
    pub(super) fn move_rows(&self, position: Id) -> Result<Vec<MoveRow>> {
        let mut select = self.db.prepare_cached(
            "SELECT cell, games, black, draws, white, recent, label, written FROM moves WHERE position = ?",
        )?;
        let read = |row: &Row| {
            let counts =
                Counts { games: row.get(1)?, black: row.get(2)?, draws: row.get(3)?, white: row.get(4)? };
            let recent = row.get::<_, String>(5)?.split(' ').filter_map(|id| id.parse().ok()).collect();
            let written = row.get::<_, Option<_>>(7)?.and_then(point_of);
            Ok(MoveRow { cell: row.get(0)?, played: Played { counts, recent }, label: row.get(6)?, written })
        };
        Ok(select.query_map([position], read)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Adds to the counts. The map's order is that of the table, so its pages are visited once each.
    pub(super) fn count_moves(&self, played: &BTreeMap<(Id, Cell), Played>) -> Result<()> {
        // A list of ids that grows too long keeps its end, from the first whole id on.
        let mut upsert = self.db.prepare_cached(
            "INSERT INTO moves (position, cell, games, black, draws, white, recent) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
             ON CONFLICT DO UPDATE SET games = games + ?3, black = black + ?4, draws = draws + ?5, white = white + ?6,
                 recent = iif(length(recent || ?7) <= ?8, recent || ?7,
                              substr(substr(recent || ?7, -?8), instr(substr(recent || ?7, -?8), ' ') + 1))",
        )?;
        for (&(position, cell), Played { counts, recent }) in played {
            let recent: String = recent.iter().map(|id| format!("{id} ")).collect();
            upsert.execute(params![
                position,
                cell,
                counts.games,
                counts.black,
                counts.draws,
                counts.white,
                recent,
                10 * RECENT
            ])?;
        }
        Ok(())
    }

    pub(super) fn game(&self, id: i64) -> Result<Option<Game>> {
        let mut select = self.db.prepare_cached(&format!("SELECT {COLUMNS} FROM games WHERE id = ?"))?;
        select.query_row([id], |row| Ok(Game::from_row(row))).optional()?.transpose()
    }

    pub(super) fn each_game(&self, mut visit: impl FnMut(Game) -> Result<()>) -> Result<()> {
        let mut select = self.db.prepare(&format!("SELECT {COLUMNS} FROM games ORDER BY id"))?;
        select.query_and_then([], Game::from_row)?.try_for_each(|game| visit(game?))
    }

    /// What one player's games did in a position. They are played through, since one player has few.
    pub(super) fn moves_of_player(
        &self,
        position: Id,
        player: &str,
        color: Option<Color>,
    ) -> Result<BTreeMap<Cell, Played>> {
        let mut select = self.db.prepare_cached("SELECT black FROM games UNION SELECT white FROM games")?;
        let names: Vec<String> = select.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
        let (wanted, mut moves) = (player.trim().to_lowercase(), BTreeMap::<_, Played>::new());
        let is_whole = |name: &&String| name.to_lowercase() == wanted;
        let has_word = |name: &&String| {
            name.to_lowercase().split(|c: char| !c.is_alphanumeric()).any(|word| word == wanted)
        };
        let has_whole = names.iter().any(|name| is_whole(&name));
        let names = serde_json::to_string(
            &names
                .iter()
                .filter(|name| if has_whole { is_whole(name) } else { has_word(name) })
                .collect::<Vec<_>>(),
        )?;

        let mut select = self.db.prepare_cached(&format!(
            "SELECT {COLUMNS} FROM games WHERE (?2 AND black IN (SELECT value FROM json_each(?1)))
                 OR (?3 AND white IN (SELECT value FROM json_each(?1))) ORDER BY id"
        ))?;
        let held = Color::BOTH.map(|side| color.is_none_or(|color| color == side));
        for game in select.query_and_then(params![names, held[0], held[1]], Game::from_row)? {
            let game = game?;
            if let Some((keys, turn)) = game.steps()?.find(|(keys, _)| keys.id() == position) {
                moves.entry(cell_of_turn(&keys, turn)).or_default().count(&game, 1);
            }
        }
        Ok(moves)
    }
}
