//! The small formats that players bring.

use super::*;

const SAV: &str = "15\n15\n3\n7 7\n6 8\n14 0\n";
const BDT: &str = "2001,1=[Ann,Bob,-,889900AF,J10,R,a, b]\n,=[,,=,88,?,,]\n";
const CONTEST: &str = "{[C5][甲队][乙[2]队][后手胜][2024.05.01 某地][校赛];B(H,8)MARK[1];W(I,9);B(G,10)}\n";
const PGN: &str = "[Event \"?\"]\n[Site \"PlayOK\"]\n[Black \"first\"]\n[White \"second\"]\n[Result \"1-0\"]\n\n\
                   1. h8 i9 2. g9 white 3. -- i7 4. i8 1-0\n";
const NUMBERED: &str = "1. h8 i9 {good} (1... h9 2. g9) 2. j10!\n1) a1 2) b2 3) pass\n";
const LINKS: &str = "https://gomocalc.com/#/h8i9\nhttps://renju-note.com/#g:H8I9J10,c:3\n";
pub const TEXTS: [&str; 6] = [SAV, BDT, CONTEST, PGN, NUMBERED, LINKS];

#[test]
fn yixin_board_and_renlib_store_rows_from_the_top() {
    assert_eq!(lines(&read(SAV)), ["freestyle 15x15 h8i9a1"]);
    assert_eq!(lines(&read([3, 112, 98, 210])), ["renju 15x15 h8i9a1"]);
    assert_eq!(lines(&read("9\n20\n1\n0 19\n")), ["freestyle 20x9 t9"]);
    assert_refused("15\n15\n3\n7 7\n", "cut off (read as Yixin-Board's .sav)");
    assert_refused("15\n15\n1\n15 7\n", "line 4: row 15, column 7 is off");
    assert_refused("15\n15\n1\n7 7\n8 8\n", "line 5: \"8 8\" is not a size");
}

#[test]
fn a_pos_is_told_from_text_of_the_same_shape() {
    // Ten moves, all of whose bytes are letters, after a count that is a line feed.
    assert_eq!(read(b"\npqabcorsde")[0].main_line().moves.len(), 10);
    assert_eq!(lines(&read(b"\nh8 i9,j10;")), ["freestyle 15x15 h8i9j10"]);
    for damaged in [&[3, 112, 98][..], &[2, 112, 112], &[2, 112, 225]] {
        assert_refused(damaged, "no .pos of a count and that many cells");
    }
}

#[test]
fn a_bdt_keeps_its_opening() {
    let first = "(;RU[4]EV[2001,1]PB[Ann]PW[Bob]RE[W+1]OS[R]OF[i10]C[a, b];B[hh];W[ii];B[];W[jo])";
    assert_eq!(as_sgf(BDT), format!("{first}(;RU[4]RE[0]OF[?];B[hh])"));
    assert_refused("x=[Ann, Lee,Bob,+,88,,,]", "\"Bob\" is not a result");
    assert_refused("x=[A,B,+,889,,,]", "move 2: \"9\" is not two hex digits");
}

#[test]
fn a_contest_record_is_the_same_in_either_charset() {
    let header = r"RU[4]EV[校赛]DT[2024.05.01]PB[甲队]PW[乙\[2\]队]RE[W+1]PC[某地]";
    assert_eq!(as_sgf(CONTEST), format!(r"(;{header};B[hh]C[MARK\[1\]];W[ii];B[gj])"));
    assert_eq!(read(GBK.encode(CONTEST).0), read(CONTEST));
    assert_eq!(read(CONTEST.replace("];B(H", "]B(H")), read(CONTEST));
    assert_refused(CONTEST.replace(";W", "W"), "move 1: ");
    assert_refused(&CONTEST[..CONTEST.len() - 2], "cut off");
}

