use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::game::{Position, Rule};
use crate::grid::{Size, Symmetry};
use crate::platform::simd::{Isa, Portable, dispatch};
use crate::sort::tests::random_game;

fn random_weights(rng: &mut Pcg64, architecture: Architecture, rule: Rule) -> Weights {
    Weights::from_fn(architecture, rule, |tensor, _| {
        rng.random_range(-tensor.one / 4..=tensor.one / 4) as i16
    })
}

/// A network of each architecture for each rule.
fn networks(seed: u64) -> impl Iterator<Item = (Rule, Arc<Network>)> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let kinds =
        Architecture::ALL.into_iter().flat_map(|architecture| Rule::ALL.map(|rule| (architecture, rule)));
    kinds.map(move |(architecture, rule)| {
        (rule, Arc::new(Network::new(&random_weights(&mut rng, architecture, rule), rule)))
    })
}

fn opinion<S: Simd>(evaluator: &mut Evaluator, board: &mut Board<S>) -> (i32, Vec<(Point, i32)>) {
    let (empty, mut policy) = (board.empty(), Vec::new());
    evaluator.policy(board, &empty, |point, odds| policy.push((point, odds)));
    (evaluator.value(board), policy)
}

fn fresh_opinion(network: Option<&Arc<Network>>, position: &Position) -> (i32, Vec<(Point, i32)>) {
    let mut board = Board::new(Portable, position);
    opinion(&mut Evaluator::new(network, &board), &mut board)
}

#[test]
fn the_lazy_sums_agree_with_fresh_ones_on_every_instruction_set() {
    let mut rng = Pcg64::seed_from_u64(3);
    for (rule, network) in networks(rng.random()) {
        for isa in Isa::available() {
            let game = random_game(&mut rng, rule, 9..=22);
            dispatch!(isa, |simd| {
                let mut board = Board::new(simd, &game[0]);
                let mut evaluator = Evaluator::new(Some(&network), &board);
                for _ in 0..40 {
                    let target = (board.ply() + rng.random_range(0..8)).saturating_sub(3).min(game.len() - 1);
                    while board.ply() > target {
                        board.undo();
                    }
                    while board.ply() < target {
                        board.make(*game[board.ply() + 1].moves().last().unwrap());
                    }
                    assert_eq!(
                        opinion(&mut evaluator, &mut board),
                        fresh_opinion(Some(&network), &game[target])
                    );
                    // A side branch leaves a frame, and at times messages, that are not on the path.
                    board.make(board.empty().iter().next().unwrap());
                    if rng.random() {
                        evaluator.value(&mut board);
                    } else {
                        opinion(&mut evaluator, &mut board);
                    }
                    board.undo();
                }
            });
        }
    }
}

#[test]
fn the_lazy_sums_follow_passes_and_fours_to_a_sibling() {
    use crate::grid::Color::{Black, White};
    let point = |name: &str| name.parse::<Point>().unwrap();
    // Black's third move follows a pass, and its fourth is a four.
    let line = [
        ("h8", Black),
        ("g8", White),
        ("i8", Black),
        ("j8", Black),
        ("h9", White),
        ("k8", Black),
        ("l8", White),
    ];
    for (rule, network) in networks(5) {
        let mut board = Board::new(Portable, &Position::new(rule, Size::default()));
        let mut evaluator = Evaluator::new(Some(&network), &board);
        for (name, color) in line {
            if board.to_move() != color {
                board.pass();
            }
            board.make(point(name));
        }
        evaluator.value(&mut board);
        for kept in (0..line.len()).rev() {
            board.undo();
            board.make(point("i9"));
            let stones = line[..kept].iter().copied().chain([("i9", line[kept].1)]);
            let stones = stones.map(|(name, color)| (point(name), Some(color)));
            let position = Position::set_up(rule, Size::default(), stones, board.to_move()).unwrap();
            assert_eq!(opinion(&mut evaluator, &mut board), fresh_opinion(Some(&network), &position));
            board.undo();
            if kept > 0 && board.to_move() == line[kept - 1].1 {
                board.pass();
            }
        }
    }
}

#[test]
fn symmetric_positions_get_equal_evaluations() {
    let mut rng = Pcg64::seed_from_u64(4);
    for (rule, network) in networks(rng.random()) {
        for (network, sides) in
            [(None, 15..=15), (Some(&network), 15..=15), (Some(&network), 20..=20), (Some(&network), 8..=22)]
        {
            let game = random_game(&mut rng, rule, sides);
            let (position, size) = (&game[game.len() / 4], game[0].size());
            let (value, policy) = fresh_opinion(network, position);
            assert!(policy.iter().any(|&(_, odds)| odds != policy[0].1));
            for symmetry in Symmetry::all(size) {
                let stones = position.dead_stones().iter().chain(position.moves().iter().copied());
                let stones = stones.map(|point| (symmetry.apply(point, size), position.stone(point)));
                let image = Position::set_up(rule, size, stones, position.to_move()).unwrap();
                let mut expected: Vec<_> =
                    policy.iter().map(|&(p, odds)| (symmetry.apply(p, size), odds)).collect();
                expected.sort();
                assert_eq!(fresh_opinion(network, &image), (value, expected));
            }
        }
    }
}

