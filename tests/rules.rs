//! The rules, on drawn boards.
//!
//! `X` is Black, `O` is White and `#` a dead stone. Marks stand on empty cells, and every cell is checked,
//! so a missing mark fails as a wrong one does: `x` and `o` where that side would win, and `3`, `4` and `6`
//! on Black's double threes, double fours and overlines. Each board is also tried mirrored and turned.

use tengen::Rule::{Caro, Caro6, Freestyle, Renju, Standard};
use tengen::internal::set_up;
use tengen::{Color, Error, Foul, Outcome, Point, Position, Rule, Size, Symmetry};

#[track_caller]
fn check(rules: &[Rule], drawing: &str) {
    let rows: Vec<Vec<&str>> = drawing.trim().lines().map(|row| row.split_whitespace().collect()).collect();
    let size = Size::new(rows[0].len(), rows.len()).unwrap();
    for (&rule, symmetry) in rules.iter().flat_map(|rule| Symmetry::all(size).map(move |turn| (rule, turn))) {
        let cell = |x, y| symmetry.apply(Point::new(x, y).unwrap(), size);
        let cells: Vec<(Point, &str)> = (0..size.height())
            .flat_map(|y| (0..size.width()).map(move |x| (x, y)))
            .map(|(x, y)| (cell(x, y), rows[y][x]))
            .collect();
        let stones: Vec<_> = cells.iter().filter_map(|&(point, sign)| Some((point, stone(sign)?))).collect();
        let turns = [Color::Black, Color::White].map(|color| set_up(rule, size, &stones, color).unwrap());
        for (point, sign) in cells.into_iter().filter(|(_, sign)| stone(sign).is_none()) {
            assert_eq!(mark(&turns, point), sign, "{point} under {rule}, {symmetry:?}");
        }
    }
}

fn stone(sign: &str) -> Option<Option<Color>> {
    match sign {
        "X" => Some(Some(Color::Black)),
        "O" => Some(Some(Color::White)),
        "#" => Some(None),
        _ => None,
    }
}

/// The mark that the rules give an empty cell, from the position with Black and with White to move.
fn mark(turns: &[Position; 2], point: Point) -> &'static str {
    let [black, white] = turns.clone().map(|mut position| {
        position.play(point).unwrap();
        position.outcome()
    });
    let position = &turns[0];
    assert_eq!(position.foul(point).is_some(), black == Some(Outcome::Win(Color::White)), "a foul loses");
    match (position.foul(point), black, white) {
        (Some(Foul::DoubleThree), ..) => "3",
        (Some(Foul::DoubleFour), ..) => "4",
        (Some(Foul::Overline), ..) => "6",
        (None, Some(Outcome::Win(Color::Black)), None) => "x",
        (None, None, Some(Outcome::Win(Color::White))) => "o",
        (None, None, None) => ".",
        other => panic!("{point}: {other:?}"),
    }
}

#[test]
fn five_win_under_every_rule_even_from_edge_to_edge() {
    check(
        &[Freestyle, Standard, Renju, Caro6, Caro],
        "X . . . .
         . X . . .
         . . x . .
         . . . X .
         . . . . X",
    );
    check(
        &[Freestyle, Standard, Renju, Caro6, Caro],
        ". . . . O
         . . . . O
         . . . . o
         . . . . O
         . . . . O",
    );
}

#[test]
fn an_overline_wins_or_not_by_the_rule() {
    check(
        &[Freestyle, Caro6],
        ". X X x X X X .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . O O o O O O .",
    );
    check(
        &[Standard, Caro],
        ". X X . X X X .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . O O . O O O .",
    );
    check(
        &[Renju],
        ". X X 6 X X X .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . O O o O O O .",
    );
}

#[test]
fn caro_needs_an_open_end_and_only_a_touching_enemy_closes_one() {
    check(
        &[Caro6, Caro],
        "O X X . X X O .
         . . . . . . . .
         O X X x X X . O
         . . . . . . . .
         X X x X X O . .
         . . . . . . . .
         X O O . O O X .",
    );
    check(
        &[Freestyle, Standard, Renju],
        "O X X x X X O .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         X O O o O O X .",
    );
}

#[test]
fn a_flanked_six_wins_in_caro6_only() {
    check(
        &[Caro6],
        "O X X x X X X O
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .",
    );
    check(
        &[Caro],
        "O X X . X X X O
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .",
    );
}

#[test]
fn lines_on_a_rectangle_end_at_its_edges() {
    check(
        &[Freestyle, Standard, Renju, Caro6, Caro],
        ". . . . . . . . . . . . . . . . . O . . X X
         X X . . . . . . . . . . . . . . . . O . . .
         . . . . . . . . . . . . . . . . . . . O . .
         . . . . . . . . . . . . . . . . . . . . o .
         . . . . . . . . . . . . . . . . . . . . . O",
    );
    check(
        &[Freestyle, Standard, Renju, Caro6, Caro],
        ". . . . X
         . . . X .
         . . x . .
         . X . . .
         X . . . X
         . . . . O
         . . . . O
         . . . . O
         . . . . O",
    );
}

#[test]
fn a_dead_stone_ends_a_line_but_does_not_flank_it() {
    check(
        &[Freestyle, Standard, Renju, Caro6, Caro],
        "X X # X X . . .
         . . . . . . . .
         # X X x X X O .
         . . . . . . . .
         # O O o O O # .",
    );
    check(
        &[Renju],
        ". . . . . . . . .
         . . . . X . . . .
         . . . . X . . . .
         . # X X . . # . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .",
    );
}

