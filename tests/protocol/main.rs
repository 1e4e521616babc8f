//! The Gomocup protocol, as a manager sees it.

mod database;
mod manager;
#[cfg(target_os = "linux")]
mod memory;
mod yixin;

use std::collections::HashSet;
use std::io::{self, BufReader, Read};
use std::thread::sleep;
use std::time::Duration;

use manager::{Manager, board, fits, replies, transcript};

/// Nothing is forced here, so a search goes on until something ends it.
const QUIET: &str = "BOARD\n3,3,2\n4,5,1\n11,12,2\n5,3,1\n1,10,2\nDONE\n";
const AN_HOUR: &str = "START 15\nINFO timeout_turn 3600000\n";
/// Black's 11,7 makes six in a row, and nothing else is urgent.
const OVERLINE: &str = "h8 g8 i8 a1 j8 a3 k8 a5 m8 a7";
/// White must block at 11,7.
const FOUR: &str = "h8 g8 i8 a1 j8 a3 k8";
const MOVE: &str = "...,...";

/// Checks the replies that follow the `OK` of a new 15x15 game with short searches.
#[track_caller]
fn check(script: impl AsRef<[u8]>, expected: &[&str]) -> Vec<String> {
    let replies = replies([b"START 15\nINFO max_node 2000\n", script.as_ref()].concat()).split_off(1);
    let fit = |(line, pattern): (&String, &&str)| {
        fits(line, pattern) && line.starts_with("ERROR") == pattern.starts_with("ERROR")
    };
    assert!(replies.len() == expected.len() && replies.iter().zip(expected).all(fit), "{replies:?}");
    replies
}

#[test]
fn the_sample_exchange_replays() {
    let page = include_str!("../../protocol.md");
    let mut manager = Manager::new();
    let mut checked = 0;
    for line in
        page.lines().skip_while(|&line| line != "```exchange").skip(1).take_while(|&line| line != "```")
    {
        match line.split_at(2) {
            ("> ", command) => manager.send(&format!("{command}\n")),
            (_, pattern) => {
                manager.expect(pattern);
                checked += 1;
            }
        }
    }
    assert!(checked > 10);
    manager.expect_exit();
}

#[test]
fn case_line_ends_spaces_and_a_byte_order_mark_do_not_matter() {
    let clean = format!("START 15\n{}", board(FOUR));
    let untidy = format!("\u{feff}{}", clean.to_lowercase().replace(',', " , ").replace('\n', " \r\n\r\n\t"));
    assert_eq!(replies(untidy), ["OK", "11,7"]);
}

#[test]
fn a_queued_rule_applies_only_to_later_moves() {
    let script = [4, 0, 1, 8].map(|rule| format!("INFO rule {rule}\n{}", board(OVERLINE))).concat();
    let overlines: Vec<_> = check(script, &[MOVE; 4]).iter().map(|reply| reply == "11,7").collect();
    assert_eq!(overlines, [false, true, false, true]);
}

#[test]
fn a_running_search_can_be_ended_and_still_gives_its_move() {
    let mut manager = Manager::new();
    for interruption in ["STOP\n", "yxstop\n", "INFO timeout_turn 0\n", "INFO time_left 50\n", "END\n"] {
        manager.send(&format!("{AN_HOUR}INFO timeout_match 0\n{QUIET}"));
        manager.expect("OK");
        // The first report shows that the search runs, and comes too late for END to pass for the end of a script.
        assert!(manager.line().starts_with("MESSAGE depth"));
        manager.send(interruption);
        manager.expect(MOVE);
    }
    manager.expect_exit();
}

#[test]
fn a_late_end_cuts_the_queued_searches_too() {
    let mut manager = Manager::new();
    manager.send(&format!("{AN_HOUR}INFO timeout_match 0\n{QUIET}{QUIET}{QUIET}"));
    manager.expect("OK");
    assert!(manager.line().starts_with("MESSAGE depth"));
    manager.send("END\n");
    (0..3).for_each(|_| drop(manager.expect(MOVE)));
    manager.expect_exit();
}

#[test]
fn a_closed_output_ends_a_search_and_the_engine() {
    let ((input, mut commands), (mut replies, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        sender.send(tengen::internal::run_protocol(io::BufReader::new(input), output, None))
    });
    io::Write::write_all(&mut commands, format!("{AN_HOUR}INFO timeout_match 0\n{QUIET}").as_bytes())
        .unwrap();
    io::Read::read_exact(&mut replies, &mut [0; 3]).unwrap();
    drop(replies);
    assert!(ended.recv_timeout(std::time::Duration::from_secs(60)).unwrap().is_err());
}