#[test]
fn pgn_has_tags_choices_comments_and_variations() {
    let header = "RU[1]PB[first]PW[second]RE[B+1]PC[PlayOK]";
    assert_eq!(as_sgf(PGN), format!("(;{header};B[hh];W[ii];B[gi]C[white is chosen];W[ig];B[ih])"));
    assert_eq!(
        as_sgf(NUMBERED),
        "(;RU[0];B[hh](;W[ii]C[good];B[jj]C[!])(;W[hi];B[gi]))(;RU[0];B[aa];W[bb];B[])"
    );
    assert_eq!(read("[White \"a\"] [Black \"b\"] 1.h8 1-0")[0].result, Some(Outcome::Win(Color::White)));
    assert_eq!(lines(&read("# rule=caro\n1. h8\n2. i9\n3. j10 1/2-1/2")), ["caro 15x15 h8i9j10"]);
    assert_refused("1. h8 i9\n3. j10 k11\n5. a1\n9. b2", "line 4, column 1: the number 9 does not fit");
    assert_refused("1. h8 (1. i9", "lacks its");
    assert_refused("1. h8 i9 j10\n2. g8 h9 h10", "the number 2 does not fit the 3 moves");
    assert_eq!(lines(&read("1. h8\n1. h7; h6")), ["freestyle 15x15 h8", "freestyle 15x15 h7h6"]);
    let two = "[Round \"1\"]\n1. h8 ; g7\n1-0 {end}\n\n[BoardSize \"20\"]\n1. t1 0-1 {end}";
    assert_eq!(lines(&read(two)), ["freestyle 15x15 h8", "freestyle 20x20 t1"]);
    let file = GameFile::new("1. h8 ii9 2. j10\n1. a1 b2".into(), ReadOptions::default()).unwrap();
    assert_eq!(file.games().map(|game| game.is_ok()).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_title_names_the_event_and_a_damaged_game_is_no_title() {
    for games in [LISTS, "h8\ni9\n", BDT, CONTEST, PGN, NUMBERED, LINKS] {
        for title in [
            "My games\n--------",
            "(2024) Ann v Bob",
            "[Final] Ann v Bob",
            "D4 variations, 2024",
            "我的棋谱\nRound 1\n2024-05-01",
        ] {
            assert_eq!(lines(&read(format!("{title}\n\n{games}"))), lines(&read(games)), "{title} {games}");
        }
    }
    assert_eq!(read("My games\nh8 i9")[0].event, "My games");
    assert_eq!(read("h8 oops\nh8 i9")[0].warnings, [Warning::TakenForTitle("h8 oops".into())]);
    for damaged in [
        "hh8 i9 j10\nh8 i9",
        "hh8\ni9\nj10",
        "h8i9j1O\nh8i9",
        "7,7 8;8 x\nh8i9",
        "h8 ii9\nh8i9",
        "one\ntwo\nthree\nfour\nh8i9",
        "Only prose",
    ] {
        assert_refused(damaged, "line 1: no known format");
    }
}

#[test]
fn a_pass_is_read_and_written_in_lists_and_json() {
    for text in
        ["h8 h9 pass i9", "h8h9PASSi9", "h8\nh9\npass\ni9", r#"{"Moves": ["h8", "h9", "pass", "i9"]}"#]
    {
        assert_eq!(write(Format::Moves, &read(text)), "h8h9 pass i9\n");
    }
}

#[test]
fn links_hold_their_games() {
    assert_eq!(lines(&read(LINKS)), ["freestyle 15x15 h8i9", "renju 15x15 h8i9j10"]);
    let link = "renju-note.com/#g%3AH8I9%2Co:i,c:1,b:A1B1,w:O15,p:C3D4,l:E5E9";
    assert_eq!(as_sgf(link), "(;RU[4]AB[aa][ba]AW[oo]PL[W];W[hh]LB[cc:A][dd:B]LN[ee:ei];B[ii])");
    assert_eq!(read(link)[0].warnings, [Warning::LinkShowsPly(1)]);
    assert_refused("https://renju-note.com/#gid:17", "nothing is fetched from its site (read as a link)");
}

#[test]
fn a_collection_of_puzzles_has_defaults_passes_and_small_boards() {
    let puzzles = r#"{"defaultSettings": {"title": "Set", "rule": 2, "side": 1, "size": 15}, "puzzles": [
        {"stones": "H8A0I9A0", "labels": ["E12,A"], "comment": "Find it", "title": "One", "//note": 1},
        {"image": "data:"},
        {"size": 6, "rule": 1, "side": 2, "blackStones": "A10", "whiteStones": "F15"},
        {"stones": "H8"}]}"#;
    let games = read(puzzles);
    assert_eq!(lines(&games), ["renju 15x15 h8-i9-", "freestyle 6x6 ", "renju 15x15 h8-"]);
    assert!(as_sgf(puzzles).starts_with("(;RU[4]EV[Set]GN[One];B[hh];W[];B[ii];W[]C[Find it]LB[el:A])"));
    let small = games[1].position().unwrap();
    assert_eq!((small.moves(), small.to_move()), (&[Point::at(0, 0), Point::at(5, 5)][..], Color::White));
}

#[test]
fn json_without_a_position_is_refused_or_warned_of() {
    assert_eq!(lines(&read(r#"{"Rule": "renju", "MOVES": "h8", "toMove": "white"}"#)), ["renju 15x15 h8"]);
    assert_eq!(read(r#"{"moves": "h8", "Black": "Ann"}"#)[0].warnings, [Warning::IgnoredKey("Black".into())]);
    assert_refused(r#"[{"board": [[0, 1]]}]"#, "has \"board\", but none of the keys of a position");
    assert_eq!(read(r#"{"size": 9, "board": 1}"#)[0].warnings, [Warning::NoPosition("board".into())]);
    assert!(read(r#"{} {"id": 1} {"moves": "", "note": 1}"#).iter().all(|game| game.warnings.is_empty()));
}

#[test]
fn a_database_names_its_rule_and_keeps_the_opening() {
    let game = |rule: &str, alt: &str| {
        let rules = format!(r#"<rules><rule id="1" name="{rule}"/></rules>"#);
        as_sgf(format!(
            r#"<database>{rules}<game rule="1" swap="R--" alt="{alt}"><move>h8</move></game></database>"#
        ))
    };
    assert_eq!(
        game("Swap gomoku + Taraguchi-10", "g9, h10"),
        "(;RU[4]OR[Swap gomoku + Taraguchi-10]OS[R--]OF[g9 h10];B[hh])"
    );
    assert_eq!(game("Gomoku - Swap 2", "51"), "(;RU[1]OR[Gomoku - Swap 2]OS[R--]OF[51];B[hh])");
}

#[test]
fn piskvork_tells_people_from_engines_and_names_its_leagues() {
    let games = read("Piskvorky 15x15, 0:0, 0\n8,8,0\nhomo-Ann\nhomo-2\n-1\n1,ExperimentalA");
    assert_eq!((games[0].players.join("/"), games[0].people), ("Ann/".into(), [true, false]));
    assert_eq!((games[0].rule, games[0].opening.rule.as_str()), (Rule::Standard, "Swap2"));
    assert!(write(Format::Psq, &games).contains("\r\nhomo-Ann\r\nhomo-2\r\n"));
}
