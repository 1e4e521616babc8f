use serde_json::{Value, json};

use super::log::{Header, read_table};
use super::{Entry, Guest, Table};
use crate::opening::Player;

fn guest(name: &str) -> Guest {
    Guest { key: format!("{name:>16}"), name: name.into() }
}

/// Ann and Bo at a table. `setup` has the keys that differ from a plain game's.
fn seated(mut setup: Value) -> Table {
    let keys = setup.as_object_mut().unwrap();
    keys.entry("start").or_insert(json!({}));
    keys.insert("seats".into(), json!(["person", "person"]));
    let mut table =
        Header::new(serde_json::from_value(setup).unwrap(), guest("Ann"), true, 0).table().unwrap();
    order(&mut table, "Ann", json!({"sit": "first"}))
        .and(order(&mut table, "Bo", json!({"sit": "second"})))
        .unwrap();
    table
}

/// A second passes before each command.
fn order(table: &mut Table, name: &str, command: Value) -> Result<(), String> {
    let facts = table.judge(&guest(name), &serde_json::from_value(command).unwrap());
    facts
        .and_then(|facts| table.apply(&Entry { at: table.touched + 1000, ms: 1000, facts }))
        .map_err(|error| error.to_string())
}

fn play(table: &mut Table, cells: &str) {
    for cell in cells.split(' ') {
        let name = table.called(table.turn().unwrap());
        order(table, &name, json!({"act": {"cell": cell}})).unwrap();
    }
}

fn undo(table: &mut Table, name: &str) -> Result<(), String> {
    order(table, name, json!({"undo": table.version}))
}

fn agree(table: &mut Table, name: &str) {
    order(table, name, json!({"agree": table.request.unwrap().id})).unwrap();
}

fn seconds(table: &Table) -> [u64; 2] {
    Player::BOTH.map(|player| table.game().time_left(player).unwrap().as_secs())
}

#[test]
fn nothing_changes_a_finished_game() {
    let mut table = seated(json!({}));
    play(&mut table, "a1 b1 a2 b2 a3 b3 a4 b4 a5");
    let finished = table.current.clone();
    order(&mut table, "Ann", json!("leave")).unwrap();
    assert_eq!(undo(&mut table, "Bo").unwrap_err(), "the game is over");
    order(&mut table, "Cy", json!({"sit": "first"}))
        .and(order(&mut table, "Bo", json!({"rename": "Di"})))
        .unwrap();
    assert_eq!(Player::BOTH.map(|player| table.player_of(&table.current, player).unwrap()), ["Ann", "Bo"]);
    order(&mut table, "Cy", json!("restart")).unwrap();
    agree(&mut table, "Bo");
    assert_eq!(table.games().next(), Some(&finished));
    assert_eq!((table.games().count(), table.turn()), (2, Some(Player::First)));
}

#[test]
fn a_restart_keeps_a_loaded_position_and_leaving_it_unplayed_loses_nothing() {
    let mut table = seated(json!({"start": {"moves": ["h8", "i9"]}}));
    play(&mut table, "j8 g9");
    order(&mut table, "Ann", json!("restart")).unwrap();
    agree(&mut table, "Bo");
    order(&mut table, "Ann", json!("leave")).unwrap();
    assert_eq!((table.game().position().moves().len(), table.game().outcome()), (2, None));
}

#[test]
fn a_newcomer_gets_a_full_clock() {
    for cells in [None, Some("h8")] {
        let mut table = seated(json!({"clock": {"ms": 60_000, "increment_ms": 0}}));
        cells.into_iter().for_each(|cells| play(&mut table, cells));
        order(&mut table, "Ann", json!("leave"))
            .and(order(&mut table, "Cy", json!({"sit": "first"})))
            .unwrap();
        assert_eq!((seconds(&table), table.game().history().len(), table.games().count()), ([60, 60], 0, 1));
    }
}

