//! Late entrants, ratings, adjudication, and the files that a match writes.

use std::fs;

use serde_json::{Value, json};

use crate::{Scratch, fake};

fn field(names: &str) -> Vec<String> {
    let stride = |name| ["1", "7", "16", "31", "2"][usize::from(name - b'a')];
    names
        .bytes()
        .map(|name| {
            fake(
                &char::from(name).to_string(),
                &format!("stride:{} log:{}.log", stride(name), char::from(name)),
            )
        })
        .collect()
}

fn summary(scratch: &Scratch, words: &str, engines: &[String]) -> Value {
    scratch.run(&format!("match {words} --json"), engines).parse().unwrap()
}

/// How often an engine has been started, for a game or for the check before them.
fn starts(scratch: &Scratch, name: &str) -> usize {
    scratch.read(&format!("{name}.log")).matches("START").count()
}

#[test]
fn a_late_entrant_plays_only_its_own_pairings() {
    let whole = summary(&Scratch::new(), "--pairs 2", &field("dabc"));
    for out in ["", "--out r.jsonl"] {
        let scratch = Scratch::new();
        summary(&scratch, &format!("--pairs 2 --event Cup {out}"), &field("abc"));
        let joined = summary(&scratch, &format!("--pairs 2 {out}"), &field("dabc"));
        assert_eq!([starts(&scratch, "a"), starts(&scratch, "d")], [1 + 8 + 1 + 4, 1 + 12]);
        assert_eq!(
            [&joined["encounters"], &joined["ratings"], &joined["event"]],
            [&whole["encounters"], &whole["ratings"], &json!("Cup")]
        );
        if !out.is_empty() {
            assert_eq!(summary(&scratch, "--merge r.jsonl", &[]), joined);
            assert_eq!(scratch.run("show r.jsonl --json", &[]).lines().count(), 24);
            scratch.refuses(
                "match --pairs 2 --out r.jsonl",
                &field("abc"),
                "\"d\" meets \"a\" there, and not in this match",
            );
        }
    }
}

#[test]
fn results_with_overlapping_fields_merge() {
    let scratch = Scratch::new();
    for (file, flags, names) in [("1", "", "abc"), ("2", "--gauntlet", "dcb"), ("3", "", "ed")] {
        summary(&scratch, &format!("--pairs 1 {flags} --out {file}.jsonl"), &field(names));
    }
    scratch.refuses("match --merge 1.jsonl 3.jsonl", &[], "no engine in common");
    let merged =
        summary(&scratch, "--merge 1.jsonl 3.jsonl 2.jsonl 1.jsonl --out r.jsonl --anchor b=2000", &[]);
    assert_eq!([&merged["games"], &merged["scheduled"]], [12, 20]);
    let ratings = merged["ratings"].as_array().unwrap();
    assert!(
        ratings
            .iter()
            .all(|engine| engine["elo"]["low"].is_f64() && engine["los"].as_object().unwrap().len() == 4)
    );
    assert_eq!(ratings.iter().find(|engine| engine["name"] == "b").unwrap()["elo"]["value"], 2000.0);
    assert_eq!(scratch.play("--pairs 1", &field("abcde"))["games"], 20);

    summary(&scratch, "--pairs 1 --out 4.jsonl", &[fake("a", "stride:2"), fake("f", "")]);
    scratch.refuses("match --merge 1.jsonl 4.jsonl", &[], "engine 1's args differ");
    scratch.refuses("match --merge 1.jsonl --anchor x", &[], "none of the engines: a, b, c");
}

#[test]
fn version_2_of_the_results_still_reads() {
    let scratch = Scratch::new();
    scratch.write("r.jsonl", include_str!("../fixtures/match-v2.jsonl"));
    let merged = summary(&scratch, "--merge r.jsonl", &[]);
    assert_eq!(json!([merged["games"], merged["event"], merged["date"]]), json!([6, "Cup", "2026-12-28"]));
    let sgf = scratch.run("convert r.jsonl", &[]);
    assert_eq!([sgf.matches("EV[Cup]").count(), sgf.matches("TE[resignation]").count()], [6, 2]);
}

