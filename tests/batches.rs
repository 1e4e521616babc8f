//! `tengen best` and `tengen solve` on many positions: limits of their own, and several jobs.
#![cfg(feature = "cli")]

mod program;

use std::io::{BufRead, BufReader, Write};

use program::{command, run, tengen};
use serde_json::{Value, json};

/// The answers, without their times.
fn answers(words: &str, lines: &[Value]) -> Vec<Value> {
    let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
    let mut answers = run(&mut command(&format!("{words} --batch -")), input.as_bytes()).json();
    answers.iter_mut().for_each(|answer| drop(answer.as_object_mut().unwrap().remove("time_ms")));
    answers
}

#[test]
fn a_line_with_limits_is_answered_as_if_they_were_flags() {
    let plain = json!({"moves": "h8i9j8g9"});
    let with = |limits| json!({"moves": "h8i9j8g9", "limits": limits});
    let lines =
        [with(json!({"nodes": 3e3, "lines": 2})), with(json!({"depth": 4})), with(json!({"lines": 3}))];
    let flags = ["--nodes 3000 --lines 2", "--depth 4", "--nodes 500 --lines 3"];
    let expected =
        flags.map(|flags| answers(&format!("best {flags}"), std::slice::from_ref(&plain)).remove(0));
    assert_eq!(answers("best --nodes 500", &lines), expected);
    assert_eq!(answers("best --time-ms 0", &lines[..2]), expected[..2]);
    // At the top level these keys have never meant anything.
    let ignored = json!({"moves": "h8i9j8g9", "nodes": 9, "lines": 1, "allow": "a1"});
    let mut answer = answers("best --nodes 500 --lines 3", &[ignored]).remove(0);
    assert_eq!(answer.as_object_mut().unwrap().remove("warnings").unwrap().as_array().unwrap().len(), 3);
    assert_eq!(answer, expected[2]);

    let solve = |nodes| json!({"moves": "h8a1i8a15j9o1j10o15", "limits": {"nodes": nodes}});
    assert_eq!(answers("solve --time-ms 0", &[solve(1_000_000)])[0]["result"], "win");
}

#[test]
fn allow_and_avoid_choose_the_moves() {
    let four = |limits| json!({"moves": "a1h8a2i8a3o1a4", "limits": limits});
    let lines =
        [json!({}), json!({"avoid": "a5"}), json!({"allow": ["o15", [0, 4]], "avoid": ["a5"]})].map(four);
    let moves: Vec<_> =
        answers("best --nodes 200", &lines).iter().map(|answer| answer["move"].clone()).collect();
    assert!(moves[0] == "a5" && moves[1].is_string() && moves[1] != "a5" && moves[2] == "o15", "{moves:?}");
}

#[test]
fn bad_limits_are_named_and_the_batch_goes_on() {
    for (limits, cause) in [
        (json!(5), "limits: expected a JSON object"),
        (json!({"node": 5}), "limits: \"node\" is not one of time_ms, depth, nodes, lines, allow, avoid"),
        (json!({"nodes": 0}), "limits: nodes: \"0\" is not a whole number from 1"),
        (json!({"time_ms": -1}), "limits: time_ms: \"-1\" is not a whole number"),
        (json!({"avoid": "p1"}), "limits: avoid: p1 is off the 15x15 board"),
        (json!({"allow": "h8"}), "h8 is occupied"),
        (json!({"allow": []}), "none of the allowed moves can be played"),
    ] {
        let got = answers("best --nodes 9", &[json!({"id": 7, "moves": "h8", "limits": limits}), json!({})]);
        assert!(got[0]["error"].as_str().unwrap().starts_with(&format!("line 1: {cause}")), "{}", got[0]);
        assert!(got[0]["id"] == 7 && got[1]["move"].is_string());
    }
    tengen(r#"solve {"limits":{"lines":2}}"#).assert_refused("is not one of time_ms, nodes");
}

#[test]
fn several_jobs_give_the_answers_of_one_in_order() {
    let line = |id: usize| {
        let moves = ["h8i9j8g9", "h8h8", "c3e4d6f5", "h8a1i8a15j9o1j10o15"][id % 4];
        json!({"id": id, "moves": moves, "limits": {"nodes": if id == 0 { 20_000 } else { 300 }}})
    };
    let lines: Vec<_> = (0..12).map(line).collect();
    for words in ["best", "solve"] {
        let together = answers(&format!("{words} --jobs 3"), &lines);
        assert!(together.len() == 12 && together == answers(words, &lines));
    }
    let files =
        |jobs| tengen(&format!("best lists.txt missing.sgf --nodes 50 --no-random --json --jobs {jobs}"));
    let moves =
        |run: program::Run| (run.status, run.json().iter().map(|a| a["pv"].clone()).collect::<Vec<_>>());
    assert_eq!(moves(files(2)), moves(files(1)));
}

#[test]
fn with_several_jobs_a_script_can_still_wait_for_each_answer() {
    let mut child = command("best --batch - --nodes 50 --jobs 4").spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for id in 0..3 {
        writeln!(input, "{}", json!({"id": id})).unwrap();
        assert!(output.next().unwrap().unwrap().starts_with(&format!(r#"{{"id":{id},"move":"#)));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_switches_of_analysis_reach_the_engine() {
    let best = |flags: &str| tengen(&format!("best h8 --nodes 2000 --json {flags}")).json().remove(0);
    assert!(
        (0..6).all(|seed| best(&format!("--no-random --seed {seed}"))["pv"] == best("--no-random")["pv"])
    );
    assert_eq!(
        best("--lines 2 --distinct")["lines"][1]["equivalent"].as_array().map(|cells| cells.len() % 4),
        Some(3)
    );
    assert_eq!(best("--lines 2")["lines"][1].get("equivalent"), None);
}
