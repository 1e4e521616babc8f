//! What the pages are told of boards and tables. No guest's key is ever part of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::calendar::{day, kept_until};
use super::study::files;
use super::table::{Guest, Hint, Played, Request, Snapshot, Table, Wish};
use crate::backend::describe::fouls;
use crate::game::{Error, Position};
use crate::grid::Color;
use crate::opening::{Action, Opening, OpeningRule, Player, Step, opening_name};
use crate::play::Game;
use crate::record::{MoveList, Record};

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

/// One of a table's games, as a guest sees it who only looks.
pub fn game(table: &Table, number: usize, played: &Played, key: &str) -> Value {
    let (game, ending) = (&played.game, played.ending.as_ref());
    let seats = Color::BOTH.map(|color| {
        let player = game.holder(color);
        let is_mine =
            ending.map_or(table.holds(key, player), |ending| ending.keys[player].as_deref() == Some(key));
        let is_told_apart = ending.is_none() && table.is_one_screen();
        json!({
            "player": player,
            "color": color,
            "name": if is_told_apart { Some(table.called(player)) } else { table.player_of(played, player) },
            "is_mine": is_mine && !is_told_apart,
            "clock_ms": game.time_left(player).map(|left| left.as_millis() as u64),
        })
    });
    let sheet = game.line();
    json!({
        "number": number,
        "board": board(&sheet, game.position()),
        "sheet": sheet,
        "terms": terms(game),
        "status": status(table, played),
        "seats": seats,
        "ended": ending.map(|ending| ending.at),
        "kept_until": kept_until(table),
    })
}

/// What one page has been told of a table.
#[derive(Default)]
pub struct Viewer {
    /// The last that was found for it.
    pub hint: Option<Hint>,
    notes_sent: usize,
}

impl Viewer {
    /// The whole table, and the notes that are new.
    pub fn message(&mut self, snapshot: &Snapshot, present: &[Guest], key: &str) -> Value {
        let (mut table, notes) = (table(snapshot, present, key), &snapshot.table.notes);
        table["hint"] = self.hint.as_ref().and_then(|hint| hint.rest(snapshot.table.game())).into();
        // A hint that has been left or played out must not come back with an undo.
        self.hint.take_if(|_| table["hint"].is_null());
        let from = std::mem::replace(&mut self.notes_sent, notes.len());
        json!({ "table": table, "notes_from": from, "notes": Vec::from_iter(notes[from..].iter().map(Arc::as_ref)) })
    }
}

/// The current game, with all that a guest at the table needs to take part.
fn table(snapshot: &Snapshot, present: &[Guest], key: &str) -> Value {
    let (table, own) = (&snapshot.table, snapshot.table.seat_of(key));
    let (mut view, game) = (game(table, table.earlier.len() + 1, &table.current, key), table.game());
    for color in Color::BOTH {
        let (player, seat) = (game.holder(color), &mut view["seats"][color as usize]);
        let is_here = present.iter().any(|guest| table.holds(&guest.key, player));
        let (is_turn, holder) = (table.turn() == Some(player), table.holders[player].as_ref());
        seat["is_turn"] = is_turn.into();
        seat["is_free"] = table.is_vacant(player).into();
        seat["is_away"] = (holder.is_some() && !is_here).into();
        seat["is_running"] = (is_turn && snapshot.is_running).into();
        if let Some(left) = seat["clock_ms"].as_u64().filter(|_| is_turn) {
            seat["clock_ms"] = left.saturating_sub(snapshot.running_ms()).into();
        }
        let finisher = table.current.ending.as_ref().map(|ending| ending.keys[player].as_ref());
        let successor = holder.filter(|holder| finisher.is_some_and(|key| key != Some(&holder.key)));
        seat["successor"] =
            json!(successor.map(|holder| if holder.key == key { "you" } else { &holder.name }));
    }
    let (is_my_turn, opening) = (own.is_some() && own == table.turn(), game.opening());
    let watchers = present.iter().filter(|guest| table.seat_of(&guest.key).is_none());
    view["live"] = json!({
        "version": table.version,
        "is_seated": own.is_some(),
        "is_my_turn": is_my_turn,
        "is_binding": table.current.is_binding(),
        "needs_consent": own.is_some_and(|own| table.holders[!own].is_some() && !table.is_one_screen()),
        "is_one_screen": table.is_one_screen(),
        "can_undo": own.is_some_and(|own| table.undo_length(own).is_ok()),
        "can_restart": own.is_some() || (table.host.key == key && !game.has_person()),
        "prompt": opening.filter(|_| is_my_turn).and_then(Opening::prompt),
        "news": news(table, own),
        "choices": game.step().filter(|_| is_my_turn).map_or(json!([]), choices),
        "fifths": opening.map_or(&[][..], Opening::fifths),
        "is_offering": matches!(game.step(), Some(Step::Offer(_))),
        "allowed": opening.filter(|_| is_my_turn).map(Opening::cells),
        "request": table.request.map(|request| {
            json!({ "id": request.id, "is_mine": own == Some(request.asker), "words": request_in_words(table, request, own) })
        }),
        "watchers": Vec::from_iter(watchers.map(|guest| &guest.name)),
    });
    if is_my_turn && opening.is_some() {
        let name =
            own.filter(|_| table.is_one_screen()).map(|player| format!("{}'s turn", table.called(player)));
        view["status"] = name.unwrap_or("Your turn".into()).into();
    }
    view
}

