//! The flip puzzle, through the library and the command line.

use std::process::Command;

use tengen::flip::State;

#[test]
fn all_512_states_have_their_known_distances() {
    let mut by_distance = [0; 12];
    let mut lost = Vec::new();
    for bits in 0..512 {
        let state: State = format!("{bits:09b}").parse().unwrap();
        assert_eq!(state.to_string().parse(), Ok(state));
        let Some(moves) = state.solve() else {
            lost.push(state.to_string());
            continue;
        };
        by_distance[moves.len()] += 1;
        let end = moves.into_iter().try_fold(state, State::play).unwrap();
        assert_eq!(end.to_string(), "++++-++++");
    }
    assert_eq!(by_distance, [1, 1, 4, 14, 36, 61, 92, 124, 91, 51, 31, 5]);
    assert_eq!(lost, ["---------"]);
}

#[test]
fn only_a_cell_that_shows_plus_can_be_picked() {
    assert_eq!(State::start().play(4).unwrap().to_string(), "-+-+-+-+-");
    assert!(State::start().play(0).is_err() && State::start().play(usize::MAX).is_err());
}

/// The exit status, and both streams together.
fn solve(arguments: &[&str]) -> (Option<i32>, String) {
    let run = Command::new(env!("CARGO_BIN_EXE_tengen")).args(["flip", "solve"]).args(arguments).output();
    let run = run.unwrap();
    (run.status.code(), String::from_utf8([run.stdout, run.stderr].concat()).unwrap())
}

#[test]
fn a_state_that_begins_with_a_dash_is_not_a_flag() {
    assert_eq!(solve(&["---------", "--json"]), (Some(0), "{\"moves\":null}\n".into()));
    assert_eq!(solve(&["--json", "----+----"]), solve(&["--json"]));
    assert_eq!(solve(&["-+-+-+-+-"]), solve(&["010101010"]));
    assert!(solve(&[]).1.starts_with("----+---- is won in 11 moves: 4 "));
}

#[test]
fn a_bad_state_is_named() {
    let (status, text) = solve(&["+-"]);
    assert_eq!(status, Some(1));
    assert!(text.starts_with("error: \"+-\" is not a flip state") && text.lines().count() == 1, "{text}");
}
