//! Engines that misbehave lose that game, and odd but honest ones do not.

use serde_json::{Value, json};

use crate::{Scratch, fake};

/// Plays a pair from the empty board, and asserts that the engine with these habits forfeits both games.
fn forfeits(habits: &str, limits: &str, reason: &str, detail: &str) -> Value {
    let scratch = Scratch::new();
    let engines = [fake("bad", habits) + limits, fake("good", "")];
    let summary = scratch.play("--pairs 1 --openings none --time-ms 30000", &engines);
    assert_eq!(summary["standings"][1]["forfeits"], json!({ reason: 2 }), "{habits}: {summary}");
    let mut games = scratch.games("r.jsonl");
    assert_eq!([&games[0]["winner"], &games[1]["winner"]], ["white", "black"]);
    assert!(games[0]["detail"].as_str().unwrap().contains(detail), "{}", games[0]);
    games.remove(0)
}

#[test]
fn a_crash_loses_with_its_last_words() {
    let game = forfeits("crash", "", "crash", ": 3");
    assert_eq!(game["last_lines"].as_array().unwrap().last().unwrap(), "! last words");
    assert_eq!(game["moves"], json!(["a1", "b1"]));
}

#[test]
fn a_crash_is_seen_while_a_child_holds_the_pipes() {
    forfeits("parent crash", "", "crash", ": 3");
}

#[test]
fn hanging_and_overrunning_lose_on_time() {
    forfeits("hang", ",time-ms=100,margin-ms=50", "time", "no move within 150 ms");
    forfeits("sleep:400", ",time-ms=100,margin-ms=50", "time", "no move within 150 ms");
}

#[test]
fn an_engine_that_stops_reading_loses_on_time() {
    forfeits("deaf", ",time-ms=100,margin-ms=50", "time", "no move");
}

#[test]
fn a_full_input_pipe_does_not_block_the_runner() {
    let scratch = Scratch::new();
    let engine = format!("[[engine]]\ncommand = '{}'\n", crate::fake_path().display());
    let info =
        format!("args = ['ok-then-hang']\ntime_ms = 50\nmargin_ms = 0\ninfo.x = '{}'\n", "x".repeat(200_000));
    scratch.write("t.toml", format!("pairs = 1\n{engine}{info}{engine}"));
    assert_eq!(scratch.play("--config t.toml", &[])["standings"][1]["forfeits"], json!({ "time": 2 }));
}

#[test]
fn the_game_clock_runs_down_and_increments_refill_it() {
    forfeits("sleep:100", ",game-ms=250,margin-ms=0", "time", "no move");
    let engines = [fake("a", "sleep:100") + ",game-ms=900,increment-ms=900,margin-ms=0", fake("b", "")];
    let summary = Scratch::new().play("--pairs 1 -j 2 --openings none --draw-after 22", &engines);
    assert_eq!(summary["encounters"][0]["draws"], 2);
}

#[test]
fn floods_lose() {
    for habit in ["flood", "flood-errors", "endless-line"] {
        let game = forfeits(habit, "", "flood", "printed over");
        assert!(game.to_string().len() < 10_000);
    }
}

#[test]
fn illegal_moves_lose() {
    forfeits("occupied", "", "illegal_move", "0,0, which is occupied");
    forfeits("off-board", "", "illegal_move", "-1,99, which is off the board");
    forfeits("huge", "", "illegal_move", "99999999999999999999999,1, which is off the board");
}

#[test]
fn an_error_that_is_the_only_answer_is_named() {
    forfeits("object", ",time-ms=500,margin-ms=500", "error", "answered only with ERROR no");
}

#[test]
fn too_much_memory_loses_even_in_a_child() {
    forfeits("hog", ",memory-mb=32", "memory", "over its 32 MB");
    forfeits("parent child-does:hog hang", ",memory-mb=32", "memory", "over its 32 MB");
}

#[test]
fn a_foul_loses_for_black_alone() {
    let scratch = Scratch::new();
    let engines = [fake("a", "play:5.7/6.7/7.5/7.6/7.7/8.7/9.7"), fake("b", "stride:2")];
    scratch.play("--pairs 1 --openings none --rule renju --draw-after 10", &engines);
    let games = scratch.games("r.jsonl");
    assert_eq!([&games[0]["winner"], &games[0]["reason"]], ["white", "foul"]);
    assert_eq!(games[0]["detail"], "played h8, a forbidden double three");
    assert_eq!(games[1]["reason"], "draw_after");
}

#[test]
fn banners_crlf_stray_lines_and_suggest_change_nothing() {
    let [quiet, noisy] = ["", "noisy"].map(|habits| {
        let scratch = Scratch::new();
        scratch.play("--pairs 2", &[fake("a", habits), fake("b", "stride:7")]);
        scratch.games("r.jsonl").iter().map(|game| json!([game["reason"], game["moves"]])).collect::<Vec<_>>()
    });
    assert_eq!(quiet, noisy);
    assert_eq!(noisy[0][0], "five");
}

#[test]
fn an_engine_that_cannot_start_stops_the_match_before_it_begins() {
    let scratch = Scratch::new();
    for (engine, cause) in [
        (fake("bad", "refuse"), r#""bad" cannot start: it answered START with ERROR no such size"#),
        (fake("bad", "mute") + ",startup-ms=100", "no answer to START within 100 ms"),
        ("./absent".into(), r#"engine 2: the program "./absent" was not found"#),
    ] {
        scratch.refuses("match --out r.jsonl", &[fake("good", ""), engine], cause);
        assert!(!scratch.path("r.jsonl").exists());
    }
}

#[test]
fn an_engine_hears_its_terms() {
    let scratch = Scratch::new();
    scratch.write("o.txt", "b1c1d2");
    let own = ",game-ms=9000,increment-ms=5,depth=4,threads=2,info.style=very wild";
    let flags = "--pairs 1 --rule caro --size 9x7 --openings o.txt --nodes 70 --time-ms 800 --memory-mb 100";
    scratch.play(flags, &[fake("a", ""), fake("b", "log:heard") + own]);
    let expected = "RECTSTART 9,7|INFO rule 9|INFO timeout_turn 800|INFO timeout_match 9000|\
        INFO max_memory 104857600|INFO game_type 2|INFO thread_num 2|INFO time_increment 5|INFO max_depth 4|\
        INFO max_node 70|INFO style very wild|INFO time_left 9000|BOARD|1,0,2|2,0,1|3,1,2|DONE|INFO time_left";
    let heard = scratch.read("heard").replace('\n', "|");
    assert!(heard.contains(expected) && heard.contains("|TURN 3,0|") && heard.ends_with("|END|"), "{heard}");
}
