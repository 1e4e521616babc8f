//! Seeded random games, checked against brute force on the plain rules of `game`.

use std::collections::{HashMap, HashSet};

use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde_json::Value;

use super::*;
use crate::game::{Outcome, Rule};
use crate::grid::{Bitboard, Color, Direction, Point, Size};
use crate::platform::simd::{Isa, Portable, dispatch};
use crate::sort::Rank;
use crate::sort::tests::random_game;

const MEMORY: usize = 16 << 20;

fn positions(games: usize, sides: std::ops::RangeInclusive<usize>) -> Vec<Position> {
    let mut rng = Pcg64::seed_from_u64(5);
    let rules = Rule::ALL.into_iter().flat_map(|rule| std::iter::repeat_n(rule, games));
    rules.flat_map(|rule| random_game(&mut rng, rule, sides.clone())).collect()
}

/// Whether neither side has an open four or a five to play.
fn is_calm(position: &Position) -> bool {
    let board = Board::new(Portable, position);
    Color::BOTH.into_iter().all(|color| board.best(color) < Rank::OpenFour)
}

/// Every win is checked on its way out.
fn checked(problem: &Problem) -> Verdict {
    let verdict = dispatch!(Isa::default(), |simd| problem.solve(simd));
    if let Verdict::Win(proof) = &verdict {
        assert_eq!(proof.check(), Ok(()), "{}", proof.to_json());
    }
    verdict
}

fn solve_with(position: &Position, kind: WinKind, nodes: u64, memory: usize, helpers: &Helpers) -> Verdict {
    let shared = &SharedCount::new(HardLimits::new(None, Some(nodes)));
    checked(&Problem {
        position,
        kind,
        quiet_moves: 0,
        shared,
        memory,
        network: None,
        adviser: None,
        helpers,
    })
}

fn solve(position: &Position, kind: WinKind, nodes: u64) -> Verdict {
    solve_with(position, kind, nodes, MEMORY, &Helpers::default())
}

fn solve_quiet(position: &Position, quiet_moves: u8, nodes: u64, helpers: &Helpers) -> Verdict {
    let (kind, shared) = (WinKind::Vct, &SharedCount::new(HardLimits::new(None, Some(nodes))));
    checked(&Problem {
        position,
        kind,
        quiet_moves,
        shared,
        memory: MEMORY,
        network: None,
        adviser: None,
        helpers,
    })
}

/// Calls a win of whichever move its function names for a key.
struct Sure<F>(F);

impl<F: Fn(u64) -> Option<Point> + Sync> Adviser for Sure<F> {
    fn patience(&self) -> u64 {
        1
    }

    fn think(&self, _: HardLimits) -> u64 {
        1
    }

    fn advice(&self, key: u64) -> Option<Advice> {
        self.0(key).map(|cell| Advice { cell, score: crate::evaluate::score::FORCED })
    }
}

fn solve_advised(position: &Position, quiet_moves: u8, adviser: &dyn Adviser, helpers: &Helpers) -> Verdict {
    let (kind, shared, adviser) =
        (WinKind::Vct, &SharedCount::new(HardLimits::new(None, None)), Some(adviser));
    checked(&Problem { position, kind, quiet_moves, shared, memory: MEMORY, network: None, adviser, helpers })
}

/// The definition of a win by fours, on the plain rules.
fn wins_by_fours(position: &Position, failed: &mut HashSet<[Bitboard; 2]>) -> bool {
    let us = position.to_move();
    if position.outcome().is_some() || has_five(position, us) {
        return position.outcome().is_none_or(|outcome| outcome == Outcome::Win(us));
    }
    let stones = position.all_stones().live;
    let mut fours = successors(position).filter(|next| next.outcome().is_none() && made_four(next));
    let wins = !failed.contains(&stones)
        && fours.any(|next| successors(&next).all(|after| wins_by_fours(&after, failed)));
    failed.extend((!wins).then_some(stones));
    wins
}

/// The definition of a win by threats and so many quiet moves, with every cell tried for both sides. It trusts the
/// search for fours.
fn wins_by_threats<S: Simd>(
    board: &mut Board<S>,
    quiet: u8,
    vcf: &mut Vcf,
    known: &mut HashMap<(u64, u8), bool>,
) -> bool {
    if let Some(&wins) = known.get(&(board.key(), quiet)) {
        return wins;
    }
    let wins = vcf.counter.shared.is_halted()
        || vcf.find(board, Effort::Exact).is_some()
        || any_move(board, &mut |board| {
            // The solver's meter bounds the brute force too.
            vcf.counter.count();
            board.pass();
            let left = if board.best(!board.to_move()) == Rank::Five {
                None
            } else if vcf.find(board, Effort::Exact).is_some() {
                Some(quiet)
            } else {
                quiet.checked_sub(1).filter(|&left| wins_by_threats(board, left, vcf, known))
            };
            board.pass();
            left.is_some_and(|left| {
                !any_move(board, &mut |board| {
                    let is_four = board.best(!board.to_move()) == Rank::Five;
                    !wins_by_threats(board, if is_four { quiet } else { left }, vcf, known)
                })
            })
        });
    known.insert((board.key(), quiet), wins);
    wins
}

