//! The terminal games, through a pipe.

#[allow(dead_code)]
mod program;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use program::{Run, command, run, tengen};
use serde_json::json;

const PEOPLE: &str = "play --black person --white person";

/// Types each of the inputs, which have commas between them, on a line of its own.
fn typing(folder: &Path, words: &str, inputs: &str) -> Run {
    run(
        command(words).current_dir(folder).env_remove("CLICOLOR_FORCE"),
        inputs.replace(", ", "\n").as_bytes(),
    )
}

fn transcript(words: &str, inputs: &str) -> String {
    let run = typing(tempfile::tempdir().unwrap().path(), words, inputs);
    assert_eq!((run.status, run.errors.as_str()), (0, ""));
    run.output
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts
        .iter()
        .fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {rest}")).1);
}

#[test]
fn two_people_play_to_a_five_and_are_told_why_a_move_is_refused() {
    let text =
        transcript(PEOPLE, "h8, h8, z9, what, a1, i8, a2, undo, a3, j8, a4, k8, a5, hint, a9, undo, l8, m8");
    assert_in_order(
        &text,
        &[
            "Move 1. Black to move.",
            " 8 . . . . . . .(X). .",
            "Refused: h8 is occupied.",
            "Refused: z9 is off the 15x15 board.",
            "Refused: \"what\" is not a cell or a command",
            "> undo",
            "Move 4. White to move.",
            "Hint: ",
            "Game over at move 9. Black wins: 5 in a row from h8 to l8.",
            "Refused: the game is over.",
        ],
    );
    assert!(!text.contains('\x1b') && !text.contains("Leaving"));
}

#[test]
fn a_foul_is_marked_and_refused() {
    let text = transcript(&format!("{PEOPLE} --rule renju f10a1g10c1h8e1h9g1"), "h10");
    assert_in_order(
        &text,
        &["X X ! .", "Forbidden (!): h10", "Refused: h10 is forbidden to Black: double three."],
    );
}

#[test]
fn an_undo_against_the_engine_goes_back_to_your_own_turn() {
    let text = transcript("play --white person --level 1", "undo, a1, undo, resign");
    let parts =
        ["Tengen: h8", "no move to take back", "Move 4. White", "> undo", "Move 2. White", "White resigned"];
    assert_in_order(&text, &parts);
}

#[test]
fn leaving_asks_first_and_then_loses() {
    let text = transcript("play --level 1", "a1, quit, n, restart, y, b2, quit, yes, c3");
    let (asks, lost) = ("counts as a loss. Leave it? [y/N] ", "White wins: Black left the game.");
    assert_in_order(&text, &[asks, "n\n> restart", asks, lost, "Move 1.", asks, lost]);
    assert!(text.ends_with(&format!("{lost}\n")));
}

#[test]
fn two_engines_play_a_whole_game() {
    let text =
        transcript("play --black engine:1 --white engine --level 2 --size 9 --opening swap2 --nodes 500", "");
    assert_in_order(&text, &["Tengen, level 1", "Tengen, level 2", "take ", "Game over at move"]);
}

#[test]
fn people_play_a_soosyrv_opening() {
    let inputs = "a1, h8, h9, j10, white, i9, 9, 2, black, g9, i8, a1, i8";
    let text = transcript(&format!("{PEOPLE} --rule renju --opening soosyrv8"), inputs);
    let parts =
        ["must be on h8", "choose a colour", "the next step is to ask for 1 to 8", "On offer (?): g9 i8"];
    assert_in_order(&text, &[&parts[..], &["a1 is not on offer", "Move 6. White to move."]].concat());
}

#[test]
fn a_clock_runs_out_while_nobody_types() {
    let mut child = command("play --clock 0.017").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.ends_with("White wins: Black ran out of time.")));
    assert!(child.wait().unwrap().success());
    tengen("play --clock 0").assert_refused("a clock has from a second to a day");
    tengen("play --white engine:11").assert_refused("engine:1 to engine:10");
}

#[test]
fn a_game_is_saved_and_loaded_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["my game.sgf", "g.psq", "g.txt"] {
        let inputs = format!("h8, i9, save {file}, j8, save {file}, n, load {file}, y, undo");
        let text = typing(folder.path(), PEOPLE, &inputs).output;
        assert_in_order(&text, &["Saved", "Replace", "left as it was", "Leave it?", "Move 3.", "Move 2."]);
        assert_eq!(
            run(command("show --json").arg(folder.path().join(file)), b"").json()[0]["moves"],
            json!(["h8", "i9"])
        );
    }
    let text = typing(folder.path(), &format!("{PEOPLE} g.psq"), "load absent.sgf, save g.doc").output;
    assert_in_order(&text, &["Move 3.", "Refused: cannot read absent.sgf", "must end in .sgf"]);
}

#[test]
fn colour_is_for_terminals_and_no_color_wins() {
    let output =
        |no_color| run(command("play").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color), b"").output;
    assert!(output("").contains("\x1b[") && !output("1").contains('\x1b'));
}

#[test]
fn a_flip_game_replays_to_the_same_boards() {
    let folder = tempfile::tempdir().unwrap();
    let win = tengen("flip solve --json").json()[0]["moves"].to_string().replace(',', ", ");
    let played =
        typing(folder.path(), "flip play", &format!("0, x, hint, {}", win.trim_matches(['[', ']']))).output;
    let parts = [
        "cell 0 shows -",
        "\"x\" is not a cell",
        "Hint: pick 4",
        "  + - +     3 4 5",
        "You won in 11 moves.",
    ];
    assert_in_order(&played, &parts);
    let replayed = typing(folder.path(), "flip replay flip-1.jsonl --delay-ms 0", "").output;
    assert_eq!(played.split_once("quit.\n").unwrap().1, replayed + "The record is in flip-1.jsonl.\n");

    let lost = typing(folder.path(), "flip play +++------", "1").output;
    assert_in_order(&lost, &["You lost in 1 move", "flip-2.jsonl"]);
    typing(folder.path(), "flip play --record flip-2.jsonl", "").assert_refused("exists");
    assert!(typing(folder.path(), "flip play", "4").output.contains("You left after 1 move."));
    assert!(typing(folder.path(), "flip replay flip-3.jsonl --step", "\nq").output.ends_with("quit: q\n"));
}

