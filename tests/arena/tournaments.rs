//! Schedules, settings and reports.

use std::fs;

use serde_json::{Value, json};

use crate::{Scratch, fake, fake_path};

const FIXTURE: &str = include_str!("../fixtures/match-v1.jsonl");

fn players(scratch: &Scratch) -> Vec<String> {
    let names = |game: &Value| ["black", "white"].map(|color| game[color].as_str().unwrap()).concat();
    scratch.games("r.jsonl").iter().map(names).collect()
}

#[test]
fn round_robins_and_gauntlets_play_each_opening_with_both_colours() {
    let engines = ["a", "b", "c"].map(|name| fake(name, ""));
    let scratch = Scratch::new();
    scratch.play("--pairs 1", &engines);
    assert_eq!(players(&scratch), ["ab", "ba", "ac", "ca", "bc", "cb"]);

    let scratch = Scratch::new();
    scratch.write("o.txt", "b3\nh8\n");
    scratch.play("--pairs 3 --gauntlet --openings o.txt", &engines);
    assert_eq!(players(&scratch), ["ab", "ba", "ac", "ca"].repeat(3));
    let first_moves: Vec<_> = scratch.games("r.jsonl").iter().map(|game| game["moves"][0].clone()).collect();
    assert_eq!(first_moves, [["b3"; 4], ["h8"; 4], ["n3"; 4]].concat());
}

#[test]
fn a_full_board_is_a_draw() {
    let scratch = Scratch::new();
    // On 6x5, stones laid in order make columns of five; this opening breaks each of them.
    scratch.write("o.txt", "b5a5d5c5f5e5");
    scratch.play("--pairs 1 --size 6x5 --openings o.txt", &[fake("a", ""), fake("b", "")]);
    let game = &scratch.games("r.jsonl")[0];
    assert_eq!(json!([game["winner"], game["reason"]]), json!([null, "full_board"]));
}

#[test]
fn the_sprt_stops_early_and_stays_stopped() {
    let (good, bad) = (fake("good", ""), fake("bad", "off-board"));
    for (engines, verdict) in [([good.clone(), bad.clone()], "accepted"), ([bad, good], "rejected")] {
        let scratch = Scratch::new();
        let summary = scratch.play("--sprt -50,50 --openings none -j 2", &engines);
        // Each sweep adds 100 ln(10) / 800 to the ratio, and 11 of them pass ln(19).
        assert_eq!(
            summary["sprt"]["pairs"].as_array().unwrap().iter().flat_map(Value::as_u64).sum::<u64>(),
            11
        );
        assert_eq!(summary["sprt"]["verdict"], verdict);
        assert_eq!(scratch.play("--sprt -50,50 --openings none", &engines), summary);
    }
}

#[test]
fn our_own_engine_needs_no_path_and_repeats_itself() {
    let play = || {
        let scratch = Scratch::new();
        let engines = ["tengen".into(), "tengen,level=1".into()];
        let summary = scratch.play("--pairs 1 --rule renju --nodes 300 --draw-after 60", &engines);
        assert_eq!(summary["encounters"][0]["opponent"], "tengen-level1");
        assert!(
            summary["standings"].as_array().unwrap().iter().all(|engine| engine["forfeits"] == json!({}))
        );
        scratch.games("r.jsonl").iter().map(|game| game["moves"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(play(), play());
}

#[test]
fn a_toml_file_finds_its_paths_and_yields_to_flags() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("league")).unwrap();
    scratch.write("league/o.txt", "0,0, 1,1");
    let toml = format!(
        "\u{feff}rule = 'renju'\r\nsize = 9\r\npairs = 7\r\nopenings = 'o.txt'\r\n\
         [each]\r\ncommand = '{}'\r\nnodes = 5\r\ndepth = 3\r\n\
         [[engine]]\r\nname = 'a'\r\nnodes = 6\r\ninfo = {{ wild = true }}\r\n[[engine]]\r\nname = 'b'\r\n",
        fake_path().display()
    );
    scratch.write("league/t.toml", toml);
    scratch.play("--config league/t.toml --pairs 1 --nodes 9", &[]);
    let header: Value = scratch.read("r.jsonl").lines().next().unwrap().parse().unwrap();
    let (setup, engines) = (&header["setup"], &header["setup"]["engines"]);
    assert_eq!(
        json!([setup["rule"], setup["pairs"], setup["openings"]]),
        json!(["renju", 1, [["e5", "f6"]]])
    );
    assert_eq!([&engines[0]["nodes"], &engines[1]["nodes"], &engines[1]["depth"]], [6, 9, 3]);
    assert_eq!(engines[0]["info"], json!({ "wild": "1" }));
}

#[test]
fn bad_settings_are_named() {
    let scratch = Scratch::new();
    scratch.write("typo.toml", "pairs = 1\n[[engine]]\nnode = 5\n");
    scratch.write("lines.toml", "[each]\ninfo.x = \"1\\nEND\"\n");
    for (words, cause) in [
        ("tengen", "from 2 to 256 engines, not 1"),
        ("--config typo.toml", "typo.toml: line 3: unknown field `node`"),
        ("--config lines.toml tengen tengen", "a value of one line"),
        ("tengen tengen,nodes=many", "nodes=many"),
        ("tengen tengen,weights=absent", "engine 2: cannot use the weights in absent"),
        ("tengen,name=x tengen,name=x", "two engines are named"),
        ("tengen tengen --increment-ms 5", "needs a game time"),
        ("tengen tengen --sprt 5,0", "elo0 < elo1"),
        ("tengen tengen tengen --sprt 0,5", "compares 2 engines"),
        ("tengen tengen --openings absent", "cannot read absent"),
        ("tengen tengen --html absent/r.html", "cannot write absent"),
    ] {
        scratch.refuses(&format!("match {words}"), &[], cause);
    }
}

#[test]
fn version_1_of_the_results_still_reads() {
    let scratch = Scratch::new();
    scratch.write("r.jsonl", FIXTURE);
    let report = scratch.run("match --merge r.jsonl", &[]);
    let words = report.split_whitespace().collect::<Vec<_>>().join(" ");
    for expected in ["6 of 6 games, freestyle 15x15", "c 0 0 4 0.0% -inf", "4 crash", "c +0 =0 -2 +0 =0 -2"] {
        assert!(words.contains(expected), "{expected}: {report}");
    }
}

#[test]
fn exported_games_read_back_whatever_the_names_and_messages() {
    let scratch = Scratch::new();
    scratch.play("--pairs 2 --rule caro --sgf r.sgf", &[fake(r"a];B[aa]\", "noisy"), fake("b", "stride:7")]);
    let moves = |game: &Value| game["moves"].clone();
    let shown = scratch.run("show r.sgf --json", &[]);
    let shown: Vec<_> = shown.lines().map(|line| moves(&line.parse().unwrap())).collect();
    assert_eq!(shown, scratch.games("r.jsonl").iter().map(moves).collect::<Vec<_>>());
}

#[test]
fn names_and_messages_stay_text_in_the_page() {
    let scratch = Scratch::new();
    let name = "</script><!--<img>\"&";
    scratch.play("--pairs 1 --html r.html", &[fake(name, "noisy"), fake("b", "")]);
    let page = scratch.read("r.html");
    let data = page.split_once(r#"type="application/json">"#).unwrap().1;
    let data: Value = data[..data.find('<').unwrap()].parse().unwrap();
    assert_eq!(data["games"][0]["black"], name);
    assert!(data["games"][0]["messages"].as_array().unwrap().contains(&json!("</script><b> [2J")));
    assert_eq!(page.matches("</script>").count(), 2);
}