#[test]
fn the_reports_describe_the_event_and_a_new_name_does_not_stop_it() {
    let (scratch, engines) = (Scratch::new(), field("ab"));
    let flags =
        "--pairs 1 --game-ms 90000 --increment-ms 500 --sgf r.sgf --pgn r.pgn --html r.html --log r.log";
    scratch.play(&format!("{flags} --event First"), &engines);
    let summary = scratch.play(&format!("{flags} --event Second"), &engines);
    assert_eq!(starts(&scratch, "a"), 1 + 2 + 1);
    let date = summary["date"].as_str().unwrap();
    for part in ["Second", date, "90+0.5 s a game", "Fake"] {
        assert!(scratch.read("r.sgf").contains(part) && scratch.read("r.html").contains(part), "{part}");
    }
    let result = if scratch.games("r.jsonl")[0]["winner"] == "white" { "1-0" } else { "0-1" };
    assert!(scratch.read("r.pgn").contains(&format!("[White \"b\"]\n[Black \"a\"]\n[Result \"{result}\"]")));
    let log = scratch.read("r.log");
    let sent: String =
        log.lines().filter_map(|line| Some(line.split_once(" a > ")?.1.to_owned() + "\n")).collect();
    assert!(sent == scratch.read("a.log") && log.contains(" 2 b < OK\n"));
}

#[test]
fn the_standings_are_shown_as_often_as_asked() {
    let output =
        Scratch::new().command("match --pairs 1 --standings 2 --json", &field("abc")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("\nRatings\n").count(), 3);
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), 1);
}

#[test]
fn a_game_is_adjudicated_only_when_both_engines_agree() {
    let ending = |first: &str, second: &str| {
        let scratch = Scratch::new();
        let summary = scratch.play(
            "--pairs 1 --openings none --resign 500,3 --draw 10,2,8",
            &[fake("a", first), fake("b", second)],
        );
        assert_eq!(summary["standings"][1]["forfeits"], json!({}));
        let game = scratch.games("r.jsonl").remove(0);
        (game["reason"].clone(), game["winner"].clone(), game["moves"].as_array().unwrap().len())
    };
    assert_eq!(ending("eval:-500", "eval:+M9"), (json!("resignation"), json!("white"), 6));
    assert_eq!(ending("eval:-10", "eval:3"), (json!("level_scores"), Value::Null, 8));
    for (first, second) in
        [("eval:-900", "eval:499"), ("eval:900", ""), ("eval:900", "eval:900"), ("eval:0", "eval:11")]
    {
        assert_eq!(ending(first, second).0, "five");
    }
}

#[test]
fn an_export_replaces_only_an_empty_file_or_a_report() {
    let (scratch, engines) = (Scratch::new(), field("ab"));
    let released = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[0]RO[1]PB[a]PW[b]RE[B+1]TE[crash];B[hh])\n";
    let own = format!("{released}(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[0];B[ii])\n");
    for (name, text) in [
        ("empty", ""),
        ("old.sgf", released),
        ("own.sgf", &own),
        ("noted.sgf", &released.replace("B[hh]", "B[hh]C[mine]")),
        ("notes", "<title>Match report</title>"),
        ("o.txt", "h8"),
    ] {
        scratch.write(name, text);
    }
    for flag in ["--sgf", "--html", "--pgn", "--log"] {
        for name in ["own.sgf", "noted.sgf", "notes"] {
            scratch.refuses(&format!("match {flag} {name}"), &engines, "add --force");
        }
        scratch.refuses(
            &format!("match --openings o.txt {flag} ./o.txt --force"),
            &engines,
            "in use for this match",
        );
    }
    scratch.refuses("match --sgf new --html ./new", &engines, "in use for this match");
    assert!(scratch.read("own.sgf") == own && fs::read_dir(scratch.path("")).unwrap().count() == 6);
    scratch.play("--pairs 1 --sgf old.sgf --html empty", &engines);
    scratch.play("--pairs 1 --sgf own.sgf --force", &engines);
    assert!(scratch.read("own.sgf") == scratch.read("old.sgf") && scratch.read("empty").contains("<svg"));
}

#[test]
fn openings_come_from_any_game_file() {
    let scratch = Scratch::new();
    scratch.write("o.sgf", "(;B[hh](;W[ii];B[jj])(;W[hi](;B[aa])(;B[bb]))(;B[cc]))(;B[hh];W[ii];B[kk])");
    scratch.write("o.txt", "Offsets\n0,0, 1,1, 2,2\n");
    scratch.write("won.pgn", "1. a1 a2 2. b1 b2 3. c1 c2 4. d1 d2 5. e1 1-0");
    assert_eq!(scratch.run("openings --from o.sgf --plies 2", &[]), "h8i9\nh8h9\n");
    assert_eq!(scratch.run("openings --from o.txt --plies 2", &[]), "h8i9\n");
    scratch.refuses("match --openings won.pgn", &field("ab"), "won.pgn: game 1: the game is over: --plies");
    scratch.play("--pairs 1 --openings won.pgn --plies 3", &field("ab"));
    assert_eq!(scratch.games("r.jsonl")[0]["opening"], 3);
}
