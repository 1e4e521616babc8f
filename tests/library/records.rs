use tengen::record::{Format, GameFile, Move, ReadOptions, Record, SelfPlayFile};
use tengen::{Color, Error, Place};

use crate::cell;

const MATCH: &str = include_str!("../fixtures/match-v1.jsonl");
const SELF_PLAY: [&[u8]; 3] = [
    include_bytes!("../fixtures/renju-v1.games"),
    include_bytes!("../fixtures/caro-v2.games"),
    include_bytes!("../fixtures/standard-v3.games"),
];

fn read(bytes: impl Into<Vec<u8>>) -> Vec<Result<Record, Error>> {
    match GameFile::new(bytes.into(), ReadOptions::default()) {
        Ok(file) => file.games().collect(),
        Err(error) => vec![Err(error)],
    }
}

#[test]
fn a_tree_can_be_walked_and_changed() {
    let mut record = read("(;B[hh](;W[ii](;B[jj])(;B[kk];W[ll]))(;W[aa]))").remove(0).unwrap();
    let lines = |record: &Record| {
        let leaves = record.tree.walk().filter(|&id| record.tree.children(id).next().is_none());
        let text =
            |id| record.line_to(id).moves.iter().flatten().map(ToString::to_string).collect::<String>();
        leaves.map(text).collect::<Vec<_>>()
    };
    assert_eq!(lines(&record), ["h8i9j10", "h8i9k11l12", "h8a1"]);
    let nodes: Vec<_> = record.tree.walk().collect();
    let added = record.tree.play(nodes[6], Move { color: Color::Black, point: Some(cell("b2")) });
    record.tree.promote(added);
    record.tree.remove(nodes[3]);
    assert_eq!(lines(&record), ["h8a1b2", "h8i9k11l12"]);
}

#[test]
fn match_results_are_read_as_their_games_however_they_were_cut_or_joined() {
    let lines: Vec<serde_json::Value> =
        MATCH.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let games = read(MATCH);
    assert_eq!(games.len(), lines.len() - 1);
    for line in &lines[1..] {
        let record = games[line["game"].as_u64().unwrap() as usize - 1].as_ref().unwrap();
        assert_eq!(serde_json::json!(record.position().unwrap().moves()), line["moves"]);
        assert_eq!(
            [&record.players[0], &record.rule.to_string()],
            [&line["black"], &lines[0]["setup"]["rule"]].map(|v| v.as_str().unwrap())
        );
    }
    assert_eq!(read(format!("\u{feff}{}", MATCH.repeat(2).replace('\n', "\r\n"))), games);
    assert_eq!(read(format!("{MATCH}{{\"game\":9,\"bl")), games);

    let damaged = read(format!("{MATCH}{{\"game\":9}}\n"));
    let Err(Error::InFormat(_, cause)) = &damaged[games.len()] else { panic!("{damaged:?}") };
    assert!(matches!(**cause, Error::InFile(Place::Line(line), _) if line == lines.len() + 1));
}

#[test]
fn self_play_is_read_with_its_scores_or_as_records() {
    for bytes in SELF_PLAY {
        let file = SelfPlayFile::from_bytes(bytes).unwrap();
        assert_eq!(SelfPlayFile::from_bytes(&file.to_bytes()).as_ref(), Ok(&file));
        let records = read(bytes);
        assert!(!records.is_empty() && records.len() == file.games.len());
        for (record, game) in records.into_iter().map(Result::unwrap).zip(&file.games) {
            assert_eq!((record.rule, record.size, record.result), (file.rule, game.size, game.outcome));
            assert!(record.main_line().moves.into_iter().eq(game.turns.iter().map(|turn| Some(turn.played))));
        }
        assert_eq!(read(&bytes[..bytes.len() - 1]).len(), file.games.len() - 1);
    }
}

#[test]
fn a_program_can_tell_what_is_wrong_with_a_file() {
    let cause = |bytes: &[u8]| read(bytes).remove(0).unwrap_err().root_cause().clone();
    assert_eq!(cause(b"(;B[hh];W[hh])"), Error::Occupied(cell("h8")));
    assert_eq!(cause(b"h8\0i9"), Error::NotText(2));
    assert!(matches!(cause(b"(;B[hh"), Error::Malformed(_)));
    assert!(matches!(cause(b"Dear Ann,"), Error::UnknownFormat(_)));
    assert!(matches!(cause(b"TENGEN-G\x09\0\0\0\0\0"), Error::Version { newest: 3, .. }));
    assert!(matches!(
        cause(MATCH.replace(r#""version":1"#, r#""version":9"#).as_bytes()),
        Error::Version { .. }
    ));
    assert!(matches!(cause(format!("({})", ";B[];W[]".repeat(501)).as_bytes()), Error::TooLarge(_)));
    assert!(matches!(
        read("(;AB[aa];W[hh])").remove(0).unwrap().to_bytes(Format::Psq),
        Err(Error::CannotHold(_))
    ));
}