#[test]
fn a_stop_when_idle_does_not_reach_the_next_search() {
    let nodes = |prefix: &str| {
        let lines = transcript(format!("START 15\nINFO max_node 3000\n{prefix}{QUIET}END\n"), None);
        lines[lines.len() - 2].split(" n/ms").next().unwrap().to_owned()
    };
    assert_eq!(nodes("STOP\n"), nodes(""));
}

#[test]
fn more_commands_than_the_queue_holds_are_all_answered() {
    let expected = [&[MOVE][..], &["OK"; 3000], &[MOVE]].concat();
    check(format!("{QUIET}{}BEGIN\n", "RESTART\n".repeat(3000)), &expected);
}

/// Nothing shows how far pondering has come, so the opponent takes longer and longer until it has had an effect.
#[test]
fn pondering_is_silent_gives_way_and_informs_the_next_search() {
    let report_after = |pondering: u8, pause: Duration| {
        let mut manager = Manager::new();
        // The engine's block makes a four, so the opponent's reply is known, and pondering searches nothing else.
        manager
            .send(&format!("START 15\nINFO hash_size 4096\nINFO pondering {pondering}\nINFO max_node 300\n"));
        manager.send(&board("h8 g8 i8 l5 j8 l6 l4 l7 k8"));
        manager.expect("OK");
        manager.expect("11,7");
        sleep(pause);
        manager.send("yxshowforbid\nTURN 11,8\n");
        assert_eq!(manager.line(), "FORBID .");
        let report = manager.expect(MOVE).pop().unwrap();
        manager.send("END\n");
        manager.expect_exit();
        report.split(" n/ms").next().unwrap().to_owned()
    };
    let unaided = report_after(0, Duration::ZERO);
    assert_eq!(report_after(0, Duration::from_millis(100)), unaided);
    assert!((0..10).any(|doublings| report_after(1, Duration::from_millis(20 << doublings)) != unaided));
}

#[test]
fn analysis_gives_the_same_answer_after_an_undo() {
    let lines = |script: &str| {
        let mut lines = transcript(format!("START 15\nINFO max_node 2000\n{script}"), None);
        // What is left of a report once its speed and time are gone.
        let untimed =
            |line: &str| Some(format!("{} {}", line.split_once(" n/ms")?.0, line.split_once(" pv ")?.1));
        lines.retain(|line| line != "OK");
        lines.iter().map(|line| untimed(line).unwrap_or(line.clone())).collect::<Vec<_>>()
    };
    for ask in [format!("yx{}yxnbest 3\n", board("h8 i9")), format!("INFO random 0\n{}", board("h8 i9"))] {
        let once = lines(&ask);
        let played = &once[once.len() - 1];
        assert_eq!(lines(&format!("{ask}TAKEBACK {played}\n").repeat(3)), [&once[..]; 3].concat());
    }
    // The neighbours of a lone centre stone make two moves, so the third best lies further out.
    let best = lines(&format!("yx{}yxnbest 3\n", board("h8")));
    let is_neighbour = |line: &&String| {
        ["G7", "H7", "I7", "G8", "I8", "G9", "H9", "I9"].contains(&line.split(' ').nth(9).unwrap_or(""))
    };
    assert!((1..=2).contains(&best.iter().filter(is_neighbour).count()), "{best:?}");
}

#[test]
fn bad_input_gets_one_error_and_the_game_survives() {
    let endless_list = format!("BOARD\n{}DONE", "1,1,1\n".repeat(5000));
    let long_line = format!("TURN {}", "7".repeat(100_000));
    let five = board("h8 a1 i8 a3 j8 a5 k8 a7 l8");
    let cases: [(&[u8], &str); 15] = [
        (b"TURN 7,7", "ERROR 7,7 is occupied"),
        (b"TURN 15,0", "ERROR 15,0 is off the 15x15 board"),
        (b"TURN -1,3", "ERROR \"-1,3\" is not a cell..."),
        (b"TURN \xff,\0\r1", "ERROR ... is not a cell..."),
        (b"\xfe\xff", "UNKNOWN ..."),
        (b"TAKEBACK 14,14", "ERROR there is no stone on 14,14"),
        (b"BEGIN", "ERROR BEGIN needs an empty board"),
        (b"START 23", "ERROR \"23\" is not a board size..."),
        (b"BOARD\n1,1,1\n1,1,2\nDONE", "ERROR stone 2: 1,1 is occupied"),
        (b"BOARD\n1,1,1\n2,2,4\nnonsense\nDONE", "ERROR stone 2: \"2,2,4\" is not..."),
        (b"BOARD\n1,1,1", "ERROR the list of cells did not end with DONE"),
        (b"SWAP2BOARD\n1,1\nDONE", "ERROR ...not at 1"),
        (endless_list.as_bytes(), "ERROR the list has more than 484 cells"),
        (long_line.as_bytes(), "ERROR the line is longer than 4096 bytes"),
        (five.as_bytes(), "ERROR the game is over"),
    ];
    for (input, error) in cases {
        let game = format!("yx{}", board("h8 g8 i8 a1 j8 a3"));
        check([game.as_bytes(), input, b"\nTURN 10,7\n"].concat(), &[error, "11,7"]);
    }
    assert_eq!(replies("BEGIN\n"), ["ERROR there is no board yet: send START"]);
}

