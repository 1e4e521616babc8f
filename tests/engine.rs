//! The engine through the library's facade.

use std::collections::HashSet;
use std::time::Duration;

use tengen::{Color, Engine, Error, Limits, Outcome, Point, Position, Rule, Size, Stop};

const RULES: [Rule; 5] = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro6, Rule::Caro];
const QUIET: &str = "c3 e4 d6 f5";

fn position(rule: Rule, moves: &str) -> Position {
    Position::from_moves(rule, Size::default(), moves).unwrap()
}

fn engine(level: u8, seed: u64) -> Engine {
    let mut engine = Engine::new();
    engine.set_level(level).unwrap();
    engine.set_seed(Some(seed));
    engine
}

fn nodes(nodes: u64) -> Limits {
    Limits::default().with_nodes(nodes)
}

fn cell(name: &str) -> Point {
    name.parse().unwrap()
}

#[test]
fn no_level_misses_its_five_or_leaves_a_four_open() {
    for level in 1..=10 {
        let mut engine = engine(level, level.into());
        for rule in RULES {
            let mut best = |moves| engine.best_move(&position(rule, moves), &nodes(500)).unwrap().best_move();
            assert_eq!(best("a1 h8 a2 i8 a3 j8 a4 k8"), cell("a5"), "level {level}, {rule}");
            assert_eq!(best("a1 h8 a2 i8 a3 j8 a4"), cell("a5"), "level {level}, {rule}");
        }
    }
}

#[test]
fn the_classic_player_opens_beside_the_last_stone_and_meets_a_three() {
    let best = |seed, moves| {
        engine(1, seed).best_move(&position(Rule::Freestyle, moves), &nodes(1)).unwrap().best_move()
    };
    assert_eq!(best(1, ""), cell("h8"));
    let replies: HashSet<Point> = (0..60).map(|seed| best(seed, "a1")).collect();
    assert_eq!(replies, ["a2", "b1", "b2"].map(cell).into());
    assert!([cell("g8"), cell("k8")].contains(&best(1, "h8 a1 i8 o1 j8")));
}

#[test]
fn full_strength_beats_the_classic_player_with_either_colour_under_every_rule() {
    for rule in RULES {
        for strong in [Color::Black, Color::White] {
            let (mut engines, mut game) = ([engine(1, 1), engine(10, 1)], position(rule, "c3 d5"));
            while game.outcome().is_none() {
                let report =
                    engines[usize::from(game.to_move() == strong)].best_move(&game, &nodes(2000)).unwrap();
                game.play(report.best_move()).unwrap();
            }
            assert_eq!(game.outcome(), Some(Outcome::Win(strong)), "{rule}: {:?}", game.moves());
        }
    }
}

#[test]
fn a_node_limit_repeats_exactly_from_a_cleared_state() {
    let (mut engine, position) = (Engine::new(), position(Rule::Renju, QUIET));
    let first = engine.best_move(&position, &nodes(20_000)).unwrap();
    engine.best_move(&position, &nodes(50_000)).unwrap();
    engine.clear();
    let again = engine.best_move(&position, &nodes(20_000)).unwrap();
    assert_eq!((again.lines, again.nodes), (first.lines, first.nodes));
    assert!((20_000..20_200).contains(&first.nodes), "{}", first.nodes);
}

#[test]
fn the_first_moves_vary_with_the_seed() {
    let reply = |seed| {
        engine(10, seed).best_move(&position(Rule::Freestyle, "h8"), &nodes(3000)).unwrap().best_move()
    };
    let replies: Vec<Point> = (0..12).map(reply).collect();
    assert!(replies.iter().collect::<HashSet<_>>().len() >= 3, "{replies:?}");
    assert_eq!(replies, (0..12).map(reply).collect::<Vec<_>>());
}

#[test]
fn a_lost_side_resists_as_long_as_it_can() {
    // Black has two open threes. White's one four gains two plies.
    let lost = position(Rule::Freestyle, "h8 a1 i8 a2 j8 a3 d12 o1 e12 o15 f12");
    let report = Engine::new().best_move(&lost, &nodes(20_000)).unwrap();
    assert_eq!(report.score().mate(), Some(-6));
    assert!([cell("a4"), cell("a5")].contains(&report.best_move()));
}

#[test]
fn white_wins_by_forcing_a_foul() {
    // White's four must be blocked on h8, where Black would make two threes.
    let black = ["f8", "g8", "h9", "h10", "m3"].map(|name| (cell(name), Color::Black));
    let white = ["l4", "k5", "j6"].map(|name| (cell(name), Color::White));
    let mate = |rule| {
        let position =
            Position::from_stones(rule, Size::default(), black.into_iter().chain(white), Color::White);
        let report = Engine::new().best_move(&position.unwrap(), &nodes(5000)).unwrap();
        (report.best_move(), report.score().mate())
    };
    assert_eq!(mate(Rule::Renju), (cell("i7"), Some(3)));
    assert_ne!(mate(Rule::Standard).1, Some(3));
}

#[test]
fn several_threads_give_one_line_or_many() {
    let (mut engine, position) = (Engine::new(), position(Rule::Freestyle, QUIET));
    engine.set_threads(3).unwrap();
    for lines in [1, 4] {
        let report = engine.best_move(&position, &Limits::default().with_depth(8).with_lines(lines)).unwrap();
        assert_eq!(report.lines.iter().map(|line| line.pv[0]).collect::<HashSet<_>>().len(), lines);
        assert!(report.depth >= 8 && report.lines.is_sorted_by(|a, b| a.score >= b.score));
    }
}

#[test]
fn a_stopped_search_or_one_with_no_time_still_gives_a_move() {
    let (mut engine, position, stop) = (Engine::new(), position(Rule::Caro, QUIET), Stop::default());
    let report = engine.best_move(&position, &Limits::default().with_time(Duration::ZERO)).unwrap();
    assert_eq!(position.stone(report.best_move()), None);
    let stop_at_depth_five = |report: &tengen::Report| {
        if report.depth == 5 {
            stop.raise();
        }
    };
    assert!(
        (5..10).contains(
            &engine.search(&position, &Limits::default(), &stop, stop_at_depth_five).unwrap().depth
        )
    );
}

#[test]
fn bad_requests_are_refused() {
    let mut engine = Engine::new();
    let won = position(Rule::Freestyle, "a1 b1 a2 b2 a3 b3 a4 b4 a5");
    assert_eq!(engine.best_move(&won, &nodes(10)), Err(Error::GameOver));
    assert!(engine.set_level(11).is_err() && engine.set_threads(0).is_err());
    assert!(engine.set_weights(b"not weights").is_err());
}
