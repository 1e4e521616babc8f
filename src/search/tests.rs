use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::*;
use crate::evaluate::score::Score;
use crate::game::{Outcome, Position, Rule};
use crate::grid::{Bitboard, Point, Size};
use crate::platform::Helpers;
use crate::platform::simd::{Isa, dispatch};
use crate::solve::HardLimits;
use crate::sort::tests::random_game;

fn search(position: &Position, nodes: u64, lines: usize) -> SearchResult {
    search_within(position, &Budget::new(HardLimits::new(None, Some(nodes))), lines)
}

fn search_within(position: &Position, budget: &Budget, lines: usize) -> SearchResult {
    let search = Search {
        position,
        network: None,
        table: &TranspositionTable::new(1 << 18),
        params: &Params::default(),
        budget,
        lines,
        margin: 0,
        barred: Bitboard::EMPTY,
        helpers: &Helpers::default(),
    };
    dispatch!(Isa::default(), |simd| search.run(simd, &mut [Histories::new()], &mut |_| {}))
}

fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.play(point).unwrap();
    next
}

/// Every legal reply to a claimed win must leave a win, by the rules at the end and by a search before it.
#[test]
fn a_claimed_win_holds_against_every_reply() {
    let mut rng = Pcg64::seed_from_u64(11);
    let mut claims = 0;
    for rule in Rule::ALL {
        for position in (0..25).flat_map(|_| random_game(&mut rng, rule, 8..=10).into_iter().take(30)) {
            let (score, line) = &search(&position, 600, 1).lines[0];
            if !Score(*score).mate().is_some_and(|plies| (7..=11).contains(&plies)) {
                continue;
            }
            claims += 1;
            let next = after(&position, line[0]);
            for reply in next.size().points().filter(|&point| next.is_legal(point)) {
                let next = after(&next, reply);
                assert_ne!(next.outcome(), Some(Outcome::Win(!position.to_move())));
                let mate = Score(search(&next, 300_000, 1).lines[0].0).mate();
                assert!(mate.is_some_and(|plies| plies > 0), "{reply} refutes {line:?} in {position:?}");
            }
        }
    }
    assert!(claims > 30, "{claims}");
}

#[test]
fn every_line_is_legal_distinct_and_in_order() {
    let mut rng = Pcg64::seed_from_u64(12);
    for rule in Rule::ALL {
        for position in (0..4).flat_map(|_| random_game(&mut rng, rule, 5..=12)).step_by(3) {
            let lines = search(&position, 1000, 3).lines;
            let legal = position.size().points().filter(|&point| position.is_legal(point)).count();
            assert_eq!(lines.iter().map(|(_, pv)| pv[0]).collect::<Bitboard>().len(), legal.clamp(1, 3));
            assert!(lines.is_sorted_by_key(|&(score, _)| -score));
            for (_, pv) in lines.iter().filter(|_| legal > 0) {
                pv.iter().fold(position.clone(), |position, &point| {
                    assert!(position.is_legal(point), "{pv:?} in {position:?}");
                    after(&position, point)
                });
            }
        }
    }
}

#[test]
fn a_forced_move_gets_a_glance_only_if_a_win_may_lie_behind_it() {
    let hour = Duration::from_secs(3600);
    let search = |moves, start| {
        let position = Position::from_moves(Rule::Freestyle, Size::default(), moves).unwrap();
        let hard = HardLimits { start, ..HardLimits::new(Some(hour), None) };
        let budget = Budget { depth: 12, spare_time: true, ..Budget::new(hard) };
        let result = search_within(&position, &budget, 1);
        (result.depth > 1, Score(result.lines[0].0).mate().is_some())
    };
    // No time passes before a start that lies in the future.
    let (early, late) = (Instant::now() + hour, Instant::now() - Duration::from_secs(1));
    let (ahead, behind) = ("a1 h8 a2 i8 a3 h9 o15 j11 o1 k11 a4", "a1 o1 a2 o15 h8 a15 i9 h15 a3 h1 a4");
    assert_eq!(search(ahead, early), (true, true));
    assert_eq!(search(ahead, late), (false, false));
    assert_eq!(search(behind, early), (false, false));
}
