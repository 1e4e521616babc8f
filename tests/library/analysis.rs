use std::collections::HashSet;

use tengen::{Engine, Error, Limits, Point, Position, Report, Rule, Symmetry};

use crate::{cell, cells, position};

/// It has one mirror line, the column h.
const COLUMN: &str = "h8 h9 h10 h7";

fn nodes(nodes: u64) -> Limits {
    Limits::default().with_nodes(nodes)
}

fn moves(report: &Report) -> Vec<Point> {
    report.lines.iter().map(|line| line.pv[0]).collect()
}

#[test]
fn analysis_puts_the_best_line_first_and_repeats_whatever_came_before() {
    let game = position(Rule::Freestyle, "h8 i9");
    for limits in [
        nodes(3000).with_lines(3),
        nodes(3000).with_random(false),
        Limits::default().with_depth(5).for_analysis(),
    ] {
        let mut engine = Engine::new();
        let first = engine.best_move(&game, &limits).unwrap();
        assert!(first.lines.is_sorted_by(|a, b| a.score >= b.score));
        for seed in 0..4 {
            engine.set_seed(Some(seed));
            engine.best_move(&position(Rule::Freestyle, "h8 i9 j8"), &nodes(2000)).unwrap();
            let again = engine.best_move(&game, &limits).unwrap();
            assert_eq!((&again.lines, again.nodes), (&first.lines, first.nodes));
        }
    }
}

#[test]
fn without_chance_a_low_level_always_errs_alike() {
    let game = position(Rule::Freestyle, "c3 e4 d6 f5");
    let choices = |limits: Limits| {
        let mut engine = Engine::new();
        engine.set_level(2).unwrap();
        (0..40).map(|_| engine.best_move(&game, &limits).unwrap().best_move()).collect::<HashSet<_>>().len()
    };
    assert!(choices(nodes(100)) > 1 && choices(nodes(100).with_random(false)) == 1);
}

#[test]
fn mirrored_moves_share_a_score_and_are_listed_once_if_asked() {
    let game = position(Rule::Renju, COLUMN);
    let mirror = |point| game.symmetries().last().unwrap().apply(point, game.size());
    let all = Engine::new().best_move(&game, &nodes(5000).with_lines(10)).unwrap();
    assert_eq!(moves(&all).into_iter().collect::<HashSet<_>>().len(), 10);
    for line in all.lines[..9].iter().filter(|line| mirror(line.pv[0]) != line.pv[0]) {
        let twin = all.lines.iter().find(|other| other.pv[0] == mirror(line.pv[0])).unwrap();
        assert!(twin.score == line.score && twin.pv.iter().copied().eq(line.pv.iter().copied().map(mirror)));
        assert!(line.equivalent.is_empty());
    }

    let distinct = Engine::new().best_move(&game, &nodes(5000).with_lines(10).with_distinct(true)).unwrap();
    assert_eq!(
        moves(&distinct).into_iter().map(|point| point.min(mirror(point))).collect::<HashSet<_>>().len(),
        10
    );
    for line in &distinct.lines {
        assert_eq!(
            line.equivalent,
            Vec::from_iter(Some(mirror(line.pv[0])).filter(|&twin| twin != line.pv[0]))
        );
    }
}

#[test]
fn every_cell_of_an_empty_board_is_listed_exactly_once() {
    for (size, classes) in [("7", 10), ("6", 6), ("6x5", 9)] {
        let game = Position::new(Rule::Freestyle, size.parse().unwrap());
        let search = |limits: Limits| Engine::new().best_move(&game, &limits.with_lines(100)).unwrap();
        let (all, distinct) = (search(nodes(100)), search(nodes(100).with_distinct(true)));
        assert_eq!(moves(&all).into_iter().collect::<HashSet<_>>().len(), game.size().cells());
        assert_eq!((all.lines.len(), distinct.lines.len()), (game.size().cells(), classes));
        assert!(distinct.lines.iter().all(|line| line.equivalent.len() < Symmetry::all(game.size()).count()));
    }
}

#[test]
fn only_allowed_moves_are_listed_even_if_their_mirrors_are_not() {
    let search =
        |limits: Limits| Engine::new().best_move(&position(Rule::Renju, COLUMN), &limits.with_lines(9));
    let mut listed =
        moves(&search(nodes(500).with_allowed(cells("i9 a1 o1 j7")).with_barred(cells("j7"))).unwrap());
    listed.sort();
    assert_eq!(listed, cells("a1 o1 i9"));
    assert_eq!(search(nodes(500).with_allowed(cells("a1 h8"))), Err(Error::Occupied(cell("h8"))));
    assert_eq!(
        search(nodes(500).with_allowed(cells("a1")).with_barred(cells("a1"))),
        Err(Error::NothingAllowed)
    );
}

#[test]
fn a_lost_side_blocks_a_four_however_many_lines_are_wanted() {
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
        for (game, blocks) in [("h8 a1 i8 a2 j8 a3 k8", "g8 l8"), ("c3 h8 d4 h9 e5 i9 f6", "b2 g7")] {
            for (lines, threads) in [(1, 1), (4, 1), (4, 2), (300, 1)] {
                let mut engine = Engine::new();
                engine.set_threads(threads).unwrap();
                let report = engine.best_move(&position(rule, game), &nodes(3000).with_lines(lines)).unwrap();
                assert_eq!(report.score().mate(), Some(-2));
                assert!(cells(blocks).contains(&report.best_move()), "{game}: {:?}", moves(&report));
            }
        }
    }
}
