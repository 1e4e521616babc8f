//! `tengen show` and `tengen best`, and what every command shares.
#![cfg(feature = "cli")]

mod program;

use std::io::{BufRead, BufReader, Write};

use program::{command, run, tengen};
use serde_json::{Value, json};

const DOUBLE_THREE: &str = "b4a1c4a7d2g1d3g7";

#[test]
fn show_draws_the_board_with_its_fouls() {
    let expected = "   a b c d e f g
 1 O . . . . . O
 2 . . . X . . .
 3 . . . X . . .
 4 . X X ! . . .
 5 . . . . . . .
 6 . . . . . . .
 7 O . . . . .(O)
renju 7x7, black (X) to move
moves: b4 a1 c4 a7 d2 g1 d3 g7
forbidden (!): d4, double three
";
    assert_eq!(tengen(&format!("show --rule renju --size 7 {DOUBLE_THREE}")).output, expected);
    assert!(
        tengen(&format!("show --rule 4 {DOUBLE_THREE}d4")).output.contains("white has won by black's foul")
    );
}

#[test]
fn every_spelling_of_a_position_agrees() {
    let expected = json!({"size": 15, "rule": "standard", "moves": ["h8", "i9"], "to_move": "black",
        "result": "unfinished", "forbidden": []});
    for words in ["h8i9", "H8 I9", "7,7 8,8", "h8i9j10 --ply 2", r#"{"moves": "h8,i9", "other": 1}"#] {
        assert_eq!(tengen(&format!("show --json --rule 1 {words}")).json()[0], expected, "{words}");
    }
}

#[test]
fn a_description_is_itself_a_position() {
    let position = r#"{"id":[1],"size":"9x7","black":["a1","a2","a3","a4","a5"],"to_move":"black"}"#;
    let first = tengen(&format!("show --json --size 20 {position}"));
    assert_eq!([&first.json()[0]["result"], &first.json()[0]["size"]], ["black", "9x7"]);
    assert_eq!(tengen(&format!("show --json {}", first.output)).output, first.output);
}

