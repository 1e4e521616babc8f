//! `tengen solve`, as a user runs it.
#![cfg(feature = "cli")]

mod program;

use std::fs;
use std::path::Path;

use program::{Run, command, run, tengen};
use serde_json::json;

const CROSSING_TWOS: &str = "h8a1i8a15j9o1j10o15";
const PROOF: &str = include_str!("fixtures/proof-v1.json");

fn within(folder: &Path, words: &str) -> Run {
    run(command(words).current_dir(folder), b"")
}

fn check(proof: &str) -> Run {
    run(&mut command("solve --check -"), proof.as_bytes())
}

#[test]
fn the_answer_is_a_win_none_or_unknown() {
    let result = |words: &str| tengen(&format!("solve --json {words}")).json()[0]["result"].clone();
    assert_eq!(result(&format!("{CROSSING_TWOS} --nodes 100000")), "win");
    assert_eq!(result(&format!("{CROSSING_TWOS} --kind vcf")), "none");
    assert_eq!(result("h8h9 --nodes 100000"), "none");
    assert_eq!(result("h8h9i9g7i7g9i8i10 --nodes 1"), "unknown");
    assert!(tengen("solve h8a1i8a3j8a5k8a7").output.contains("black wins by threats: g8"));
    tengen("solve h8a1i8a3j8a5k8a7l8").assert_refused("the game is over");
}

#[test]
fn a_win_that_needs_a_quiet_move_has_a_proof() {
    let (folder, one_two) = (tempfile::tempdir().unwrap(), "solve h8a1i8a15 --nodes 2000000");
    assert_eq!(tengen(&format!("{one_two} --json")).json()[0]["result"], "none");
    let answer = within(folder.path(), &format!("{one_two} --kind quiet --quiet-moves 1 --proof win.json"));
    assert!(answer.output.contains("black wins by threats and at most one quiet move"), "{}", answer.output);
    assert_eq!(within(folder.path(), "solve --check win.json").status, 0);
    assert!(
        tengen(&format!("{one_two} --kind quiet"))
            .output
            .contains("wins by threats and at most 3 quiet moves")
    );
    tengen("solve h8 --quiet-moves 2").assert_refused("--quiet-moves needs --kind quiet");
}

#[test]
fn an_idle_four_does_not_use_up_the_quiet_move() {
    let folder = tempfile::tempdir().unwrap();
    let answer = within(
        folder.path(),
        "solve h8a1i8b1o15c1 --nodes 2000000 --kind quiet --quiet-moves 1 --proof win.json",
    );
    assert!(answer.output.contains("black wins"), "{}", answer.output);
    assert_eq!(within(folder.path(), "solve --check win.json").status, 0);
}

#[test]
fn each_win_of_a_batch_gets_a_proof_that_holds() {
    let folder = tempfile::tempdir().unwrap();
    let batch = format!("{CROSSING_TWOS}\nh8\n{}\n", json!({"rule": "renju", "moves": CROSSING_TWOS}));
    let mut solve = command("solve --batch - --nodes 100000 --proof win.json");
    let answers = run(solve.current_dir(&folder), batch.as_bytes()).json();
    let files: Vec<_> = answers.iter().map(|answer| answer["proof"].as_str()).collect();
    assert_eq!(files, [Some("win.json"), None, Some("win-3.json")]);
    let checked = within(folder.path(), "solve --json --check win.json win-3.json");
    assert_eq!(checked.status, 0, "{}", checked.errors);
    assert_eq!(checked.json()[1]["line"], answers[2]["line"]);
}

#[test]
fn a_proof_as_sgf_is_a_game_with_variations() {
    let folder = tempfile::tempdir().unwrap();
    let words = format!("solve {CROSSING_TWOS} --rule renju --nodes 100000 --json --proof win.sgf");
    let answer = within(folder.path(), &words).json();
    assert_eq!(within(folder.path(), "show win.sgf --json").json()[0]["moves"], answer[0]["line"]);
    let sgf = fs::read_to_string(folder.path().join("win.sgf")).unwrap();
    assert!(sgf.contains("\n(;W[") && sgf.contains("Any other move loses to"), "{sgf}");
    within(folder.path(), "solve --check win.sgf").assert_refused("check one in JSON");
    assert_eq!(within(folder.path(), &words).status, 0);
}

#[test]
fn a_proof_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game.txt");
    fs::write(&game, CROSSING_TWOS).unwrap();
    within(folder.path(), "solve game.txt --proof game.txt").assert_refused("exists and is not a proof");
    within(folder.path(), "solve game.txt --proof no/win.json").assert_refused("no such folder");
    assert_eq!(fs::read_to_string(game).unwrap(), CROSSING_TWOS);
}

#[test]
fn a_broken_proof_is_rejected_with_its_place() {
    assert!(check(PROOF).output.contains("the proof holds"));
    assert_eq!(check(&format!("\u{feff}{}", PROOF.replace('\n', "\r\n"))).status, 0);
    for (good, bad, cause) in [
        (r#""k8":2,"#, "", "node 1, after j8 k8 g8: there is no answer to f8"),
        (r#""otherwise":1,"#, "", "node 0, after j8: there is no answer to b1"),
        (r#""move":"g8""#, r#""move":"g9""#, "node 1, after j8 b1 g9: g9 is not a four"),
        (r#""move":"j7""#, r#""move":"h8""#, "h8 is not an empty cell"),
        (r#""move":"j7""#, r#""move":"z26""#, "z26 is not an empty cell"),
        (r#""otherwise":1"#, r#""otherwise":0"#, "j8 is not an empty cell"),
        (r#""otherwise":1"#, r#""otherwise":3"#, "node 0 leads to node 3"),
        ("[0,0],", "[0,0],[1,1],[2,2],[3,3],", "white wins at e5"),
        ("freestyle", "renju", "node 0: j8 is a foul"),
        (r#""version":1"#, r#""version":3"#, "version 3"),
        ("]}\n", "", "line"),
    ] {
        check(&PROOF.replace(good, bad)).assert_refused(cause);
    }
}

#[test]
fn every_shipped_puzzle_has_a_checked_win() {
    let puzzles = include_str!("../src/app/web/assets/puzzles.txt");
    let answers = run(&mut command("solve - --nodes 200000 --json"), puzzles.as_bytes()).json();
    assert!(answers.len() >= 30 && answers.iter().all(|answer| answer["result"] == "win"), "{answers:?}");
}