#[test]
fn a_line_is_refused_before_it_ends() {
    let (reader, _still_open) = io::pipe().unwrap();
    let manager = Manager::reading(BufReader::new(b"TURN ".chain(io::repeat(b'7').take(5000)).chain(reader)));
    manager.expect("ERROR the line is longer...");
}

#[test]
fn a_bad_setting_is_reported_once_at_the_next_request() {
    check(
        "INFO level 11\nRESTART\nBEGIN\nBEGIN\n",
        &["OK", "ERROR INFO level: 11 is not from 1 to 10", MOVE],
    );
    check("INFO weights no such file\nBEGIN\n", &["ERROR INFO weights: no such file: ..."]);
    check("INFO rule x\nINFO rule 1\nBEGIN\n", &[MOVE]);
    check(b"INFO folder C:\\\xe8 \x9a\nINFO thread_num 0\nINFO hash_size 0\nINFO\nBEGIN\n", &[MOVE]);
    check(board(FOUR).replace("DONE", "INFO time_left 9223372036854775807\nDONE"), &["11,7"]);
}

#[test]
fn taking_back_restores_the_turn_in_any_order() {
    for order in ["TAKEBACK 11,7\nTAKEBACK 10,7\n", "TAKEBACK 10,7\nTAKEBACK 11,7\n"] {
        check(format!("{}{order}TURN 11,7\n", board(FOUR)), &["11,7", "OK", "OK", "10,7"]);
    }
}

#[test]
fn play_goes_on_after_a_foul_that_the_manager_lets_pass() {
    check(format!("INFO rule 4\nyx{}TURN 11,7\n", board(OVERLINE)), &[MOVE]);
}

#[test]
fn a_continuous_game_goes_on_after_a_five() {
    let game = format!("{}TURN 14,14\n", board(&format!("{FOUR} a5")));
    check(format!("INFO rule 2\n{game}"), &["11,7", MOVE]);
    check(format!("INFO rule 0\n{game}"), &["11,7", "ERROR the game is over"]);
}

#[test]
fn other_yixin_commands_are_swallowed_whole() {
    let script = "yxblockpath\n1,1\n-1,-1\ndone\nyxhashdump\nstart here.bin\nyxprintfeature\nRESTART\n\
                  yxsetbestmovedatabase\n7,7\ndone\nyxquerydatabaseall\ndone\nRESTART\n";
    check(script, &["OK", "OK"]);
}

#[test]
fn bars_last_across_start_until_they_are_lifted() {
    let ask = board(&format!("{FOUR} a5"));
    let bar = "yxblock\n11,7\n20,20\ndone\n";
    let script = format!("{bar}START 15\n{ask}yxblockundo\n11,7\ndone\n{ask}{bar}yxblockreset\n{ask}");
    assert_ne!(check(script, &["OK", MOVE, "11,7", "11,7"])[1], "11,7");
}

#[test]
fn the_last_message_reports_the_move_that_is_played() {
    let lines = transcript(format!("START 15\nINFO max_node 5000\nyx{QUIET}yxnbest 3\n"), None);
    let [.., third, _, best, played] = &lines[..] else { panic!("{lines:?}") };
    let label = played.parse::<tengen::Point>().unwrap().to_string().to_uppercase();
    assert!(fits(
        best,
        &format!("MESSAGE depth ...-... multipv 1 ev ... n ... n/ms ... tm ... pv {label}...")
    ));
    assert!(third.contains(" multipv 3 "), "{third}");
}

#[test]
fn yixin_board_gets_its_own_labels_and_analysis_only_when_it_asks() {
    let game = format!("START 15\n{}", board(&format!("{FOUR} a5")));
    assert_eq!(replies(game.clone()), ["OK", "11,7"]);
    let lines = transcript(format!("INFO show_detail 3\nyxshowinfo\n{game}"), None);
    for pattern in
        ["INFO EVAL +M1", "INFO BESTLINE 11,7", "MESSAGE REALTIME BEST 11,7", "MESSAGE depth ... pv H4"]
    {
        assert!(lines.iter().any(|line| fits(line, pattern)), "{pattern}: {lines:?}");
    }
}