#[test]
fn a_file_gives_one_answer_for_each_game() {
    let games = tengen("show --json match.sgf game.psq").json();
    let origins: Vec<_> = games.iter().map(|game| format!("{} {}", game["file"], game["game"])).collect();
    assert_eq!(origins, [r#""match.sgf" 1"#, r#""match.sgf" 2"#, r#""game.psq" 1"#]);
    assert_eq!([&games[0]["result"], &games[0]["recorded_result"]], ["unfinished", "white"]);
    let chosen = tengen("show --json match.sgf --game 2 --ply 1 --rule standard").json();
    assert_eq!(
        (chosen.len(), &chosen[0]["moves"], &chosen[0]["rule"]),
        (1, &json!(["t1"]), &json!("standard"))
    );
}

#[test]
fn a_bad_game_does_not_hide_the_others() {
    let done = run(&mut command("show --json -"), b"(;B[hh])\n(;B[zz](;W[aa]))\n(;B[aa])");
    assert_eq!(done.json().iter().map(|game| game["game"].clone()).collect::<Vec<_>>(), [1, 3]);
    assert_eq!(done.errors, "error: -, game 2: line 2, column 3: z26 is off the 15x15 board\n");
    assert_eq!(done.status, 1);
}

#[test]
fn bad_input_is_refused_on_one_line() {
    for (words, cause) in [
        ("show h8h8", "move 2: h8 is occupied"),
        ("show h8 p1", "move 2: p1 is off the 15x15 board"),
        ("show h8 what", "move 2: \"what\" is not a cell"),
        ("show {\"moves\":", "bad JSON"),
        ("show missing.sgf", "cannot read missing.sgf"),
        ("show ../../LICENSE", "line 1: no known format"),
        ("show -", "holds no game"),
        ("show match.sgf --game 3", "there is no game 3"),
        ("show game.psq --ply 4", "--ply 4 is past the last move, 3"),
        ("show --encoding morse", "charset"),
        ("show --batch - h8", "cannot be used with"),
        ("best --size 23", "from 5 to 22"),
        ("best --level 11", "--level"),
        ("best --weights missing.bin", "cannot read missing.bin"),
        ("best a1b1a2b2a3b3a4b4a5", "the game is over"),
    ] {
        tengen(words).assert_refused(cause);
    }
}

#[test]
fn a_batch_answers_every_line_in_order() {
    let long = vec![b'h'; 3 << 20];
    let lines: [&[u8]; 7] =
        [b"h8\r", b"", br#"{"id": 7, "moves": "h8h8"}"#, b"h8\xff", &long, b"{oops", br#"{"id": "last"}"#];
    let done = run(&mut command("show --batch -"), &lines.join(&b'\n'));
    let answers = done.json();
    assert_eq!((done.status, answers.len()), (1, 6));
    assert_eq!(answers[0]["moves"], json!(["h8"]));
    assert_eq!(answers[1], json!({"id": 7, "error": "line 3: move 2: h8 is occupied"}));
    assert_eq!(answers[2], json!({"error": "line 4: byte 3 is not UTF-8"}));
    assert_eq!(answers[3], json!({"error": "line 5: it is longer than 1 MiB"}));
    assert!(answers[4]["error"].as_str().unwrap().starts_with("line 6: bad JSON"));
    assert_eq!([&answers[5]["id"], &answers[5]["to_move"]], ["last", "black"]);
}

#[test]
fn a_batch_may_be_saved_with_a_byte_order_mark() {
    let text = "\u{feff}{\"id\": \"é\"}\r\nh8\r\n";
    let plain = run(&mut command("show --batch -"), &text.as_bytes()[3..]);
    assert_eq!((plain.status, plain.json().len()), (0, 2));
    for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()] {
        assert_eq!(run(&mut command("show --batch -"), &bytes).output, plain.output);
    }
}

#[test]
fn a_batch_answers_before_the_next_line_is_sent() {
    let mut child = command("show --batch -").spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for cell in ["h8", "i9"] {
        writeln!(child.stdin.as_ref().unwrap(), "{cell}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(cell));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn best_takes_a_five() {
    let words = "best --nodes 2000 h8g8i8a1j8a3k8a5";
    let answer = tengen(&format!("{words} --json")).json().remove(0);
    assert_eq!(
        [&answer["move"], &answer["point"], &answer["mate"]],
        [&json!("l8"), &json!([11, 7]), &json!(1)]
    );
    assert_eq!(answer["lines"][0]["pv"], answer["pv"]);
    assert!(["score", "win_rate", "depth", "nodes", "time_ms"].iter().all(|&key| answer[key].is_number()));
    assert!(tengen(words).output.ends_with("best move for black: l8\n"));
}

#[test]
fn under_a_node_limit_an_answer_does_not_depend_on_the_lines_before() {
    let last_answer = |lines: &str| {
        let mut answer =
            run(&mut command("best --nodes 5000 --batch -"), lines.as_bytes()).json().pop().unwrap();
        answer["time_ms"] = Value::Null;
        answer
    };
    let alone = last_answer("h8i9j8i8\n");
    assert!(alone["move"].is_string());
    assert_eq!(last_answer("h8i9j8\nh8i9j8i8\nh8i9j8i8\n"), alone);
}

#[test]
fn an_error_stays_on_one_line_whatever_it_quotes() {
    let position = r#"{"to_move":"a\nb\u001b"}"#;
    tengen(&format!("show {position}")).assert_refused("`a b `");
    run(&mut command("show -"), position.as_bytes()).assert_refused("`a b `");
}

#[test]
fn every_shell_is_told_of_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = tengen(&format!("completions {shell}")).output;
        assert!(script.contains("review") && script.contains("draw-after"), "{shell}");
    }
    tengen("completions csh").assert_refused("bash");
}
