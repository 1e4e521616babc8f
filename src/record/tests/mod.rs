//! What holds for every format. The modules test what is particular to one.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16LE};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::game::{Error, Outcome, Rule};
use crate::grid::{Color, Point, Size};

mod kinds;
mod renlib;
mod sgf;

const SGF: &str = include_str!("../../../tests/games/match.sgf");
const PSQ: &str = include_str!("../../../tests/games/game.psq");
const REC: &str = include_str!("../../../tests/games/game.rec");
const LISTS: &str = include_str!("../../../tests/games/lists.txt");
const RIF: &str = include_str!("../../../tests/games/database.rif");
/// A root, h8, then h9 (with a comment) and j10, or i9 (with a label).
const LIB: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\
    \x00\x00\x78\x00\x68\x88\xd6\xb1\x00\x00\x5a\x40\x69\x41\x00\x01a\x00";

fn read_as(bytes: impl AsRef<[u8]>, encoding: Option<&'static Encoding>) -> Result<Vec<Record>, Error> {
    GameFile::new(
        bytes.as_ref().into(),
        ReadOptions { charset: encoding.map(Charset), ..ReadOptions::default() },
    )?
    .games()
    .collect()
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    read_as(bytes, None).unwrap()
}

fn write_bytes(format: Format, records: &[Record]) -> (Vec<u8>, LeftOut) {
    let mut writer = Writer::new(Vec::new(), format);
    records.iter().for_each(|record| writer.write(record).unwrap());
    writer.finish().unwrap()
}

fn write(format: Format, records: &[Record]) -> String {
    String::from_utf8(write_bytes(format, records).0).unwrap()
}

fn lines(records: &[Record]) -> Vec<String> {
    let name = |turn: &Option<Point>| turn.map_or("-".into(), |point| point.to_string());
    let line = |line: MoveList| {
        format!("{} {} {}", line.rule, line.size, line.moves.iter().map(name).collect::<String>())
    };
    records.iter().map(Record::main_line).map(line).collect()
}

