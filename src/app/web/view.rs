//! What the pages are told of boards and tables. No guest's key is ever part of it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::table::Table;
use super::table_task::Handle;
use crate::app::describe::fouls;
use crate::game::Position;
use crate::grid::Color;
use crate::opening::{Opening, Player, Step, opening_name};
use crate::play::Game;
use crate::record::MoveList;

/// The position that a sheet leads to.
pub fn board(sheet: &MoveList, position: &Position) -> Value {
    let set_up = sheet.stones.iter().map(|&(point, _)| (point, None));
    let played = (1..).zip(&sheet.moves).filter_map(|(number, &point)| Some((point?, Some(number))));
    let stones: Vec<_> =
        set_up.chain(played).map(|(point, number)| (point, position.stone(point), number)).collect();
    let fouls: BTreeMap<_, _> = fouls(position).map(|(point, foul)| (point, foul.to_string())).collect();
    json!({
        "width": position.size().width(),
        "height": position.size().height(),
        "stones": stones,
        "last": sheet.moves.last(),
        "to_move": position.to_move(),
        "outcome": position.outcome().map(|outcome| outcome.to_string()),
        "line": position.winning_line(),
        "fouls": fouls,
    })
}

/// A table as one guest sees it.
pub fn table(handle: &Handle, key: &str) -> Value {
    let (snapshot, present) = (handle.snapshot(), handle.present.borrow().clone());
    let (table, game) = (&snapshot.table, &snapshot.table.game);
    let seats = Color::BOTH.map(|color| {
        let (player, mut seat) = (game.holder(color), seat(table, color, key));
        let is_turn = table.turn() == Some(player);
        let spent = if is_turn { snapshot.running_ms() } else { 0 };
        let is_here = present.iter().any(|guest| table.holds(&guest.key, player));
        seat["is_turn"] = is_turn.into();
        seat["is_person"] = table.holders[player].is_some().into();
        seat["is_away"] = (table.holders[player].is_some() && !is_here).into();
        seat["clock_ms"] =
            game.time_left(player).map(|left| (left.as_millis() as u64).saturating_sub(spent)).into();
        seat
    });
    let watchers = present.iter().filter(|guest| !is_seated(table, &guest.key));
    let request = table.request.as_ref().map(|(player, command)| {
        json!({ "command": command, "name": table.name(*player), "is_mine": table.holds(key, *player) })
    });
    let sheet = game.line();
    json!({
        "board": board(&sheet, game.position()),
        "sheet": sheet,
        "players": table.record().players,
        "terms": terms(game),
        "status": game.status(),
        "progress": progress(game),
        "choices": game.step().map_or(json!([]), choices),
        "fifths": game.opening().map_or(&[][..], Opening::fifths),
        "allowed": game.opening().map(Opening::cells),
        "is_over": game.outcome().is_some(),
        "is_in_progress": game.is_in_progress() && table.turn().is_some(),
        "can_undo": game.can_undo(),
        "can_restart": is_own(table, key),
        "seats": seats,
        "request": request,
        "watchers": watchers.map(|guest| &guest.name).collect::<Vec<_>>(),
        "notes": table.notes,
    })
}

/// A table's row in the lobby, if this guest should see one.
pub fn listing(id: &str, handle: &Handle, key: &str) -> Option<Value> {
    let (snapshot, is_attended) = (handle.snapshot(), !handle.present.borrow().is_empty());
    let (table, game) = (&snapshot.table, &snapshot.table.game);
    let is_alive = is_attended || (game.outcome().is_none() && table.holders.iter().any(Option::is_some));
    (is_own(table, key) || (table.is_listed && is_alive)).then(|| {
        json!({
            "id": id,
            "terms": terms(game),
            "status": game.status(),
            "moves": game.line().moves.len(),
            "is_own": is_own(table, key),
            "seats": Color::BOTH.map(|color| seat(table, color, key)),
        })
    })
}

/// Changes with every action, which tells a page whether a hint is still good.
pub fn progress(game: &Game) -> String {
    format!("{:?} {:?}", game.position().moves(), game.step())
}

fn seat(table: &Table, color: Color, key: &str) -> Value {
    let player = table.game.holder(color);
    json!({ "player": player, "color": color, "name": table.name(player), "is_mine": table.holds(key, player) })
}

fn is_seated(table: &Table, key: &str) -> bool {
    Player::BOTH.into_iter().any(|player| table.holds(key, player))
}

fn is_own(table: &Table, key: &str) -> bool {
    is_seated(table, key) || (table.host.key == key && !table.game.has_person())
}

/// As in `renju · 15x15 · RIF · Kagetsu · 5+3`.
fn terms(game: &Game) -> String {
    let (setup, position) = (game.setup(), game.position());
    let opening = setup.opening.map(|rule| rule.to_string());
    let name = setup.opening.and_then(|_| opening_name(position)).map(String::from);
    let clock = setup.clock.map(|clock| {
        format!("{}+{}", clock.time().as_millis() as f64 / 60e3, clock.increment().as_millis() as f64 / 1e3)
    });
    let parts = [Some(position.rule().to_string()), Some(position.size().to_string()), opening, name, clock];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// The buttons that a step needs, each as a label and an action.
fn choices(step: Step) -> Value {
    let colors = [json!(["Take Black", { "take": "black" }]), json!(["Take White", { "take": "white" }])];
    match step {
        Step::Choose => colors.into_iter().collect(),
        Step::ChooseOrAdd => colors.into_iter().chain([json!(["Add two stones", "add_two"])]).collect(),
        Step::ChooseOrOffer => {
            colors.into_iter().chain([json!(["Offer ten fifth moves", "offer_ten"])]).collect()
        }
        Step::Declare(most) => {
            (1..=most).map(|count| json!([count.to_string(), { "declare": count }])).collect()
        }
        Step::Place(_) | Step::Offer(_) | Step::Keep => json!([]),
    }
}