/// The file of one of a table's games, in the format that its name asks for.
pub fn file(table: &Table, played: &Played, name: &str) -> Result<Vec<u8>, Error> {
    let date = day(played.ending.as_ref().map_or(table.touched, |ending| ending.at));
    files::write(&Record { date, ..played.game.record(|player| table.player_of(played, player)) }, name)
}

/// The lobby's list of opening rules, as markup.
pub fn opening_options() -> String {
    let option = |rule: OpeningRule| {
        format!(r#"<option value="{}" title="{}">{rule}</option>"#, rule.keyword(), rule.summary())
    };
    OpeningRule::ALL.map(option).concat()
}

/// Who must do what, or who won and how. In an opening the player is named, since a colour would mislead.
pub fn status(table: &Table, played: &Played) -> String {
    let task = played.game.opening().and_then(Opening::task);
    match (&played.ending, table.turn(), task) {
        (None, None, _) => "Waiting for a player".into(),
        (None, Some(player), Some(task)) => format!("{} to {task}", table.called(player)),
        _ => played.game.status(),
    }
}

/// The latest decision of the opening, and the colour that it leaves the reader with.
fn news(table: &Table, own: Option<Player>) -> Option<String> {
    let (decider, text) = table.news.as_ref()?;
    Some(match own.filter(|_| !table.is_one_screen()) {
        Some(own) if own == *decider => format!("You are {}.", table.game().color(own).title()),
        Some(own) => format!("{text}. You are {}.", table.game().color(own).title()),
        None => format!("{text}."),
    })
}

/// As in `Ann asks to take back Ann's h8 and your i9.`
fn request_in_words(table: &Table, request: Request, own: Option<Player>) -> String {
    let (asker, s) =
        if own == Some(request.asker) { ("You".into(), "") } else { (table.called(request.asker), "s") };
    let count = match request.wish {
        Wish::Draw => return format!("{asker} offer{s} a draw."),
        Wish::Restart if table.current.ending.is_some() => {
            return format!("{asker} ask{s} for another game.");
        }
        Wish::Restart => return format!("{asker} ask{s} to drop this game and begin again."),
        Wish::TakeBack(count) => count,
    };
    let history: Vec<_> = table.game().history().collect();
    let turns =
        history[history.len().saturating_sub(count)..].chunk_by(|one, other| one.0 == other.0).map(|turn| {
            let owner =
                if own == Some(turn[0].0) { "your".into() } else { format!("{}'s", table.called(turn[0].0)) };
            let word = |&(_, action): &(Player, Action)| {
                if let Action::Cell(point) = action { point.to_string() } else { "choice".into() }
            };
            format!("{owner} {}", Vec::from_iter(turn.iter().map(word)).join(", "))
        });
    format!("{asker} ask{s} to take back {}.", Vec::from_iter(turns).join(" and "))
}

/// As in `renju · 15x15 · RIF · Kagetsu · 5+3`.
pub fn terms(game: &Game) -> String {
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
        Step::ChooseOrAdd => colors.into_iter().chain([json!(["Add two", "add_two"])]).collect(),
        Step::ChooseOrOffer => colors.into_iter().chain([json!(["Offer ten", "offer_ten"])]).collect(),
        Step::Declare(most) => {
            (1..=most).map(|count| json!([count.to_string(), { "declare": count }])).collect()
        }
        Step::Place(_) | Step::Offer(_) | Step::Keep => json!([]),
    }
}