/// [`wins_by_threats`], unless that takes more than these nodes.
fn brute_force(position: &Position, quiet: u8, nodes: u64) -> Option<bool> {
    let shared = SharedCount::new(HardLimits::new(None, Some(nodes)));
    let (mut vcf, mut known) = (Vcf::new(NodeCounter::new(&shared), MEMORY), HashMap::new());
    let wins = dispatch!(Isa::default(), |simd| wins_by_threats(
        &mut Board::new(simd, position),
        quiet,
        &mut vcf,
        &mut known
    ));
    (!shared.is_halted()).then_some(wins)
}

fn any_move<S: Simd>(board: &mut Board<S>, test: &mut dyn FnMut(&mut Board<S>) -> bool) -> bool {
    board.empty().iter().any(|cell| {
        board.is_legal(cell) && {
            board.make(cell);
            let passes = test(board);
            board.undo();
            passes
        }
    })
}

fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.size().points().filter(|&point| position.is_empty(point)).map(|point| {
        let mut next = position.clone();
        next.play(point).unwrap();
        next
    })
}

fn made_four(position: &Position) -> bool {
    let (last, color) = (*position.moves().last().unwrap(), !position.to_move());
    let mut ends =
        Direction::ALL.into_iter().flat_map(|line| position.all_stones().run(last, line, color).ends);
    ends.any(|end| position.is_empty(end) && position.wins(end, color))
}

fn has_five(position: &Position, color: Color) -> bool {
    position.size().points().any(|point| position.is_empty(point) && position.wins(point, color))
}

#[test]
fn fours_agree_with_brute_force() {
    let mut long_wins = [0; Rule::ALL.len()];
    for position in positions(12, 6..=9).into_iter().filter(|position| position.moves().len() % 3 == 0) {
        let wins = wins_by_fours(&position, &mut HashSet::new());
        match solve(&position, WinKind::Vcf, u64::MAX) {
            Verdict::Win(proof) if wins => {
                long_wins[position.rule() as usize] += usize::from(proof.line().len() > 2)
            }
            verdict => assert!(verdict == Verdict::None && !wins, "{position:?}"),
        }
    }
    assert!(long_wins.iter().sum::<usize>() > 5, "{long_wins:?}");
}

#[test]
fn threats_agree_with_brute_force() {
    let two_twos =
        Position::from_moves(Rule::Standard, Size::new(6, 6).unwrap(), "c2 a6 d2 f6 b3 f1 b4 f5").unwrap();
    assert_eq!(brute_force(&two_twos, 0, 1_000_000), Some(true));
    assert!(matches!(solve(&two_twos, WinKind::Vct, u64::MAX), Verdict::Win(_)));
    // A win has met every defence in the checker already, so it is `none` that needs brute force.
    let mut agreed = 0;
    for position in positions(5, 7..=10).iter().filter(|position| is_calm(position)) {
        if solve(position, WinKind::Vct, 1000) == Verdict::None {
            let wins = brute_force(position, 0, 10_000);
            assert_ne!(wins, Some(true), "{position:?}");
            agreed += usize::from(wins.is_some());
        }
    }
    assert!(agreed > 100, "{agreed}");
}

#[test]
fn quiet_moves_agree_with_brute_force() {
    let (alone, two_more) = (Helpers::default(), Helpers::new(2).unwrap());
    let (mut wins, mut agreed) = (0, 0);
    for position in positions(5, 7..=10).iter().filter(|position| is_calm(position)).step_by(2) {
        if solve(position, WinKind::Vct, 1000) != Verdict::None {
            continue;
        }
        match solve_quiet(position, 1, 10_000, &alone) {
            Verdict::Win(_) => {
                wins += 1;
                assert_ne!(brute_force(position, 1, 20_000), Some(false), "{position:?}");
                assert!(matches!(solve_quiet(position, 1, u64::MAX, &two_more), Verdict::Win(_)));
                assert_ne!(solve_quiet(position, 2, 10_000, &alone), Verdict::None);
            }
            Verdict::None => {
                let wins = brute_force(position, 1, 20_000);
                assert_ne!(wins, Some(true), "{position:?}");
                agreed += usize::from(wins.is_some());
            }
            Verdict::Unknown => {}
        }
    }
    assert!(wins > 0 && agreed > 30, "{wins} {agreed}");
}

#[test]
fn advice_chooses_among_wins() {
    let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8a1i8a15h10o1").unwrap();
    let root = Board::new(Portable, &position).key();
    for cell in ["h9", "j8"].map(|cell| cell.parse().unwrap()) {
        let adviser = Sure(|key| (key == root).then_some(cell));
        let Verdict::Win(proof) = solve_advised(&position, 0, &adviser, &Helpers::default()) else {
            panic!()
        };
        assert_eq!(proof.line()[0], cell);
    }
}