#[test]
fn an_undo_goes_back_to_the_askers_move_and_takes_the_increments_with_it() {
    let mut table = seated(json!({"clock": {"ms": 60_000, "increment_ms": 30_000}}));
    for _ in 0..3 {
        play(&mut table, "h8 i9");
        undo(&mut table, "Ann").unwrap();
        agree(&mut table, "Bo");
    }
    assert_eq!((seconds(&table), table.game().history().len()), ([57, 60], 0));
}

#[test]
fn an_answer_names_its_request_and_a_repeated_command_does_nothing() {
    let mut table = seated(json!({}));
    play(&mut table, "h8 i9 j8 g9");
    let stale = json!({"undo": table.version});
    undo(&mut table, "Bo").unwrap();
    let first = table.request.unwrap().id;
    assert_eq!(order(&mut table, "Bo", json!("restart")).unwrap_err(), "your request is still open");
    assert_eq!(order(&mut table, "Bo", json!({"agree": first})).unwrap_err(), "that request is your own");
    order(&mut table, "Bo", json!({"decline": first}))
        .and(order(&mut table, "Bo", json!("restart")))
        .unwrap();
    assert_eq!(
        order(&mut table, "Ann", json!({"agree": first})).unwrap_err(),
        "that request is no longer open"
    );
    play(&mut table, "k8");
    assert_eq!(order(&mut table, "Bo", stale).unwrap_err(), "the board has just changed");
}

#[test]
fn an_offer_of_a_draw_stands_until_the_other_player_moves() {
    let mut table = seated(json!({}));
    assert!(order(&mut table, "Ann", json!("draw")).unwrap_err().contains("once both have moved"));
    play(&mut table, "h8 i9");
    order(&mut table, "Ann", json!("draw")).unwrap();
    play(&mut table, "j8 g9");
    assert_eq!(table.request, None);
    order(&mut table, "Ann", json!("draw")).unwrap();
    play(&mut table, "k8");
    agree(&mut table, "Bo");
    assert_eq!(table.game().status(), "Draw: the players agreed");
}

/// The clocks are those that 5a577bf shows for this file.
#[test]
fn a_log_of_version_1_has_the_history_that_it_had_and_so_has_its_migration() {
    let (table, text) =
        read_table(include_bytes!("../../../tests/fixtures/table-v1-undone.jsonl"), 5, 9).unwrap();
    let games: Vec<_> =
        table.games().map(|played| (played.game.status(), played.game.history().len())).collect();
    assert_eq!(games, [("Black wins: White resigned".into(), 3), ("Black to move".into(), 8)]);
    assert_eq!(
        Player::BOTH.map(|player| table.game().time_left(player).unwrap().as_millis()),
        [203_000, 174_400]
    );
    assert_eq!((table.earlier[0].ending.as_ref().unwrap().at, table.touched), (5, 9));
    assert_eq!(read_table(text.unwrap().as_bytes(), 0, 0), Ok((table, None)));
}

#[test]
fn an_undo_that_version_1_left_open_cannot_erase_a_result() {
    let lines: Vec<_> = include_str!("../../../tests/fixtures/table-v1-undone.jsonl").lines().collect();
    let [.., _leave, undo, _message] = lines[..] else { panic!() };
    let log = [&lines[..lines.len() - 3], &[undo]].concat().join("\n");
    let table = read_table(log.as_bytes(), 0, 0).unwrap().0;
    let answer = table.judge(&table.host, &super::Command::Agree(table.request.unwrap().id));
    assert_eq!(answer, Err(crate::Error::GameOver));
}

#[test]
fn a_log_of_version_2_opens() {
    let (table, migrated) =
        read_table(include_bytes!("../../../tests/fixtures/table-v2.jsonl"), 0, 0).unwrap();
    let games: Vec<_> = table
        .games()
        .map(|played| format!("{} {}", played.game.history().len(), played.game.status()))
        .collect();
    assert_eq!(
        games,
        ["3 Draw: the players agreed", "1 Black wins: White resigned", "1 White wins: Black left the game"]
    );
    assert_eq!((seconds(&table), migrated), ([50, 39], None));
}
