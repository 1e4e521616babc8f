use std::collections::HashSet;

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;
use tengen::record::Record;
use tengen::{Color, Ending, Error, Foul, Position, Rule, Size, Symmetry};

use crate::{cell, cells, position};

/// Black's h10 would be a double three.
const BEFORE_FOUL: &str = "f10 a1 g10 c1 h8 e1 h9 g1";

#[test]
fn legal_moves_leave_out_stones_and_fouls_and_end_with_the_game() {
    let mut game = Position::from_points(Rule::Renju, Size::default(), &cells(BEFORE_FOUL)).unwrap();
    assert_eq!(game.legal_moves().count(), 225 - 8 - 1);
    assert!(!game.is_legal(cell("h10")) && !game.is_legal(cell("h8")) && !game.is_legal(cell("p1")));
    game.pass().unwrap();
    assert!(game.to_move() == Color::White && game.is_legal(cell("h10")));
    game.pass().unwrap();
    game.play(cell("h10")).unwrap();
    assert_eq!((game.legal_moves().count(), game.pass()), (0, Err(Error::GameOver)));
}

#[test]
fn a_finished_game_says_why_it_ended() {
    let five = position(Rule::Renju, "a1 b1 a3 b2 a4 b3 a5 b4 a2");
    assert_eq!((five.ending(), five.winning_line()), (Some(Ending::Line), cells("a1 a2 a3 a4 a5")));
    let foul = position(Rule::Renju, &format!("{BEFORE_FOUL} h10"));
    assert_eq!((foul.ending(), foul.winning_line()), (Some(Ending::Foul(Foul::DoubleThree)), vec![]));
    assert_eq!(position(Rule::Renju, BEFORE_FOUL).ending(), None);

    let size = Size::new(5, 5).unwrap();
    let stones = size.points().map(|point| (point, Color::BOTH[(point.x() / 2 + point.y()) % 2]));
    let full = Position::from_stones(Rule::Freestyle, size, stones, Color::White).unwrap();
    assert_eq!(full.ending(), Some(Ending::FullBoard));
}

#[test]
fn the_canonical_key_joins_mirrors_and_transpositions_and_nothing_else() {
    for (size, images) in [("15", 8), ("20x15", 4)] {
        let game = Position::from_moves(Rule::Standard, size.parse().unwrap(), "c3 e4 d6").unwrap();
        let all: Vec<_> = Symmetry::all(game.size()).map(|symmetry| game.transformed(symmetry)).collect();
        assert_eq!(all.iter().map(Position::key).collect::<HashSet<_>>().len(), images);
        for image in &all {
            let symmetry = image.canonical_symmetry();
            assert_eq!(image.transformed(symmetry).key(), game.canonical_key());
            assert_eq!(&image.transformed(symmetry).transformed(symmetry.inverse()), image);
        }
    }
    let mut passed = position(Rule::Standard, "c3 e4 d6");
    passed.pass().unwrap();
    let others = [position(Rule::Standard, "c3 e4 d6"), position(Rule::Renju, "c3 e4 d6"), passed];
    assert_eq!(others.iter().map(Position::canonical_key).collect::<HashSet<_>>().len(), 3);
    assert_eq!(position(Rule::Standard, "d6 e4 c3").key(), others[0].key());
}

/// Users store keys.
#[test]
fn the_keys_never_change() {
    let game = position(Rule::Renju, "h8 i9 j8");
    assert_eq!((game.key(), game.canonical_key()), (0x8556_175a_c549_3b85, 0x0964_b24f_5612_5582));
}

#[test]
fn a_position_knows_its_own_symmetries() {
    let counts = ["", "h8", "h8 i9", "h8 h9 h10 h7", "h8 i9 j8"]
        .map(|moves| position(Rule::Renju, moves).symmetries().count());
    assert_eq!(counts, [8, 8, 2, 2, 1]);
}

#[test]
fn a_position_prints_as_a_diagram_and_serializes_as_the_command_line_reads_it() {
    let game = Position::from_moves(Rule::Caro, Size::new(6, 5).unwrap(), "c3 d1").unwrap();
    let rows = ["   a b c d e f", " 1 . . .(O). .", " 2 . . . . . .", " 3 . . X . . ."];
    assert_eq!(game.to_string().lines().take(4).collect::<Vec<_>>(), rows);
    assert_eq!(
        json!(game),
        json!({"rule": "caro", "size": "6x5", "to_move": "black", "moves": ["c3", "d1"]})
    );
    let refused = serde_json::from_value::<Position>(json!({"moves": "h8h8"}));
    assert_eq!(refused.unwrap_err().to_string(), "move 2: h8 is occupied");
}

#[test]
fn any_position_comes_back_from_json_and_from_a_record() {
    let (mut rng, size) = (Pcg64::seed_from_u64(3), Size::new(7, 6).unwrap());
    let mut endings = HashSet::new();
    for rule in Rule::ALL.into_iter().cycle().take(100) {
        let count = rng.random_range(0..3) * 4;
        let points = size.points().choose_multiple(&mut rng, count);
        let stones: Vec<_> =
            points.into_iter().map(|point| (point, Color::BOTH[rng.random_range(0..2)])).collect();
        let mut game = Position::from_stones(rule, size, stones, Color::White).unwrap();
        loop {
            assert_eq!(serde_json::from_str::<Position>(&json!(game).to_string()).unwrap(), game);
            assert_eq!(Record::from_position(&game).position().unwrap().key(), game.key());
            let empty = size.points().filter(|&point| game.stone(point).is_none()).choose(&mut rng);
            let next = if rng.random_bool(0.03) { game.pass() } else { game.play(empty.unwrap_or_default()) };
            if next.is_err() {
                break;
            }
        }
        endings.extend(game.ending().as_ref().map(std::mem::discriminant));
    }
    assert_eq!(endings.len(), 3);
}

#[test]
fn an_undo_can_uncover_a_five() {
    let stones = |black: &str, white: &str| {
        let of =
            |cells, color| tengen::parse_moves(cells).unwrap().into_iter().map(move |point| (point, color));
        Vec::from_iter(of(black, Color::Black).chain(of(white, Color::White)))
    };
    let overline = (Rule::Standard, stones("b2 c3 d4 e5 f6 g7", ""));
    let flanked = (Rule::Caro, stones("b2 c2 d2 e2 f2", "g2 a2"));
    for (rule, stones) in [overline, flanked] {
        let mut position = Position::from_stones(rule, Size::default(), stones, Color::White).unwrap();
        assert_eq!(position.outcome(), None);
        position.undo();
        assert_eq!(position.outcome(), Some(tengen::Outcome::Win(Color::Black)));
    }
}