#[test]
fn wild_advice_changes_no_verdict() {
    // Stones, fouls and cells off the board are among its moves.
    let wild = Sure(|key| Point::new(key as usize % 11, (key >> 8) as usize % 11));
    let (helpers, mut wins, mut nones) = ([Helpers::default(), Helpers::new(2).unwrap()], 0, 0);
    for (index, position) in positions(3, 7..=10).iter().filter(|position| is_calm(position)).enumerate() {
        let (quiet_moves, helpers) = ((index % 2) as u8, &helpers[index / 2 % 2]);
        let alone = solve_quiet(position, quiet_moves, 3000, &Helpers::default());
        if alone != Verdict::Unknown {
            let advised = solve_advised(position, quiet_moves, &wild, helpers);
            assert_eq!(std::mem::discriminant(&advised), std::mem::discriminant(&alone), "{position:?}");
            *(if alone == Verdict::None { &mut nones } else { &mut wins }) += 1;
        }
    }
    assert!(wins > 10 && nones > 10, "{wins} {nones}");
}

#[test]
fn no_stone_outside_the_zone_breaks_a_win() {
    let (shared, mut wins) = (SharedCount::new(HardLimits::new(None, None)), 0);
    for position in positions(30, 9..=13) {
        let mut board = Board::new(Portable, &position);
        let win = Vcf::new(NodeCounter::new(&shared), MEMORY).find(&mut board, Effort::Careful);
        let Some(win) = win.filter(|_| board.best(position.to_move()) < Rank::Five) else { continue };
        let mut zone = Bitboard::EMPTY;
        replay::add_zone(&mut board, &win, &mut zone);
        board.pass();
        for cell in (board.empty() - zone).iter() {
            board.make(cell);
            assert!(replay::holds(&mut board, &win), "{cell} in {position:?}");
            board.undo();
        }
        wins += 1;
    }
    assert!(wins > 300, "{wins}");
}

#[test]
fn threads_and_little_memory_change_no_verdict() {
    let helpers = Helpers::new(2).unwrap();
    let mut wins = 0;
    for position in positions(3, 10..=13).iter().filter(|position| is_calm(position)).step_by(3) {
        let alone = solve(position, WinKind::Vct, 3000);
        if alone != Verdict::Unknown {
            let shared = solve_with(position, WinKind::Vct, u64::MAX, MEMORY, &helpers);
            assert_eq!(std::mem::discriminant(&shared), std::mem::discriminant(&alone), "{position:?}");
            let cramped = solve_with(position, WinKind::Vct, 6000, 40_000, &Helpers::default());
            assert!(cramped == Verdict::Unknown || (cramped == Verdict::None) == (alone == Verdict::None));
            wins += usize::from(alone != Verdict::None);
        }
    }
    assert!(wins > 10, "{wins}");
}

#[test]
fn a_proof_without_any_one_branch_is_rejected() {
    let mut removed = 0;
    for position in positions(2, 10..=13).iter().filter(|p| is_calm(p) && p.dead_stones().is_empty()) {
        let Verdict::Win(proof) = solve(position, WinKind::Vct, 300) else { continue };
        let file: Value = serde_json::from_str(&proof.to_json()).unwrap();
        assert_eq!(Proof::from_json(&file.to_string()).unwrap().nodes(), proof.nodes());
        for (index, node) in proof.nodes().iter().enumerate().take(4) {
            for defence in node.replies.keys() {
                let mut file = file.clone();
                file["nodes"][index]["replies"].as_object_mut().unwrap().remove(&defence.to_string());
                assert!(Proof::from_json(&file.to_string()).unwrap().check().is_err(), "{file}");
                removed += 1;
            }
        }
    }
    assert!(removed > 100, "{removed}");
}

fn drawn(rule: Rule, to_move: Color, rows: &[&str]) -> Position {
    let cells =
        rows.iter().enumerate().flat_map(|(y, row)| row.chars().enumerate().map(move |(x, c)| (x, y, c)));
    let color = |mark| if mark == 'X' { Color::Black } else { Color::White };
    let stones = cells.filter(|cell| cell.2 != '.').map(|(x, y, mark)| (Point::at(x, y), color(mark)));
    Position::from_stones(rule, Size::new(rows[0].len(), rows.len()).unwrap(), stones, to_move).unwrap()
}

fn line(position: &Position) -> Option<String> {
    let Verdict::Win(proof) = solve(position, WinKind::Vcf, u64::MAX) else { return None };
    Some(proof.line().iter().map(Point::to_string).collect())
}

#[test]
#[rustfmt::skip]
fn white_wins_by_a_foul_even_on_the_last_cell() {
    let rows = [
        "XXX.XX",
        "OOX.OO",
        "XXOOXX",
        "OOXOOO",
        "XXOOXX",
    ];
    assert_eq!(line(&drawn(Rule::Renju, Color::White, &rows)).as_deref(), Some("d2"));
    assert_eq!(line(&drawn(Rule::Standard, Color::White, &rows)), None);
}

#[test]
#[rustfmt::skip]
fn in_caro_one_stone_can_stop_two_fives() {
    let rows = [
        "O.XXX...",
        "........",
        "........",
        "........",
        "........",
    ];
    assert_eq!(line(&drawn(Rule::Freestyle, Color::Black, &rows)).as_deref(), Some("f1"));
    assert_eq!(line(&drawn(Rule::Caro, Color::Black, &rows)), None);
}
