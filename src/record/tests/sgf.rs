//! SGF in and out loses nothing.

use super::*;

#[test]
fn all_that_a_file_says_comes_back() {
    let text = "(;FF[4]GM[1]CA[UTF-8]SZ[15]RU[Taraguchi-10]PB[ ]RE[B+Resign]OR[Taraguchi-10]C[ a\tb\n]AB[aa]AP[Edit\\:or:1]KGSDE[é][x]\
                ;B[hh]TR[hh]LB[ii:A:b]BM[1]LB[zz:off];AW[bb]AE[hh]PL[B]\n(;)\n(;B[cc]C[12ms\nfast]TE[2]PB[Branch];C[\\[end\\]]))\n";
    assert_eq!(write(Format::Sgf, &read(text)), text);
}

#[test]
fn a_field_that_is_changed_wins_over_what_the_file_said() {
    let mut games = read("(;RU[Japanese]RE[W+Time];B[hh])");
    (games[0].rule, games[0].result) = (Rule::Renju, Some(Outcome::Draw));
    assert!(write(Format::Sgf, &games).ends_with("RU[4]RE[0];B[hh])\n"));
}

#[test]
fn the_main_line_ends_at_an_empty_first_variation_and_starts_again_at_a_set_up() {
    assert_eq!(lines(&read("(;B[hh](;)(;W[ii]))")), ["freestyle 15x15 h8"]);
    let line = read("(;B[hh];W[ii];AE[hh]AB[aa];B[bb])")[0].main_line();
    assert_eq!(line.stones, [(Point::at(8, 8), Color::White), (Point::at(0, 0), Color::Black)]);
    assert_eq!((line.white_begins, line.moves), (false, vec![Some(Point::at(1, 1))]));
}

#[test]
fn a_cut_game_has_the_position_before_the_first_move_that_goes() {
    for text in ["(;B[hh];B[ii];W[jj](;B[aa])(;B[bb]))", "(;AB[aa][bb]B[hh];W[ii])", "(;W[hh];B[ii];PL[B])"] {
        let game = read(text).remove(0);
        for ply in 0..=game.main_line().moves.len() {
            let (mut cut, mut line) = (game.clone(), game.main_line());
            cut.truncate(ply);
            line.moves.truncate(ply);
            assert_eq!((cut.main_line(), cut.tree.variations()), (line, 0), "{text} at {ply}");
        }
    }
}

#[test]
fn rules_results_and_charsets_go_by_many_names() {
    let game = |properties: &str| read(format!("(;{properties};B[hh])")).remove(0);
    for name in ["RIF", "Yamaguchi", "taraguchi-10", "Soosyrv-8", "Renju (Swap2)", "4"] {
        assert_eq!(game(&format!("RU[{name}]")).rule, Rule::Renju, "{name}");
    }
    let rules =
        ["Swap2", "Gomoku Swap 2", "Freestyle swap2", "Tarifa"].map(|name| game(&format!("RU[{name}]")).rule);
    assert_eq!(rules, [Rule::Standard, Rule::Standard, Rule::Freestyle, Rule::Freestyle]);
    let results = ["B+Draw", "Jigo", "W+", "Void"].map(|text| game(&format!("RE[{text}]")).result);
    assert_eq!(results, [Some(Outcome::Draw), Some(Outcome::Draw), Some(Outcome::Win(Color::White)), None]);

    for (label, charset) in [
        ("CP936", GBK),
        ("ms936", GBK),
        ("windows-936", GBK),
        ("GB-2312", GBK),
        ("cp932", SHIFT_JIS),
        ("950", BIG5),
    ] {
        let games = read(charset.encode(&format!("(;CA[{label}]PB[白])")).0);
        assert_eq!((games[0].players[0].as_str(), &games[0].warnings[..]), ("白", &[][..]), "{label}");
    }
    assert_eq!(
        read(b"(;CA[ANSI]PB[\xb0\xd7])")[0].warnings,
        [Warning::UnknownCharset("ANSI".into()), Warning::Undecodable]
    );
    assert!(game("C[\u{fffd}]").warnings.is_empty());
}

#[test]
fn random_trees_survive_edits_and_sgf() {
    let mut rng = Pcg64::seed_from_u64(2);
    for _ in 0..300 {
        let mut game = Record::new(Rule::Renju, Size::default(), []);
        let (mut nodes, points) = (vec![NodeId::ROOT], game.size.points().collect::<Vec<_>>());
        for &point in &points[..rng.random_range(0..30)] {
            let turn = Move {
                color: Color::BOTH[rng.random_range(0..2)],
                point: rng.random_ratio(9, 10).then_some(point),
            };
            let mut node = if rng.random_ratio(9, 10) { turn.into() } else { Node::default() };
            match rng.random_range(0..8) {
                0 => node.add_comment("表];W[aa] \\"),
                1 => node.notes_mut().labels.push((point, "直:]".into())),
                2 => node.notes_mut().marks.push((point, Mark::Cross)),
                3 => node.notes_mut().properties.push(Property::new("XY", "é\\").unwrap()),
                _ => {}
            }
            nodes.push(game.tree.push(nodes[rng.random_range(0..nodes.len())], node));
        }
        let [promoted, removed] = [(); 2].map(|()| nodes[rng.random_range(0..nodes.len())]);
        game.tree.promote(promoted);
        assert!(game.tree.main_line().any(|id| id == promoted) && game.tree.walk().count() == nodes.len());
        game.tree.remove(removed);
        assert!(removed == NodeId::ROOT || game.tree.walk().all(|id| id != removed));
        let games = [game];
        assert_eq!(read(write(Format::Sgf, &games)), games);
    }
    assert!(Property::new("B", "hh").is_err() && Property::new("a]", "").is_err());
}

#[test]
fn a_writer_says_what_it_leaves_out() {
    let games = read("(;PB[a]RE[0]GN[x];B[hh]C[9ms]TR[hh](;W[ii]C[c]LB[aa:A])(;W[jj]))");
    let left_out = |format| write_bytes(format, &games).1.to_string();
    assert_eq!(left_out(Format::Sgf), "");
    assert_eq!(
        left_out(Format::Lib),
        "marks (1), times (1), names (1), results (1), rules (1), other SGF properties (1)"
    );
    let tree = "variations (1), comments (1), labels (1), marks (1)";
    assert_eq!(left_out(Format::Psq), format!("{tree}, results (1), other SGF properties (1)"));
    assert_eq!(left_out(Format::Pgn), format!("{tree}, times (1), other SGF properties (1)"));
}
