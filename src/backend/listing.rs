//! A table's rows in the lobby: one for each finished game, and one for the table as it is now.

use std::cmp::Reverse;

use serde::Serialize;
use serde_json::{Value, json};

use super::calendar::{HOUR_MS, KEPT_DAYS};
use super::table::{Date, Played, Table};
use super::view::{status, terms};
use crate::grid::Color;
use crate::opening::Player;

#[derive(Clone, Serialize)]
pub struct Row {
    /// The number of a finished game.
    pub game: Option<usize>,
    pub date: Date,
    terms: String,
    status: String,
    moves: usize,
    seats: [SeatRow; 2],
    /// The keys of those who find it under "Your games".
    #[serde(skip)]
    owners: Vec<String>,
    /// The keys of those who are waited for, each with the name of who waits.
    #[serde(skip)]
    awaited: Vec<(String, String)>,
    /// The keys of those who sit at the table, and so are not invited to it.
    #[serde(skip)]
    sitters: Vec<String>,
    #[serde(skip)]
    is_listed: bool,
    /// Whether there is a game to watch or to join, even with nobody there.
    #[serde(skip)]
    is_alive: bool,
}

#[derive(Clone, Serialize)]
struct SeatRow {
    player: Player,
    color: Color,
    name: Option<String>,
}

impl Row {
    pub fn is_own(&self, key: &str) -> bool {
        self.owners.iter().any(|owner| owner == key)
    }

    pub fn is_open_to(&self, key: &str, is_attended: bool, now: Date) -> bool {
        let is_fresh = self.is_alive && now.saturating_sub(self.date) < HOUR_MS;
        self.is_listed && (is_attended || is_fresh) && !self.sitters.iter().any(|sitter| sitter == key)
    }

    /// As one guest sees it.
    fn to_json(&self, id: &str, key: &str) -> Value {
        let mut row = json!(self);
        (row["id"], row["is_own"]) = (id.into(), self.is_own(key).into());
        row["caller"] = json!(self.awaited.iter().find(|(awaited, _)| awaited == key).map(|(_, name)| name));
        row
    }
}

/// What the lobby shows a guest of these rows, each with its table's id: the newest first.
pub fn lobby(mut rows: Vec<(String, Row)>, key: &str) -> Value {
    rows.sort_by_key(|(_, row)| Reverse((row.date, row.game.unwrap_or(usize::MAX))));
    let rows: Vec<_> = rows.iter().map(|(id, row)| row.to_json(id, key)).collect();
    json!({ "rows": rows, "kept_days": KEPT_DAYS })
}

/// A cheap test, which is false only if none of the table's rows is for this guest.
pub fn may_concern(table: &Table, key: &str) -> bool {
    let has_finished = table.games().flat_map(finishers).any(|finisher| finisher == key);
    table.is_listed || table.host.key == key || table.seat_of(key).is_some() || has_finished
}

pub fn rows(table: &Table) -> Vec<Row> {
    let finished = (1..).zip(table.games()).filter_map(|(number, played)| {
        let (date, mut owners) = (played.ending.as_ref()?.at, Vec::from_iter(finishers(played).cloned()));
        if owners.is_empty() {
            owners.push(table.host.key.clone());
        }
        Some(Row {
            game: Some(number),
            date,
            owners,
            ..row(table, played, |player| table.player_of(played, player))
        })
    });
    finished.chain([present_row(table)]).collect()
}

fn present_row(table: &Table) -> Row {
    let (played, game) = (&table.current, table.game());
    let mut owners: Vec<_> = table.holders.iter().flatten().map(|holder| holder.key.clone()).collect();
    let row = Row {
        is_listed: table.is_listed,
        sitters: owners.clone(),
        ..row(table, played, |player| table.name(player))
    };
    if played.ending.is_some() {
        // The finished game's own row leads its players back.
        owners.retain(|owner| !finishers(played).any(|finisher| finisher == owner));
        return Row { status: "Between games".into(), moves: 0, owners, ..row };
    }
    let awaited =
        Player::BOTH.into_iter().filter(|&player| !played.has_moved(player) && !table.is_one_screen());
    let awaited = awaited.filter_map(|player| {
        Some((table.holders[player].clone()?.key, table.holders[!player].clone()?.name))
    });
    let is_alive = !owners.is_empty();
    owners.extend((!game.has_person()).then(|| table.host.key.clone()));
    Row { owners, awaited: awaited.collect(), is_alive, ..row }
}

/// A row that is nobody's.
fn row(table: &Table, played: &Played, name: impl Fn(Player) -> Option<String>) -> Row {
    let game = &played.game;
    Row {
        game: None,
        date: table.touched,
        terms: terms(game),
        status: status(table, played),
        moves: game.line().moves.len(),
        seats: Color::BOTH.map(|color| SeatRow {
            player: game.holder(color),
            color,
            name: name(game.holder(color)),
        }),
        owners: Vec::new(),
        awaited: Vec::new(),
        sitters: Vec::new(),
        is_listed: false,
        is_alive: false,
    }
}

fn finishers(played: &Played) -> impl Iterator<Item = &String> {
    played.ending.iter().flat_map(|ending| ending.keys.iter().flatten())
}
