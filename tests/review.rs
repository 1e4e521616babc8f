//! `tengen review`, run as a user runs it.
#![cfg(feature = "cli")]

mod program;

use std::fs;

use program::{command, run, tengen};
use serde_json::{Value, json};

/// White, who stands well, ignores an open three with move 6. Black then makes five.
const PLANTED: &str = "c3 e5 d3 f6 e3 a1 f3 g3 b3";

fn review(game: &str) -> Vec<Value> {
    let run = run(&mut command("review - --nodes 8000 --json"), game.as_bytes());
    assert_eq!(run.status, 0, "{}", run.errors);
    run.json()[0]["moves"].as_array().unwrap().clone()
}

/// The numbers of the moves in which `key` is set.
fn flagged(moves: &[Value], key: &str) -> Vec<u64> {
    let is_set = |turn: &&Value| !turn[key].is_null() && turn[key] != false;
    moves.iter().filter(is_set).map(|turn| turn["number"].as_u64().unwrap()).collect()
}

#[test]
fn a_planted_blunder_is_found_and_the_rest_is_not_blamed() {
    let moves = review(PLANTED);
    let blunder = &moves[5];
    assert_eq!([&blunder["move"], &blunder["mistake"]], ["a1", "blunder"], "{blunder}");
    assert!(blunder["win_rate"] == 0.0 && blunder["allowed_win"]["proven"] == true, "{blunder}");
    assert!(["b3", "f3"].contains(&blunder["best"].as_str().unwrap()), "{blunder}");
    assert_eq!(flagged(&moves[5..], "mistake"), [6]);
    assert_eq!(flagged(&moves[5..], "allowed_win"), [6]);
    assert_eq!(flagged(&moves[5..], "win"), [7, 9]);
    assert!(flagged(&moves, "missed_win").is_empty());
}

#[test]
fn a_missed_win_is_found_but_a_slower_one_is_no_miss() {
    // Black leaves a five on the board, and White blocks it and owns the centre.
    let moves = review("a1 h8 a2 i8 a3 i9 a4 h9 o15 a5");
    assert_eq!(
        (&moves[8]["missed_win"], &moves[8]["win"]),
        (&json!(true), &json!({"proven": true, "line": ["a5"]}))
    );
    assert_eq!(moves[8]["mistake"], "blunder");
    // An open four keeps.
    assert_eq!(review("h8 a1 i8 a3 j8 a5 k8 a7 o15 g8 l8")[8]["missed_win"], false);
}

#[test]
fn the_win_rates_of_neighbouring_moves_agree_and_a_node_limit_repeats() {
    let moves = review("h8 i9 j8 g9");
    for pair in moves.windows(2) {
        let sum = pair[0]["win_rate"].as_f64().unwrap() + pair[1]["best_win_rate"].as_f64().unwrap();
        assert!((sum - 1.0).abs() < 1e-3, "{pair:?}");
    }
    assert_eq!(moves, review("h8 i9 j8 g9"));
}

#[test]
fn passes_set_up_stones_fouls_and_moves_after_the_end_are_taken_in() {
    let moves = review("(;GM[4]SZ[15]AB[hh][ih][jh]AW[aa]PL[W];W[];B[kh];W[gh];B[lh];W[ab])");
    assert_eq!((moves.len(), &moves[0]["color"], &moves[0]["move"]), (4, &json!("white"), &Value::Null));
    assert!(moves[0]["best"].is_string());

    let foul = "review --rule renju --nodes 500 f10 a1 g10 c1 h8 e1 h9 g1 h10";
    assert!(
        tengen(foul)
            .output
            .lines()
            .any(|row| row.contains("black h10") && row.contains("foul: double three"))
    );
    let overlooked = review("(;GM[4]SZ[15]RU[4]AB[fj][gj][hh][hi]AW[aa]PL[B];B[hj];W[ca];B[hk])");
    assert_eq!(overlooked.len(), 3);
}

#[test]
fn the_table_the_sgf_and_the_page_tell_the_same_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let [sgf, html] = ["r.sgf", "r.html"].map(|name| folder.path().join(name));
    let game =
        tengen(&format!("convert {PLANTED}")).output.replace("FF[4]", "FF[4]PB[</script>\x1b\\]]C[mine]");
    let export =
        |words: &str| run(command(words).arg("--sgf").arg(&sgf).arg("--html").arg(&html), game.as_bytes());
    let table = export("review - --nodes 8000").output;
    assert!(table.contains("blunder; allows a proven win") && !table.contains('\x1b'), "{table}");

    let annotated = fs::read_to_string(&sgf).unwrap();
    assert!(
        annotated.contains("C[mine\n") && annotated.contains("(;W[aa]C[6. white a1: black wins 100%"),
        "{annotated}"
    );
    let replayed = run(&mut command("show - --json"), annotated.as_bytes()).json();
    assert_eq!(replayed[0]["moves"], json!(PLANTED.split(' ').collect::<Vec<_>>()));

    let page = fs::read_to_string(&html).unwrap();
    assert!(page.contains("allows a proven win") && !page.contains("http"));
    assert_eq!(page.matches("</script>").count(), 2);

    export("review - --nodes 10").assert_refused("exists: --force replaces it");
    assert_eq!(export("review - missing.sgf --nodes 10 --force").status, 1);
    assert_eq!(fs::read_to_string(&sgf).unwrap(), annotated);
}

#[test]
fn bad_input_is_refused_before_any_work() {
    tengen("review").assert_refused("there are no moves to review");
    tengen("review h8h8").assert_refused("h8 is occupied");
    tengen("review h8 --html nowhere/r.html").assert_refused("cannot write nowhere/r.html");
}

#[test]
fn a_stone_that_evens_out_an_offer_is_no_mistake() {
    let game = |rule: &str| review(&format!("(;GM[4]SZ[15]RU[{rule}];B[hh];W[ii];B[aa];W[hi])"));
    assert!(flagged(&game("1"), "mistake").contains(&3));
    let swapped = game("Swap2");
    assert!(
        !flagged(&swapped, "mistake").contains(&3) && flagged(&swapped, "opening").starts_with(&[1, 2, 3])
    );
}