#[test]
fn a_cell_hears_its_rays_and_no_other_cell() {
    let silent = [rays::layout::STEER.name, rays::layout::CONTEXT.name];
    let mut rng = Pcg64::seed_from_u64(6);
    let weights = Weights::from_fn(Architecture::Rays, Rule::Freestyle, |tensor, _| {
        if silent.contains(&tensor.name) {
            0
        } else {
            rng.random_range(-tensor.one / 2..=tensor.one / 2) as i16
        }
    });
    let network = Arc::new(Network::new(&weights, Rule::Freestyle));
    let policy_of_c3 = |moves: &str| {
        let position = Position::from_moves(Rule::Freestyle, Size::default(), moves).unwrap();
        let c3 = "c3".parse().unwrap();
        fresh_opinion(Some(&network), &position).1.into_iter().find(|rated| rated.0 == c3).unwrap().1
    };
    // No line of c3 meets h5, but the diagonal from h5 crosses its row.
    assert_ne!(policy_of_c3("c4o15"), policy_of_c3("c4h5"));
    assert_eq!(policy_of_c3("c4o15"), policy_of_c3("c4o10"));
}

#[test]
fn a_threat_hears_its_rays_and_no_other_cell() {
    // With these silent, the value comes from the threats alone.
    let silent = [layout::REGION.name, layout::TRUNK.name, threats::layout::TOP.name];
    let mut rng = Pcg64::seed_from_u64(6);
    let weights = Weights::from_fn(Architecture::Threats, Rule::Freestyle, |tensor, _| {
        if silent.contains(&tensor.name) {
            0
        } else {
            rng.random_range(-tensor.one / 2..=tensor.one / 2) as i16
        }
    });
    let network = Arc::new(Network::new(&weights, Rule::Freestyle));
    let value = |moves: &str| {
        fresh_opinion(Some(&network), &Position::from_moves(Rule::Freestyle, Size::default(), moves).unwrap())
            .0
    };
    // Black would make a three on the third row. No line of those cells meets j8, but one from j8 crosses theirs.
    assert_ne!(value("c3o15d3n12"), value("c3o15d3j8"));
    assert_eq!(value("c3o15d3n12"), value("c3o15d3m12"));
}

#[test]
fn a_true_foul_is_told_from_a_double_three_that_is_none() {
    let fouls = |moves: &str| {
        let (position, mut found) =
            (Position::from_moves(Rule::Renju, Size::default(), moves).unwrap(), Vec::new());
        features::fouls(&mut Board::new(Portable, &position), |point, row| {
            found.push((point.to_string(), row >= features::FOULS / 2));
        });
        found
    };
    assert!(fouls("f8a1g8c1h9e1h10g1").contains(&("h8".into(), true)));
    // The row's three can become an open four only on i8, where Black would have six in a column.
    let moves = "f8d8g8c1h9e1h10g1i5a3i6a5i7a7i9a9i10a11";
    assert!(fouls(moves).contains(&("h8".into(), false)), "{:?}", fouls(moves));
}

#[test]
fn every_rule_ships_with_the_newest_architecture() {
    for rule in Rule::ALL {
        let weights = Weights::embedded(rule);
        assert_eq!((weights.rule(), weights.architecture()), (rule, Architecture::Threats));
    }
}

#[test]
fn a_weight_file_round_trips_and_damage_is_named() {
    let mut rng = Pcg64::seed_from_u64(5);
    let [old, _, weights] =
        Architecture::ALL.map(|architecture| random_weights(&mut rng, architecture, Rule::Renju));
    assert_eq!(Weights::from_bytes(&old.to_bytes()), Ok(old));
    let file = weights.to_bytes();
    assert_eq!(Weights::from_bytes(&file), Ok(weights));
    let with = |index: usize, byte: u8| [&file[..index], &[byte], &file[index + 1..]].concat();
    let cases = [
        (Vec::new(), "TENGEN-W"),
        (file[..5000].to_vec(), "5000 bytes"),
        (with(8, 99), "version 99"),
        (with(9, 3), "rule 3"),
        (with(12, b'w'), "architecture \"thweats\""),
        (file[..20].to_vec(), "ends in its header"),
        (with(5000, !file[5000]), "checksum"),
    ];
    for (damaged, cause) in cases {
        assert!(Weights::from_bytes(&damaged).unwrap_err().to_string().contains(cause), "{cause}");
    }
}