/// The SGF of a file's games, without the properties that every one starts with.
fn as_sgf(bytes: impl AsRef<[u8]>) -> String {
    write(Format::Sgf, &read(bytes)).replace("FF[4]GM[4]CA[UTF-8]SZ[15]", "").replace('\n', "")
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let message = read_as(bytes, None).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn every_format_gives_its_games() {
    assert_eq!(lines(&read(SGF)), ["renju 15x15 h8h9i10g9j10", "caro 20x15 t1a15"]);
    assert_eq!(lines(&read(PSQ)), ["caro 20x15 h8t1a15"]);
    assert_eq!(lines(&read(REC)), ["freestyle 20x20 k11j10a20"]);
    assert_eq!(lines(&read(LISTS)), ["freestyle 15x15 h8i9j10", "renju 15x15 h8h9", "renju 15x15 "]);
    assert_eq!(lines(&read("h8\ni9\n\nj10\n")), ["freestyle 15x15 h8i9j10"]);
    assert_eq!(lines(&read(RIF)), ["renju 15x15 h8h9h10-j11", "standard 15x15 a1o15"]);
    assert_eq!(lines(&read(LIB)), ["renju 15x15 h8h9j10"]);
    for json in [r#"{"moves": "h8"} {"size": 9}"#, r#"[{"moves": [[7.0, "7"]]}, {"size": 9.0}]"#] {
        assert_eq!(lines(&read(json)), ["freestyle 15x15 h8", "freestyle 9x9 "]);
    }
}

#[test]
fn a_database_and_a_library_keep_their_notes_in_sgf() {
    let notes = "EV[Spring cup]RO[2]DT[2020-04-01]PB[First Café]PW[Second & Co]RE[0]OR[RIF]C[a < b];B[hh]";
    assert!(write(Format::Sgf, &read(RIF)).contains(notes));
    let library = write(Format::Sgf, &read_as(LIB, Some(GBK)).unwrap());
    assert!(library.ends_with(";B[hh]LB[ii:a]\n(;W[hi]C[直];B[jj])\n(;W[ii]))\n"), "{library}");
}

#[test]
fn what_we_write_is_rewritten_byte_for_byte() {
    for (format, text) in [(Format::Sgf, SGF), (Format::Psq, PSQ), (Format::Moves, LISTS)] {
        assert_eq!(write(format, &read(text)), text);
    }
}

fn random_game(rng: &mut Pcg64) -> Record {
    let size = Size::new(rng.random_range(5..=22), rng.random_range(5..=22)).unwrap();
    let (points, count) = (size.points().collect::<Vec<_>>(), rng.random_range(0..6));
    let moves = rand::seq::index::sample(rng, points.len(), count).into_iter().map(|index| points[index]);
    Record::new(Rule::ALL[rng.random_range(0..5)], size, moves)
}

#[test]
fn random_games_survive_every_format() {
    let mut rng = Pcg64::seed_from_u64(1);
    for _ in 0..300 {
        let games = [(); 3].map(|()| random_game(&mut rng));
        for format in [Format::Sgf, Format::Psq, Format::Pgn, Format::Moves] {
            assert_eq!(read(write(format, &games)), games, "{format:?}");
        }
    }
    let short = ["h8", "i9", "h8i9"].map(|moves| read(moves).remove(0));
    assert_eq!(read(write(Format::Moves, &short)), short);
}

#[test]
fn names_stay_text() {
    for name in [
        "a];B[aa]",
        "é];B[aa])",
        "表\\",
        "x\n9,9,0",
        "9,9,0",
        "-1",
        "rule=renju",
        "Piskvorky 9x9",
        "(;B[aa])",
        "a\"] 1. h8 \\",
        "{[C5][a][b]",
    ] {
        for game in ["h8i9", "(;SZ[15])"] {
            let games = [Record { players: [name.into(), name.into()], ..read(game).remove(0) }];
            assert_eq!(read(write(Format::Sgf, &games)), games);
            assert_eq!(lines(&read(write(Format::Psq, &games))), lines(&games), "{name}");
            assert_eq!(read(write(Format::Pgn, &games))[0].players[1], name.replace('\n', " "));
        }
    }
}

#[test]
fn saving_a_file_another_way_changes_no_game() {
    for text in [SGF, PSQ, REC, LISTS, RIF].iter().chain(&kinds::TEXTS).map(|text| text.replace('\r', "")) {
        let utf16 =
            |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
        let saved: [Vec<u8>; 8] = [
            format!("\u{feff}{text}").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\n \n{}", text.replace('\n', " \n\n")).into(),
            text.trim_end().into(),
            format!("{text}\u{1a}").into(),
        ];
        for bytes in &saved {
            assert_eq!(read(bytes), read(&text), "{}", String::from_utf8_lossy(bytes));
        }
        for recased in [text.to_lowercase(), text.to_uppercase()] {
            assert_eq!(lines(&read(recased)), lines(&read(&text)));
        }
        assert_eq!(read_as(&saved[1][2..], Some(UTF_16LE)).unwrap(), read(&text));
        assert!(matches!(read_as(&saved[1][2..], None), Err(Error::NotText(_))));
    }
}

#[test]
fn joined_files_give_all_their_games() {
    for file in [SGF.as_bytes(), PSQ.as_bytes(), REC.as_bytes(), RIF.as_bytes(), LIB] {
        assert_eq!(read(file.repeat(2)), [read(file), read(file)].concat());
    }
}

#[test]
fn no_comment_costs_a_move_whatever_its_charset_claims_to_be() {
    // In one of the charsets, the second byte of each of the first six is `\` or `]`.
    let comments = ["表", "ゾ", "乗", "乚", "功", "也", "日本", "直", "表 ゾ) 乗乚;也 x"];
    for (comment, charset) in
        comments.iter().flat_map(|text| [SHIFT_JIS, GBK, BIG5, UTF_8].map(|set| (text, set)))
    {
        for declared in ["", "CA[UTF-8]", "CA[gb2312]", "CA[Shift_JIS]", &format!("CA[{}]", charset.name())] {
            let text = format!("(;PB[{comment}]{declared};B[hh]C[{comment}];W[ii]C[{comment}])");
            let (bytes, _, lossy) = charset.encode(&text);
            let games = read(&bytes);
            assert_eq!(lines(&games), ["freestyle 15x15 h8i9"], "{text} in {}", charset.name());
            if !lossy {
                let tree = read_as(&bytes, Some(charset)).unwrap().remove(0).tree;
                assert_eq!(&tree[tree.main_line().nth(1).unwrap()].notes().comment, comment);
                assert!(!declared.contains(charset.name()) || games[0].players[0] == *comment);
            }
        }
    }
}

#[test]
fn xml_is_read_in_the_charset_that_it_declares() {
    let text = RIF.replace("UTF-8", "windows-1252");
    assert_eq!(read(encoding_rs::WINDOWS_1252.encode(&text).0), read(RIF));
}

#[test]
fn sgf_may_set_up_stones_and_pass() {
    let games =
        read("(;SZ[9]AddBlack[aa:ba]AW[cc][dd]AE[dd];W[ee];B[tt];W[ff];W[gg](;B[hh])(;AB[ii];W[ab]))");
    let line = games[0].main_line();
    assert_eq!((line.stones.len(), line.white_begins, games[0].tree.variations()), (3, true, 1));
    assert_eq!(lines(&games), ["freestyle 9x9 e5-f6-g7h8"]);
    assert_eq!(games[0].position().unwrap().to_move(), Color::White);
    assert_eq!(read(write(Format::Sgf, &games)), games);
    assert!(Writer::new(Vec::new(), Format::Psq).write(&games[0]).is_err());
}

#[test]
fn a_game_may_go_on_past_a_foul_or_a_five_that_nobody_claimed() {
    let outcome = |moves: &str| read(format!("# rule=renju\n{moves}"))[0].position().unwrap().outcome();
    assert_eq!(outcome("f10a1g10c1h8e1h9g1h10"), Some(Outcome::Win(Color::White)));
    assert_eq!(outcome("f10a1g10c1h8e1h9g1h10o1"), None);
    assert_eq!(outcome("a1a3b1c3c1e3d1g3e1i3"), Some(Outcome::Win(Color::Black)));
}

#[test]
fn damage_is_named_with_its_place() {
    let deep = "(;".repeat(100_001);
    let cases: [(&[u8], &str); 18] = [
        (b"Piskvorky 15x15\n8,8,0\n9,x,0\n7,7,0", "line 3: \"9,x,0\" is not a move"),
        (b"Piskvorky 15x15\n8,8,0\nnoise\n7,7,0", "line 3: \"noise\" is not a move"),
        (b"Piskvorky 15x15\n8,8,0\n9,1", "line 3: \"9,1\" is not a move"),
        (b"Piskvorky 15x15\n8,8,0\n\n8,8,0", "line 4: h8 is occupied"),
        (b"Piskvorky 15x15\n0,8,0", "line 2: 0,8 is off the 15x15 board"),
        (b"Piskvorky 40x40\n8,8,0", "line 1: \"40x40\" is not a size"),
        (b"(;B[hh]\n;W[i", "line 2, column 2: the file is cut off"),
        (b"(;B[hh];W[zz])", "line 1, column 9: z26 is off the 15x15 board"),
        (b"(;B[hh];W[hh])", "line 1, column 1: move 2: h8 is occupied"),
        (b"(;B[hh]C[oops;W[ii])", "line 1, column 8: this property lacks"),
        (b"(;B[hh]C[\xd6\xb1];Wii])", "line 1, column 14: expected a property"),
        (b"(;B[hh]);W[ii])", "line 1, column 11: a property stands outside a game"),
        (b"(;B[hh];AB[az])", "line 1, column 9: a26 is off the 15x15 board"),
        (
            b"(;B[aa](;W[bb])(;W[oo];SZ[9]))",
            "line 1, column 24: the size changes within the game (read as SGF)",
        ),
        (deep.as_bytes(), "nest more than 100,000 deep"),
        (b"<games>\n<game><move>h8 hh</move></game></games>", "line 2, column 1: move 2: \"hh\""),
        (&[&LIB[..22], b"\xf1\x40"].concat(), "byte 22: 0xf1 is not a cell"),
        (b"h8i9\nh8q9", "line 2: move 2: q9 is off"),
    ];
    cases.into_iter().for_each(|(bytes, cause)| assert_refused(bytes, cause));
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    let first_game = &SGF[..SGF.find("))").unwrap() + 2];
    let database = &RIF.trim_end()[RIF.find("<database").unwrap()..];
    for (file, from) in [(first_game.as_bytes(), 1), (database.as_bytes(), 1), (LIB, 25)] {
        for length in from..file.len() {
            assert!(read_as(&file[..length], None).is_err(), "{}", String::from_utf8_lossy(&file[..length]));
        }
    }
}

#[test]
fn whatever_is_read_from_a_damaged_file_can_be_written_and_read_again() {
    let mut rng = Pcg64::seed_from_u64(3);
    for file in
        [SGF, PSQ, REC, LISTS, RIF].iter().chain(&kinds::TEXTS).map(|text| text.as_bytes()).chain([LIB])
    {
        for _ in 0..2000 {
            let mut bytes = file.to_vec();
            for _ in 0..rng.random_range(1..4) {
                let byte = if rng.random() { rng.random() } else { file[rng.random_range(0..file.len())] };
                bytes[rng.random_range(0..file.len())] = byte;
            }
            match read_as(&bytes, None) {
                Ok(games) => assert_eq!(lines(&read(write(Format::Sgf, &games))), lines(&games)),
                Err(error) => assert!(
                    !error.to_string().contains(|c: char| c.is_control() || c == '\u{fffd}'),
                    "{error}"
                ),
            }
        }
    }
}
