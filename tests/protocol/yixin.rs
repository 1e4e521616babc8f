//! Yixin-Board's opening steps and analysis commands, in the order in which the GUI sends them.

use std::collections::HashSet;

use super::manager::{board, fits, transcript};
use super::{FOUR, MOVE, check};

/// All that follows the `OK` of a new game.
fn lines(script: &str) -> Vec<String> {
    transcript(format!("START 15\nINFO max_node 4000\nINFO seed 1\n{script}"), None).split_off(1)
}

#[track_caller]
fn expect(script: &str, patterns: &[&str]) -> Vec<String> {
    let lines = lines(script);
    let fit = |(line, pattern): (&String, &&str)| fits(line, pattern);
    assert!(lines.len() == patterns.len() && lines.iter().zip(patterns).all(fit), "{lines:?}");
    lines
}

#[test]
fn swap2_is_played_in_three_steps() {
    let offer = ["MESSAGE SWAP2 MOVE1 ... ...", "MESSAGE SWAP2 MOVE2 ... ...", "MESSAGE SWAP2 MOVE3 ... ..."];
    // The GUI does not clear the last game first.
    expect(&format!("yx{}yxswap2step1\n", board(FOUR)), &offer);
    for (moves, step, reply) in [
        ("h8 a1 i9", 2, "MESSAGE SWAP2 SWAP1 YES"),
        ("a1 h8 o15", 2, "MESSAGE SWAP2 SWAP1 NO"),
        ("h8 a1 i9 o1 j10", 3, "MESSAGE SWAP2 SWAP2 YES"),
        ("a1 h8 o1 i9 a15", 3, "MESSAGE SWAP2 SWAP2 NO"),
        ("h8 a1 i9", 3, "ERROR this step needs 5 stones, not 3"),
    ] {
        expect(&format!("yx{}yxswap2step{step}\n", board(moves)), &[reply]);
    }
}

#[test]
fn soosyrv_is_played_in_six_steps() {
    let step =
        |step: &str, more: &str| format!("INFO rule 2\nyxsoosorvstep{step}\n7,7\n7,8\n8,8\n{more}done\n");
    let opening = ["MESSAGE SOOSORV MOVE1 7 7", "MESSAGE SOOSORV MOVE2 ...", "MESSAGE SOOSORV MOVE3 ..."];
    expect("yxsoosorvstep1\n", &opening);
    expect(&step("2", ""), &["MESSAGE SOOSORV SWAP1 ..."]);
    expect(&step("3", ""), &["MESSAGE SOOSORV MOVE4 ... ... ..."]);
    expect(&step("4 1", "0,0\n"), &["MESSAGE SOOSORV SWAP2 NO"]);
    let fifth = "MESSAGE SOOSORV MOVE5 ... ...";
    let offers = ["MESSAGE SOOSORV MOVE5 REFRESH", fifth, fifth, fifth, "MESSAGE SOOSORV MOVE5 DONE"];
    assert_eq!(expect(&step("5 3", "6,6\n"), &offers).iter().collect::<HashSet<_>>().len(), 5);
    expect(&step("6", "6,6\n8,7\n0,14\n8,7\n"), &["MESSAGE SOOSORV MOVE5C 0 14"]);

    expect(&step("5 9", "6,6\n"), &["ERROR ...1 to 8 fifth moves"]);
    expect(&step("5 x", "6,6\n"), &["ERROR \"x\" is not a number of fifth moves"]);
    expect(&step("6", "6,6\n7,7\n"), &["ERROR 7,7 is occupied"]);
    expect(&step("6", ""), &["ERROR this step needs 4 stones, not 3"]);
}

#[test]
fn balancing_comes_near_the_score_that_is_asked_for() {
    for (command, reply) in [("one", MOVE), ("two", "...,... ...,...")] {
        let score = |bias: i32| {
            let script =
                format!("INFO max_node 30000\nyx{}yxbalance{command} {bias}\n", board("h8 i9 j8 g9"));
            let report = expect(&script, &["MESSAGE balance ev ... pv ...", reply]).remove(0);
            report.split(' ').nth(3).unwrap().parse::<i32>().unwrap()
        };
        for bias in [-200, 0, 200] {
            assert!((score(bias) - bias).abs() < 100, "{command} {bias}");
        }
    }
}

#[test]
fn balancing_respects_bars_stops_and_the_end_of_the_game() {
    let won = format!("yx{}", board(&format!("{FOUR} a5")));
    check(format!("{won}yxbalanceone 30000\n"), &["11,7"]);
    assert_ne!(check(format!("{won}yxblock\n11,7\ndone\nyxbalanceone 30000\n"), &[MOVE]), ["11,7"]);
    check("INFO max_node 0\nINFO timeout_turn 3600000\nyxbalancetwo\nyxstop\n", &["... ..."]);
    check("yxbalanceone even\n", &["ERROR \"even\" is not a score"]);
}

#[test]
fn searchdefend_marks_every_move_that_loses() {
    let lines = lines(&format!(
        "INFO show_detail 3\nINFO max_node 0\nINFO max_depth 2\nyx{}yxsearchdefend\n",
        board(FOUR)
    ));
    let marked = |mark| lines.iter().filter_map(|line| line.strip_prefix(mark)).collect::<HashSet<&str>>();
    assert_eq!(marked("MESSAGE REALTIME LOSE ").len(), 225 - 7 - 1);
    assert_eq!(marked("MESSAGE REALTIME DONE "), ["11,7"].into());
    assert_eq!(marked("INFO NUMPV "), ["218"].into());
    assert_eq!(lines.last().unwrap(), "11,7");
}

#[test]
fn each_iteration_is_logged_once() {
    let lines =
        lines(&format!("INFO show_detail 1\nINFO max_node 0\nINFO max_depth 3\n{}", board("h8 i9 j8 g9")));
    let depths = lines.iter().filter_map(|line| line.strip_prefix("MESSAGE depth ")?.split('-').next());
    assert_eq!(depths.collect::<Vec<_>>(), ["1", "2", "3"]);
}

#[test]
fn a_database_comment_is_not_taken_for_commands() {
    let comment =
        "yxedittextdatabase \"a \\\"note\ndone\nend\nINFO rule x\nstart here \\\\\"7,7\n8,8\ndone\n";
    check(format!("{comment}yxedittextdatabase \"short\"done\n{}", board(FOUR)), &["11,7"]);
}
