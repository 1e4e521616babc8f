use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::*;
use crate::evaluate::score::{FORCED, Score};
use crate::evaluate::{Network, Weights};
use crate::game::{Outcome, Position, Rule};
use crate::grid::{Bitboard, Point, Size};
use crate::platform::Helpers;
use crate::platform::simd::{Isa, Portable, dispatch};
use crate::solve::HardLimits;
use crate::sort::Board;
use crate::sort::tests::random_game;

fn search(position: &Position, nodes: u64, lines: usize) -> SearchResult {
    Searcher::default().search(position, &node_budget(nodes), lines, &TranspositionTable::new(1 << 18))
}

fn node_budget(nodes: u64) -> Budget {
    Budget::new(HardLimits::new(None, Some(nodes)))
}

/// By default, the hand-set tables on one thread.
#[derive(Default)]
struct Searcher {
    network: Option<Arc<Network>>,
    helpers: Helpers,
}

impl Searcher {
    fn search(
        &self,
        position: &Position,
        budget: &Budget,
        lines: usize,
        table: &TranspositionTable,
    ) -> SearchResult {
        let search = Search {
            position,
            network: self.network.as_ref(),
            table,
            params: &Params::default(),
            budget,
            lines,
            margin: 0,
            note_every: None,
            barred: Bitboard::EMPTY,
            helpers: &self.helpers,
        };
        let mut histories: Vec<_> = (0..=self.helpers.count()).map(|_| Histories::new()).collect();
        dispatch!(Isa::default(), |simd| search.run(simd, &mut histories, &mut |_| {}))
    }
}

fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.play(point).unwrap();
    next
}

/// Every legal reply to a claimed win must leave a win, by the rules at the end and by a search before it.
/// Returns the number of claims.
fn check_claimed_wins(seed: u64, games: usize, searcher: impl Fn(Rule) -> Searcher) -> usize {
    let (mut rng, mut claims) = (Pcg64::seed_from_u64(seed), 0);
    for rule in Rule::ALL {
        // One table serves every position, as in a game.
        let (searcher, table) = (searcher(rule), TranspositionTable::new(1 << 18));
        let budget = || node_budget(600 * (1 + searcher.helpers.count() as u64));
        for position in (0..games).flat_map(|_| random_game(&mut rng, rule, 8..=10).into_iter().take(30)) {
            let (score, line) = &searcher.search(&position, &budget(), 1, &table).lines[0];
            if !Score(*score).mate().is_some_and(|plies| (7..=11).contains(&plies)) {
                continue;
            }
            claims += 1;
            let next = after(&position, line[0]);
            for reply in next.legal_moves() {
                let next = after(&next, reply);
                assert_ne!(next.outcome(), Some(Outcome::Win(!position.to_move())));
                let mate = Score(search(&next, 300_000, 1).lines[0].0).mate();
                assert!(mate.is_some_and(|plies| plies > 0), "{reply} refutes {line:?} in {position:?}");
            }
        }
    }
    claims
}

#[test]
fn a_claimed_win_holds_against_every_reply() {
    let claims = check_claimed_wins(11, 25, |_| Searcher::default());
    assert!(claims > 30, "{claims}");
}

#[test]
fn a_win_claimed_with_the_network_on_three_threads_holds_too() {
    let searcher = |rule| Searcher {
        network: Some(Arc::new(Network::new(&Weights::embedded(rule), rule))),
        helpers: Helpers::new(2).unwrap(),
    };
    let claims = check_claimed_wins(13, 15, searcher);
    assert!(claims > 15, "{claims}");
}

/// A limit of nodes stands in for the clock, and is moved along until it has fallen in every part of an iteration.
/// The table tells what the search had proven by then.
#[test]
fn a_move_that_was_just_proven_lost_is_not_played() {
    let (mut rng, searcher, mut refutations) = (Pcg64::seed_from_u64(14), Searcher::default(), [0; 2]);
    for position in (0..12).flat_map(|_| random_game(&mut rng, Rule::Freestyle, 9..=10).into_iter().take(24))
    {
        let deep = search(&position, 20_000, 1).lines.remove(0);
        if deep.0.abs() >= FORCED {
            continue;
        }
        let board = Board::new(Portable, &position);
        for (lines, refutations) in (1..).zip(&mut refutations) {
            let mut earlier = None;
            for nodes in (1..40).map(|step| step * step) {
                let table = TranspositionTable::new(1 << 18);
                let (score, line) =
                    searcher.search(&position, &node_budget(nodes), lines, &table).lines.remove(0);
                let is_lost = |point| {
                    table.probe(board.key_after(point), 1).is_some_and(|entry| entry.at_least(FORCED))
                };
                assert!(!is_lost(line[0]) && score > -FORCED, "{line:?} after {nodes} nodes in {position:?}");
                *refutations += usize::from(earlier.replace(line[0]).is_some_and(is_lost));
            }
        }
    }
    assert!(refutations.iter().all(|&count| count > 2), "{refutations:?}");
}

#[test]
fn every_line_is_legal_distinct_and_in_order() {
    let mut rng = Pcg64::seed_from_u64(12);
    for rule in Rule::ALL {
        for position in (0..4).flat_map(|_| random_game(&mut rng, rule, 5..=12)).step_by(3) {
            let lines = search(&position, 1000, 3).lines;
            let legal = position.legal_moves().count();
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
        let result = Searcher::default().search(&position, &budget, 1, &TranspositionTable::new(1 << 18));
        (result.depth > 1, Score(result.lines[0].0).mate().is_some())
    };
    // No time passes before a start that lies in the future.
    let (early, late) = (Instant::now() + hour, Instant::now() - Duration::from_secs(1));
    let (ahead, behind) = ("a1 h8 a2 i8 a3 h9 o15 j11 o1 k11 a4", "a1 o1 a2 o15 h8 a15 i9 h15 a3 h1 a4");
    assert_eq!(search(ahead, early), (true, true));
    assert_eq!(search(ahead, late), (false, false));
    assert_eq!(search(behind, early), (false, false));
}
