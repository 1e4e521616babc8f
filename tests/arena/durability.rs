//! No game is lost, counted twice or mixed with another set-up's, and no process is left behind.

use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use sysinfo::{Pid, ProcessStatus, ProcessesToUpdate, System};

use crate::{Scratch, fake, fake_path};

fn engines() -> [String; 3] {
    [fake("a", ""), fake("b", "stride:7"), fake("c", "stride:16")]
}

fn start(scratch: &Scratch, flags: &str, engines: &[String]) -> Child {
    let mut command = scratch.command(&format!("match {flags} --out r.jsonl"), engines);
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn count_lines(scratch: &Scratch, name: &str) -> usize {
    fs::read(scratch.path(name)).unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count()
}

fn wait_until(mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(30), "it never happened");
        sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_run_killed_twenty_times_ends_with_exactly_the_schedule() {
    let (unbroken, scratch, mut rng) = (Scratch::new(), Scratch::new(), Pcg64::seed_from_u64(0));
    // A game takes at least 5 ms, so the 300 outlast the kills.
    let engines = [fake("a", "sleep:1"), fake("b", "stride:16")];
    for kill in 0..20 {
        let before = count_lines(&scratch, "r.jsonl");
        let mut run = start(&scratch, "--pairs 150 -j 2", &engines);
        // Some kills fall as it starts, and the others among the games.
        wait_until(|| kill % 4 == 0 || count_lines(&scratch, "r.jsonl") > before);
        sleep(Duration::from_micros(rng.random_range(0..15_000)));
        run.kill().unwrap();
        assert!(!run.wait().unwrap().success());
    }
    assert_eq!(scratch.play("--pairs 150 -j 2", &engines)["games"], 300);
    unbroken.play("--pairs 150 -j 4", &engines);
    assert_eq!(scratch.games("r.jsonl"), unbroken.games("r.jsonl"));
}

#[test]
fn a_file_cut_anywhere_resumes() {
    let scratch = Scratch::new();
    scratch.play("--pairs 1", &engines());
    let (text, games) = (scratch.read("r.jsonl"), scratch.games("r.jsonl"));
    let header = text.find('\n').unwrap();
    for cut in [0, 5, header - 1, header, header + 1, header + 30, text.len() - 2, text.len() - 1] {
        scratch.write("r.jsonl", &text[..cut]);
        scratch.play("--pairs 1", &engines());
        assert_eq!(scratch.games("r.jsonl"), games, "cut at {cut}");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_run_and_loses_nothing() {
    let scratch = Scratch::new();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"trap '' XFSZ; ulimit -f 8; exec "$@""#, "sh", env!("CARGO_BIN_EXE_tengen")]);
    shell.args("match --pairs 9 --openings named --out r.jsonl".split(' ')).args(engines());
    let output = shell.current_dir(scratch.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("error: cannot write to r.jsonl"));
    let kept = scratch.read("r.jsonl");
    assert_eq!(scratch.play("--pairs 9 --openings named", &engines())["games"], 54);
    assert!(scratch.read("r.jsonl").starts_with(&kept[..kept.rfind('\n').unwrap()]));
    assert_eq!(scratch.games("r.jsonl").len(), 54);
}

#[test]
fn two_shards_merge_into_the_whole_schedule() {
    let scratch = Scratch::new();
    let whole = scratch.play("--pairs 3 --seed 5", &engines());
    for shard in [1, 2] {
        scratch.run(&format!("match --pairs 3 --seed 5 --shard {shard}/2 --out {shard}.jsonl"), &engines());
    }
    assert_eq!([scratch.games("1.jsonl").len(), scratch.games("2.jsonl").len()], [10, 8]);
    let merged = scratch.run("match --merge 2.jsonl 1.jsonl 2.jsonl --out both.jsonl --json", &[]);
    assert_eq!(scratch.games("both.jsonl"), scratch.games("r.jsonl"));
    assert_eq!(merged.parse::<serde_json::Value>().unwrap()["encounters"], whole["encounters"]);
}

#[test]
fn a_match_can_be_lengthened_but_not_changed() {
    let scratch = Scratch::new();
    scratch.play("--pairs 1", &engines());
    let first = scratch.read("r.jsonl");
    scratch.refuses("match --out r.jsonl --rule renju", &engines(), "different set-up");
    scratch.refuses("match --out r.jsonl --time-ms 5", &engines(), "engine 1's time_ms is 1000, not 5");
    scratch.run("match --pairs 1 --out other.jsonl --openings named", &engines());
    scratch.refuses(
        "match --merge r.jsonl other.jsonl",
        &[],
        "other.jsonl: line 1: it has a different set-up",
    );
    scratch.refuses("match --merge r.jsonl --html r.jsonl", &[], "export to another file");
    assert_eq!(scratch.read("r.jsonl"), first);
    assert_eq!(scratch.play("--pairs 2", &engines())["games"], 12);
    assert!(scratch.read("r.jsonl").starts_with(&first));
}

#[test]
fn a_rebuilt_engine_is_another_engine() {
    let scratch = Scratch::new();
    let engines =
        ["script", "stride:7"].map(|arg| format!("{},arg={arg},arg=sleep:5", fake_path().display()));
    scratch.write("script", "one");
    let mut run = start(&scratch, "--pairs 100000", &engines);
    wait_until(|| count_lines(&scratch, "r.jsonl") > 1);
    scratch.refuses("match --out r.jsonl", &engines, "another match is writing to it");
    scratch.write("script", "two");
    wait_until(|| run.try_wait().unwrap().is_some());
    assert_eq!(run.wait().unwrap().code(), Some(1));
    scratch.refuses("match --out r.jsonl", &engines, "engine 1's checksum");
}

#[test]
fn a_foreign_or_damaged_file_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    scratch.play("--pairs 1", &engines());
    let results = scratch.read("r.jsonl");
    for (text, cause) in [
        ("my notes".into(), "not a results file"),
        (r#"{"cut": "#.into(), "not a results file"),
        (results.replace(r#""version":1"#, r#""version":3"#), "line 1: its version is 3"),
        (results.replace(r#"{"game":2,"#, ""), "line 3: it is damaged"),
        (results.replace(r#""five""#, r#""full_board""#), "line 2: game 1's winner does not fit"),
        (results.replace(r#""game":2,"#, r#""game":0,"#), "line 3: game 0 is not in the schedule"),
    ] {
        scratch.write("r.jsonl", &text);
        scratch.refuses("match --pairs 1 --out r.jsonl", &engines(), cause);
        assert_eq!(scratch.read("r.jsonl"), text);
    }
}

#[test]
fn no_process_outlives_a_finished_or_killed_run() {
    for killed in [false, true] {
        let scratch = Scratch::new();
        let limits = if killed { ",time-ms=50000" } else { ",time-ms=100,margin-ms=0" };
        let engines = [fake("a", "parent hang pids:pids log:heard") + limits, fake("b", "pids:pids")];
        let mut run = start(&scratch, "--pairs 1", &engines);
        if killed {
            wait_until(|| {
                fs::read_to_string(scratch.path("heard")).is_ok_and(|heard| heard.contains("TURN"))
            });
            run.kill().unwrap();
        }
        assert_eq!(run.wait().unwrap().success(), !killed);
        let pids: Vec<Pid> = scratch.read("pids").lines().map(|pid| pid.parse().unwrap()).collect();
        assert!(pids.len() >= 5);
        wait_until(|| {
            let mut system = System::new();
            system.refresh_processes(ProcessesToUpdate::Some(&pids), true);
            system.processes().values().all(|process| process.status() == ProcessStatus::Zombie)
        });
    }
}

#[test]
fn a_match_that_began_before_the_openings_were_redrawn_goes_on_with_its_own() {
    let (scratch, engines) = (Scratch::new(), [fake("a", ""), fake("b", "")]);
    let earlier = include_str!("../fixtures/balanced-v1.txt");
    scratch.write("earlier.txt", earlier);
    scratch.write("own.txt", earlier.split_once('\n').unwrap().1);
    let games = |flags: &str| -> u64 {
        let summary = scratch.run(&format!("match --seed 3 --json {flags}"), &engines);
        summary.parse::<serde_json::Value>().unwrap()["games"].as_u64().unwrap()
    };
    let files = || fs::read_dir(scratch.path(".")).unwrap().count();

    // A set of one's own is another match, and the earlier set is this one.
    assert_eq!([games("--pairs 3 --openings own.txt"), games("--pairs 2 --openings earlier.txt")], [6, 4]);
    assert_eq!((games("--pairs 1"), files()), (4, 4));
    assert_eq!(games("--pairs 1 --openings earlier.txt --out r.jsonl"), 2);
    assert_eq!(games("--pairs 2 --out r.jsonl"), 4);

    games("--pairs 1 --out new.jsonl");
    scratch.refuses("match --seed 3 --openings earlier.txt --out new.jsonl", &engines, "the openings differ");
}