#[test]
fn swap2_offers_vary_and_a_seed_fixes_them() {
    let offer = |seed| check(format!("INFO seed {seed}\nSWAP2BOARD\nDONE\n"), &["...,... ...,... ...,..."]);
    assert_eq!((1..=5).map(offer).collect::<HashSet<_>>().len(), 5);
    assert_eq!(offer(1), offer(1));
}

#[test]
fn swap2_takes_the_better_colour() {
    check("SWAP2BOARD\n7,7\n0,0\n8,8\nDONE\n", &["SWAP"]);
    check("SWAP2BOARD\n7,7\n0,0\n8,8\n14,0\n9,9\nDONE\n", &["SWAP"]);
    let reply = check("SWAP2BOARD\n0,0\n7,7\n14,0\n8,8\n0,14\nDONE\n", &[MOVE]);
    assert!(!reply[0].contains(' '));
}

#[test]
fn swap2_answers_when_stopped_or_out_of_time() {
    check("INFO max_node 0\nINFO timeout_turn 3600000\nSWAP2BOARD\nDONE\nSTOP\n", &["... ... ..."]);
    check("INFO timeout_turn 0\nSTART 5\nSWAP2BOARD\nDONE\n", &["OK", "... ... ..."]);
}

#[test]
fn the_settings_file_acts_as_info_and_info_overrides_it() {
    let file = Some(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/pbrain-tengen.toml").as_ref());
    let moves = |settings: &str, file| {
        let games: String = (2..12).map(|x| format!("START 15\nTURN {x},7\n")).collect();
        let mut lines = transcript(format!("INFO max_node 500\n{settings}{games}"), file);
        lines.retain(|line| !line.starts_with("MESSAGE"));
        lines
    };
    assert_eq!(moves("", file), moves("INFO level 1\nINFO seed 42\n", None));
    assert_eq!(moves("INFO seed 7\n", file), moves("INFO strength 0\nINFO seed 7\n", None));
    assert_ne!(moves("INFO seed 7\n", file), moves("", file));
}

#[test]
fn a_settings_file_may_be_saved_as_windows_powershell_saves_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pbrain-tengen.toml");
    let bytes: Vec<u8> = "\u{feff}level = 1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(&file, bytes).unwrap();
    let lines = transcript(format!("START 15\n{QUIET}"), Some(&file));
    assert!(lines[0] == "OK" && fits(&lines[1], "MESSAGE depth 1-1 ev ... n 0 ..."), "{lines:?}");
}

#[test]
fn a_bad_settings_file_is_named_after_about_and_costs_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pbrain-tengen.toml");
    for (text, cause) in
        [("seed = 1\nlevle = 3", "line 2: unknown field..."), ("version = 2", "only version 1...")]
    {
        std::fs::write(&file, text).unwrap();
        let lines = transcript(format!("ABOUT\nSTART 15\n{}", board(FOUR)), Some(&file));
        assert!(fits(&lines[1], &format!("MESSAGE ...pbrain-tengen.toml is ignored: {cause}")), "{lines:?}");
        assert_eq!(lines.last().unwrap(), "11,7");
    }
}

#[test]
fn the_program_ignores_arguments_and_exits_at_the_end_of_its_input() {
    let (reader, mut writer) = io::pipe().unwrap();
    io::Write::write_all(&mut writer, b"RECTSTART 20,6\nFLIP ---------").unwrap();
    drop(writer);
    let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_pbrain-tengen"));
    let run = program.arg("--force-utf8").stdin(reader).output().unwrap();
    assert!(run.status.success() && run.stderr.is_empty());
    assert_eq!(run.stdout, b"OK\nFLIP none\n");
}

#[test]
fn only_the_gomocup_program_reads_the_settings_file_beside_it() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let script = folder.path().join("script");
    std::fs::write(&script, "START 15\n").unwrap();
    std::fs::write(folder.path().join("pbrain-tengen.toml"), "version = 2").unwrap();
    for (built, reads) in [(env!("CARGO_BIN_EXE_pbrain-tengen"), true), (env!("CARGO_BIN_EXE_tengen"), false)]
    {
        let program = folder.path().join(std::path::Path::new(built).file_name().unwrap());
        std::fs::hard_link(built, &program).unwrap();
        let input = std::fs::File::open(&script).unwrap();
        let run = std::process::Command::new(program).arg("brain").stdin(input).output().unwrap();
        assert!(run.stdout.ends_with(b"OK\n") && run.stdout.starts_with(b"MESSAGE") == reads, "{run:?}");
    }
}