#[test]
fn two_open_threes_are_a_foul_for_black_in_renju_alone() {
    check(
        &[Renju],
        ". . . . . . . .
         . . . . X . . .
         . . . . X . . .
         . . X X 3 . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .",
    );
    check(
        &[Renju],
        ". . . . . . . .
         . . . . O . . .
         . . . . O . . .
         . . O O . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .",
    );
    check(
        &[Freestyle, Standard, Caro6, Caro],
        ". . . . . . . .
         . . . . X . . .
         . . . . X . . .
         . . X X . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .",
    );
}

#[test]
fn a_three_needs_room_for_a_straight_four() {
    check(
        &[Renju],
        ". . . . . . . . .
         . . . . X . . . .
         . . . . X . . . .
         . O X X . . O . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .",
    );
    check(
        &[Renju],
        ". . . X . . . .
         . . . X . . . .
         . X X . . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .",
    );
}

#[test]
fn a_three_that_would_grow_into_an_overline_is_false() {
    check(
        &[Renju],
        ". . . . . . . . . . .
         . . . . . X . . . . .
         . . . . . X . . . . .
         X . . X X . . . X . .
         . . . . . . . . . . .
         . . . . . . . . . . .
         . . . . . . . . . . .",
    );
}

#[test]
fn four_and_three_are_allowed_but_two_fours_are_not() {
    check(
        &[Renju],
        ". . . . . . . . .
         . . . . . X . . .
         . . . . . X . . .
         . O X X X . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .",
    );
    check(
        &[Renju],
        ". . . . . O . . .
         . . . . . X . . .
         . . . . . X . . .
         . . . . . X . . .
         . O X X X 4 . . .
         . . . . . . . . .
         . . . . . . . . .",
    );
}

#[test]
fn two_fours_may_lie_in_one_line() {
    check(
        &[Renju],
        ". X . X 4 X . X . . .
         . . . . . . . . . . .
         . . . . . . . . . . .
         . . . . . . . . . . .
         . . . . . . . . . . .",
    );
    check(
        &[Renju],
        ". X X . X 4 . X X . .
         . . . . . . . . . . .
         . . . . . . . . . . .
         . . . . . . . . . . .
         . . . . . . . . . . .",
    );
    check(
        &[Renju],
        ". X X X . 4 . X X X .
         . . . . . . . . . . .
         . . . . . . . . . . .
         . . . . . . . . . . .
         . . . . . . . . . . .",
    );
}

#[test]
fn a_four_that_completes_only_to_six_is_no_four() {
    check(
        &[Renju],
        ". . . . . . O . .
         . . . . . . X . .
         . . . . . . X . .
         . . . . . . X . .
         . X X x X X . O .
         . . . . . . . . .
         . . . . . . . . .",
    );
}

#[test]
fn a_five_beats_every_foul() {
    check(
        &[Renju],
        ". . . X . . . .
         . . . X . . . .
         . X X x X X . .
         . . . X . . . .
         . . . X . . . .
         . . . X . . . .
         . . . . . . . .",
    );
    check(
        &[Renju],
        ". . . . . . . . .
         . . X 3 X . . . .
         . . 3 X X . . . .
         O X X X x X . . .
         . . 3 . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .",
    );
    check(
        &[Renju],
        "O . . . O . . . .
         . X 3 . X . . . .
         . . X 3 X . . . .
         . 3 3 X X . . . .
         O X X X x X . . .
         . . 3 . . . . . .
         . . . . . . . . .",
    );
}

/// Follow d5, whose row becomes a straight four only on e5. On the second board e5 would then be a double
/// three, so d5 is allowed. On the third, the diagonal of e5 needs f6, a double four: so e5 could follow d5.
#[test]
fn a_three_is_false_if_its_four_would_be_a_foul_at_any_depth() {
    check(
        &[Renju],
        ". . . . . . . . . . . .
         . . . . . . . . . . . .
         . . . . . . . . . . . .
         . . . . . . . . . . . .
         . . X 3 . X . . . . . .
         . . . . . . . . . . . .
         . . . X . . . . . . . .
         . . . X . . . . . . . .
         . . . . . . . . . . . .
         . . . . . . . . . . . .",
    );
    check(
        &[Renju],
        ". . . . . . . . . . . .
         . . . . X . . . . . . .
         . . . . X . . . . . . .
         . . . . . . . . . . . .
         . . X . 3 X . . . . . .
         . . . . . . . . . . . .
         . . . X . . X . . . . .
         . . . X . . . X . . . .
         . . . . . . . . . . . .
         . . . . . . . . . . . .",
    );
    check(
        &[Renju],
        ". . . . . . . . . . . .
         . . . . X . . . . . . .
         . . . . X . . . . . . .
         . . . . . . . . . . . .
         . . X 3 3 X . . . . . .
         . . . . . . . X X X . .
         . . . X . . X . . . . .
         . . . X . . . X . . . .
         . . . . . . . . . . . .
         . . . . . . . . . . . .",
    );
}

#[test]
fn a_full_board_is_a_draw_and_takes_no_more_moves() {
    let size = Size::new(5, 5).unwrap();
    let moves = "a1c1b1d1e1 a2c2b2d2e2 a3c3b3d3e3 a4c4b4d4e4 a5c5b5d5e5";
    let mut position = Position::from_moves(Freestyle, size, moves).unwrap();
    assert_eq!(position.outcome(), Some(Outcome::Draw));
    assert_eq!(position.play("a1".parse().unwrap()), Err(Error::GameOver));
    assert_eq!(position.undo(), "e5".parse().ok());
    assert_eq!(position.outcome(), None);
}