#[test]
fn a_damaged_flip_record_names_its_line() {
    let (folder, record) = (tempfile::tempdir().unwrap(), include_str!("fixtures/flip-v1.jsonl"));
    let replay = |text: &str| {
        fs::write(folder.path().join("r"), text).unwrap();
        typing(folder.path(), "flip replay r --delay-ms 0", "")
    };
    assert!(
        replay(&format!("\u{feff}{}", record.replace('\n', "\r\n")))
            .output
            .ends_with("You left after 2 moves.\n")
    );
    for (good, bad, cause) in [
        ("\"version\":1", "\"version\":2", "line 1: its version is 2"),
        ("\"input\":\"1\"", "\"input\":\"3\"", "line 5: this input leads to"),
        ("\"inputs\":5", "\"inputs\":null", "line 1: invalid type: null"),
        ("2500", "25", "line 4: the time goes back"),
        ("\"ms\":1800,", "\"ms\":", "line 3: "),
        ("\"inputs\":5", "\"inputs\":6", "line 6: the record ends after 5 of its 6 inputs"),
        ("hint", "quit", "line 5: the game is over"),
    ] {
        replay(&record.replace(good, bad)).assert_refused(cause);
    }
}

#[test]
fn tic_tac_toe_is_judged_in_every_mode() {
    let boards = "  A B C\n1 X _ _\n2 _ _ _\n3 _ _ _\n\n  A B C\n1 X _ _\n2 _ O _\n3 _ _ _\n\nGAMING\n";
    assert_eq!(tengen("tictactoe judge A1,B2").output, boards);
    // X's sixth stone would complete a row with A1, which it lifts.
    let lifting = "A1,A3,B1,C3,E2,E3,A5,B4,C5,E5,C1";
    for (words, result) in [
        ("A1,B1,B2,C1,C3,A1", "X_WIN"),
        ("A1,B1,B2,C1,C3 --mode 01", "GAMING"),
        ("a1 b1 a2 b2 c3 b3 --mode 11", "O_WIN"),
        ("A1,B1,C1,B2,A2,C2,B3,A3,C3 --mode 10", "DRAW"),
        (&format!("{lifting} --size 5 --mode 00"), "X_WIN"),
        (&format!("{lifting},A1 --size 5 --mode 10"), "GAMING"),
    ] {
        assert_eq!(
            tengen(&format!("tictactoe judge {words} --json")).json(),
            [json!({ "result": result })],
            "{words}"
        );
    }
    tengen("tictactoe judge A1,A3,B1,C3,E2,E3,A5,B4,C5,E5,A1 --size 5 --mode 10")
        .assert_refused("move 11: A1 is occupied");
    tengen("tictactoe judge A1,D1").assert_refused("move 2: D1 is off the 3x3 board");
    tengen("tictactoe judge A1 --size 10").assert_refused("a size from 3 to 9");
    tengen("tictactoe judge A1 --mode 2").assert_refused("00, 01, 10 or 11");
}

#[test]
fn tic_tac_toe_is_played() {
    let text = transcript("tictactoe play --computer none", "A1, A1, B1, undo, B2, A2, C3, hint, A3");
    assert_in_order(&text, &["Refused: A1 is occupied.", "Hint: A3", "X wins: A1 A2 A3."]);
    let text = transcript("tictactoe play --size 9 --computer x", "A1, A9");
    assert_in_order(&text, &["The computer plays E5.", "X wins"]);
    assert!(transcript("tictactoe play", "A1, quit, y").ends_with("O wins: X left.\n"));
}

#[test]
fn a_draw_needs_the_other_side_and_an_opening_explains_itself() {
    let text = transcript(PEOPLE, "h8, draw, n, i9, draw, y");
    assert_in_order(
        &text,
        &["Does Black agree", "The draw is declined.", "Does White agree", "Draw: the players agreed"],
    );
    assert_in_order(&transcript("play --level 1", "h8, draw"), &["The draw is declined."]);
    let text = transcript(&format!("{PEOPLE} --opening swap"), "h8");
    assert_in_order(&text, &["Place a black stone, 1 of 3", "Place a white stone, 2 of 3"]);
}

#[cfg(unix)]
#[test]
fn at_a_terminal_ctrl_d_asks_before_it_leaves() {
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    use std::io::Write;

    let games = [
        (PEOPLE, "h8", "i9", "Move 3."),
        ("tictactoe play --computer none", "b2", "a1", "O _ _"),
        ("flip play", "4", "hint", "Hint: pick"),
    ];
    for (words, first, second, gone_on) in games {
        let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&keyboard).and(unlockpt(&keyboard)).unwrap();
        let terminal = fs::File::open(ptsname(&keyboard, Vec::new()).unwrap().to_str().unwrap()).unwrap();
        let (mut keyboard, folder) = (fs::File::from(keyboard), tempfile::tempdir().unwrap());
        write!(keyboard, "{first}\n\x04n\n{second}\n\x04y\n").unwrap();
        let output = command(words).current_dir(&folder).stdin(terminal).output().unwrap();
        assert_in_order(&String::from_utf8(output.stdout).unwrap(), &["[y/N] n", gone_on, "[y/N] y"]);
    }
}
