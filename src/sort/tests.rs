//! Seeded random games, checked against the plain rules of `game`.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::game::{Outcome, Position, Rule};
use crate::grid::{Color, Point, Size};
use crate::platform::simd::{Isa, Portable, dispatch};

/// An unfinished game whose stones cluster by colour, so that threats and fouls are common.
pub fn random_game(rng: &mut Pcg64, rule: Rule, sides: std::ops::RangeInclusive<usize>) -> Vec<Position> {
    let size = Size::new(rng.random_range(sides.clone()), rng.random_range(sides)).unwrap();
    let points: Vec<Point> = size.points().collect();
    let dead = if rng.random_ratio(1, 5) { 4 } else { 0 };
    let dead = points.choose_multiple(rng, dead).map(|&point| (point, None));
    let mut game = vec![Position::set_up(rule, size, dead, Color::Black).unwrap()];
    for _ in 0..300 {
        let mut position = game.last().unwrap().clone();
        let own = position.stones(position.to_move());
        let friends = |point: &&Point| own.iter().filter(|stone| stone.distance(**point) <= 2).count().min(4);
        let point = *points.choose_multiple(rng, 3).max_by_key(friends).unwrap();
        if position.play(point).is_ok() && position.outcome().is_none() && game.len() < 90 {
            game.push(position);
        }
    }
    game
}

fn each_position(games: usize, sides: std::ops::RangeInclusive<usize>, mut check: impl FnMut(&Position)) {
    let mut rng = Pcg64::seed_from_u64(7);
    for rule in Rule::ALL {
        (0..games).flat_map(|_| random_game(&mut rng, rule, sides.clone())).for_each(|p| check(&p));
    }
}

fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.play(point).unwrap();
    next
}

fn legal_moves(position: &Position) -> Vec<Point> {
    position.size().points().filter(|&point| position.is_legal(point)).collect()
}

/// Whether the side to move makes a five within `plies`, by the rules alone. `hint` is only tried first.
pub fn wins_within(position: &Position, plies: i32, hint: Option<Point>) -> bool {
    let us = position.to_move();
    if let Some(outcome) = position.outcome() {
        return outcome == Outcome::Win(us);
    }
    if position.size().points().any(|point| position.is_empty(point) && position.wins(point, us)) {
        return true;
    }
    if plies < 3 {
        return false;
    }
    let hint = hint.or_else(|| Board::new(Portable, position).quick_win().map(|win| win.first));
    hint.filter(|&point| position.is_legal(point)).into_iter().chain(legal_moves(position)).any(|point| {
        let next = after(position, point);
        next.outcome().is_none()
            && legal_moves(&next).into_iter().all(|reply| wins_within(&after(&next, reply), plies - 2, None))
    })
}

fn assert_same<S: crate::platform::simd::Simd>(board: &Board<S>, position: &Position) {
    let fresh = Board::new(Portable, position);
    assert_eq!((board.key(), board.candidates()), (fresh.key(), fresh.candidates()));
    for color in Color::BOTH {
        let mut best = Rank::Nothing;
        for point in position.size().points().filter(|&point| position.is_empty(point)) {
            let mut shapes = fresh.scan().shapes(point, color);
            assert_eq!(board.scan().shapes(point, color), shapes);
            shapes.sort();
            let rank = Rank::of(shapes[3], shapes[2], position.rule().has_fouls(color));
            assert_eq!(board.rank(point, color), rank);
            assert_eq!(rank == Rank::Five, position.wins(point, color));
            assert_eq!(board.at_least(Rank::Three, color).contains(point), rank >= Rank::Three);
            best = best.max(rank);
        }
        assert_eq!(board.best(color), best);
        assert!((board.at_least(Rank::Spare, color) - board.empty()).is_empty());
    }
}

#[test]
fn moves_and_undos_agree_with_a_rescan_on_every_instruction_set() {
    let mut rng = Pcg64::seed_from_u64(1);
    for (rule, isa) in
        Rule::ALL.into_iter().flat_map(|rule| Isa::available().into_iter().map(move |i| (rule, i)))
    {
        for sides in [5..=9, 5..=22, 5..=22, 22..=22] {
            let game = random_game(&mut rng, rule, sides);
            dispatch!(isa, |simd| {
                let mut board = Board::new(simd, &game[0]);
                for position in &game[1..] {
                    board.make(*position.moves().last().unwrap());
                    assert_same(&board, position);
                }
                for position in game.iter().rev().skip(1) {
                    board.undo();
                    assert_same(&board, position);
                }
            });
        }
    }
}

#[test]
fn fouls_agree_with_the_referee() {
    let mut rng = Pcg64::seed_from_u64(2);
    let (mut fouls, mut false_double_threes) = (0, 0);
    for position in (0..150).flat_map(|_| random_game(&mut rng, Rule::Renju, 11..=17)).step_by(2) {
        let mut board = Board::new(Portable, &position);
        for point in board.empty().iter() {
            let legal = board.is_legal(point);
            assert_eq!(legal, position.is_legal(point), "{point} after {:?}", position.moves());
            fouls += usize::from(!legal);
            let black = position.to_move() == Color::Black;
            false_double_threes +=
                usize::from(legal && black && board.rank(point, Color::Black) == Rank::DoubleThree);
        }
    }
    assert!(fouls > 1000 && false_double_threes > 50, "{fouls} fouls, {false_double_threes} false");
}

#[test]
fn every_quick_win_is_real() {
    let mut long_wins = 0;
    each_position(25, 7..=9, |position| {
        if let Some(win) = Board::new(Portable, position).quick_win() {
            assert!(wins_within(position, win.plies, Some(win.first)), "{position:?}");
            long_wins += usize::from(win.plies == 5);
        }
    });
    assert!(long_wins > 50, "{long_wins}");
}

#[test]
fn every_omitted_defence_loses() {
    let mut seen = [0; 4];
    each_position(30, 7..=9, |position| {
        let mut board = Board::new(Portable, position);
        if board.best(position.to_move()) == Rank::Five {
            return;
        }
        let (threat, replies) = board.replies();
        seen[threat as usize] += 1;
        for point in legal_moves(position).into_iter().filter(|_| threat != Threat::None) {
            let loses = || wins_within(&after(position, point), threat.plies_to_lose() - 1, None);
            assert!(replies.contains(point) || loses(), "{point} in {position:?}");
            assert!(threat != Threat::Five || !replies.contains(point) || !loses(), "{point} is no block");
        }
    });
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}
