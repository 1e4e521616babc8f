//! `INFO max_memory`, judged as a manager judges it: by the peak of the real process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use super::QUIET;

/// The messages of one move under each rule, and the most memory that the process has held, in MiB.
fn play(settings: &str) -> (Vec<String>, u64) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_pbrain-tengen"));
    let mut engine = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()));
    let moves = [0, 1, 4, 8, 9].map(|rule| format!("INFO rule {rule}\n{QUIET}")).concat();
    write!(input, "START 20\nINFO hash_size 1000000\nINFO max_node 60000\n{settings}{moves}ABOUT\n").unwrap();
    let mut lines = output.lines().map(Result::unwrap);
    let messages = lines.by_ref().take_while(|line| !line.starts_with("name=")).collect();

    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")).unwrap();
    drop(input);
    assert!(engine.wait().unwrap().success());
    (messages, peak.parse::<u64>().unwrap().div_ceil(1024))
}

#[test]
fn the_process_keeps_within_max_memory_and_says_what_that_costs() {
    let warnings =
        |lines: Vec<String>| lines.into_iter().filter(|line| line.contains("max_memory")).collect::<Vec<_>>();
    let (lines, peak) = play("");
    assert!(peak > 80 && warnings(lines).is_empty(), "with no limit the search should take more: {peak}");

    let (lines, peak) = play("INFO max_memory 33554432\n");
    assert!(peak <= 32 && warnings(lines).is_empty(), "{peak}");

    let (lines, peak) = play("INFO max_memory 83886080\nINFO thread_num 256\n");
    assert!(peak <= 80, "{peak}");
    assert_eq!(warnings(lines), ["MESSAGE max_memory has room for 9 of the 256 threads"]);
}
