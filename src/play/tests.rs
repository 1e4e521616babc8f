use std::time::Duration;

use super::{Game, Seat, Setup};
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Rule, parse_moves};
use crate::opening::{Action, OpeningRule, Player};
use crate::record::MoveList;

fn setup(seats: [Seat; 2]) -> Setup {
    Setup { start: MoveList::default(), seats, opening: None, clock: None }
}

fn play(game: &mut Game, moves: &str) {
    parse_moves(moves).unwrap().into_iter().for_each(|point| game.act(Action::Cell(point)).unwrap());
}

#[test]
fn an_undo_is_one_ply_between_people_and_a_whole_turn_against_the_engine() {
    let (person, engine) = (Seat::Person, Seat::Engine(1));
    for (seats, left) in [([person, person], 3), ([person, engine], 2), ([engine, person], 3)] {
        let mut game = Game::new(setup(seats)).unwrap();
        play(&mut game, "h8 i9 j8 g9");
        game.undo().unwrap();
        assert_eq!(game.position().moves().len(), left, "{seats:?}");
    }
    let mut game = Game::new(setup([engine, person])).unwrap();
    play(&mut game, "h8");
    assert_eq!(game.undo(), Err(crate::Error::NothingToUndo));
}

#[test]
fn a_clock_gains_once_a_turn_and_stays_with_its_player_through_a_swap() {
    let clock = Some("1+2".parse().unwrap());
    let mut game =
        Game::new(Setup { clock, opening: Some(OpeningRule::Swap), ..setup([Seat::Person; 2]) }).unwrap();
    game.elapse(Duration::from_millis(10_000));
    play(&mut game, "h8 i9 j8");
    game.act(Action::Take(crate::Color::Black)).unwrap();
    assert_eq!(Player::BOTH.map(|player| game.time_left(player).unwrap().as_secs()), [52, 62]);
    assert_eq!(game.turn(), Some(Player::First));
    game.elapse(Duration::from_millis(51_999));
    assert_eq!(game.status(), "White to move");
    game.elapse(Duration::from_millis(1));
    assert_eq!(game.status(), "Black wins: White ran out of time");
    assert!(game.undo().is_err() && game.act(Action::Cell("a1".parse().unwrap())).is_err());
}

#[test]
fn a_loaded_game_keeps_its_colours_after_a_pass() {
    let moves = ["h8", "", "i8", "a1"].map(|cell| cell.parse().ok()).to_vec();
    let start = MoveList { moves, ..MoveList::default() };
    let expected = start.position().unwrap();
    let mut game = Game::new(Setup { start, ..setup([Seat::Person; 2]) }).unwrap();
    assert_eq!(game.position(), &expected);
    assert!(game.undo().is_ok() && game.undo().is_ok() && game.undo().is_err());
}

#[test]
fn engines_finish_a_game_under_every_opening_rule() {
    let (mut engine, limits) = (Engine::new(), Limits::default().with_nodes(2000));
    for opening in [OpeningRule::Swap, OpeningRule::Swap2, OpeningRule::Rif, OpeningRule::Soosyrv8] {
        let start = MoveList { rule: Rule::Renju, size: "7".parse().unwrap(), ..MoveList::default() };
        let seats = [Seat::Engine(1), Seat::Engine(4)];
        let mut game = Game::new(Setup { start, seats, opening: Some(opening), clock: None }).unwrap();
        while game.awaits_engine() {
            game.act_as_engine(&game.think(&mut engine, &limits, &Stop::default()).unwrap()).unwrap();
        }
        assert_eq!(Game::resume(game.setup().clone(), game.actions()).as_ref(), Ok(&game));
        let record = game.record(|player| game.engine_name(player));
        assert!(record.result.is_some() && record.position().unwrap().outcome() == record.result);
    }
}

#[test]
fn an_undo_takes_back_the_increment_and_the_time_since() {
    let mut game =
        Game::new(Setup { clock: "1+30".parse().ok(), ..setup([Seat::Person, Seat::Engine(1)]) }).unwrap();
    for left in [59, 58, 57] {
        game.elapse(Duration::from_secs(1));
        play(&mut game, "h8 i9");
        game.elapse(Duration::from_secs(80));
        game.undo().unwrap();
        assert_eq!(Player::BOTH.map(|player| game.time_left(player).unwrap().as_secs()), [left, 60]);
    }
}

#[test]
fn an_agreed_draw_is_final_and_the_engine_takes_one_only_if_it_is_no_better() {
    let accepts = |game: &Game, player| {
        game.accepts_draw(player, &mut Engine::new(), &Limits::default().with_nodes(2000), &Stop::default())
    };
    let mut game = Game::new(setup([Seat::Person; 2])).unwrap();
    play(&mut game, "h8 a1 i8 d1 j8 g1 k8");
    assert_eq!(accepts(&game, Player::Second), Ok(false));
    play(&mut game, "j1 a15 m1 d15 a4 g15 a7 j15 a10 m15 o4 o10 o7");
    assert_eq!(Player::BOTH.map(|player| accepts(&game, player)), [Ok(false), Ok(true)]);
    game.draw().unwrap();
    assert_eq!(game.status(), "Draw: the players agreed");
    assert!(game.undo().is_err() && game.draw().is_err() && game.resign(Player::First).is_err());
}
