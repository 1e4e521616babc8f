use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::game::{Position, Rule};
use crate::grid::Symmetry;
use crate::simd::{Isa, Portable, dispatch};
use crate::sort::tests::random_game;

fn random_weights(rng: &mut Pcg64, rule: Rule) -> Weights {
    Weights::from_fn(rule, |tensor, _| rng.random_range(-tensor.one / 4..=tensor.one / 4) as i16)
}

fn opinion<S: Simd>(evaluator: &mut Evaluator, board: &Board<S>) -> (i32, Vec<(Point, i32)>) {
    let mut policy = Vec::new();
    evaluator.policy(board, board.empty().iter(), |point, odds| policy.push((point, odds)));
    (evaluator.value(board), policy)
}

fn fresh_opinion(network: Option<&Arc<Network>>, position: &Position) -> (i32, Vec<(Point, i32)>) {
    let board = Board::new(Portable, position);
    opinion(&mut Evaluator::new(network, &board), &board)
}

#[test]
fn the_lazy_sums_agree_with_fresh_ones_on_every_instruction_set() {
    let mut rng = Pcg64::seed_from_u64(3);
    for rule in Rule::ALL {
        let network = Arc::new(Network::new(&random_weights(&mut rng, rule), rule));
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
                    assert_eq!(opinion(&mut evaluator, &board), fresh_opinion(Some(&network), &game[target]));
                    // A side branch leaves a frame that is not on the path.
                    board.make(board.empty().iter().next().unwrap());
                    evaluator.value(&board);
                    board.undo();
                }
            });
        }
    }
}

#[test]
fn symmetric_positions_get_equal_evaluations() {
    let mut rng = Pcg64::seed_from_u64(4);
    for rule in Rule::ALL {
        let network = Arc::new(Network::new(&random_weights(&mut rng, rule), rule));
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
fn a_weight_file_round_trips_and_damage_is_named() {
    let weights = random_weights(&mut Pcg64::seed_from_u64(5), Rule::Renju);
    let file = weights.to_bytes();
    assert_eq!(Weights::from_bytes(&file), Ok(weights));
    let with = |index: usize, byte: u8| [&file[..index], &[byte], &file[index + 1..]].concat();
    let cases = [
        (Vec::new(), "TENGEN-W"),
        (file[..5000].to_vec(), "5000 bytes"),
        (with(8, 99), "version 99"),
        (with(9, 3), "rule 3"),
        (with(5000, !file[5000]), "checksum"),
    ];
    for (damaged, cause) in cases {
        assert!(Weights::from_bytes(&damaged).unwrap_err().to_string().contains(cause), "{cause}");
    }
}
