use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg64;

use super::{TicTacToe, best_move};
use crate::game::Outcome;
use crate::grid::Color;

const MODES: [&str; 4] = ["00", "01", "10", "11"];

/// Plays every line of the opponent, and returns how many games that made.
fn never_loses(game: &TicTacToe, computer: Color, rng: &mut Pcg64) -> usize {
    match game.outcome() {
        Some(outcome) => {
            assert_ne!(outcome, Outcome::Win(!computer), "{game}");
            1
        }
        None if game.to_move() == computer => {
            never_loses(&game.after(best_move(game, rng).unwrap()), computer, rng)
        }
        None => game.free().iter().map(|cell| never_loses(&game.after(cell), computer, rng)).sum(),
    }
}

#[test]
fn the_computer_never_loses_on_three_by_three() {
    let mut rng = Pcg64::seed_from_u64(1);
    for mode in MODES {
        for computer in Color::BOTH {
            assert!(never_loses(&TicTacToe::new(3, mode.parse().unwrap()).unwrap(), computer, &mut rng) > 50);
        }
    }
}

/// Plain minimax, which knows only the referee.
fn wins(game: &TicTacToe, side: Color, plies: usize) -> bool {
    let mut next = game.free().iter().map(|cell| wins(&game.after(cell), side, plies - 1));
    match game.outcome() {
        Some(outcome) => outcome == Outcome::Win(side),
        None if plies == 0 => false,
        None if game.to_move() == side => next.any(|won| won),
        None => next.all(|won| won),
    }
}

#[test]
fn the_computer_takes_the_quickest_of_the_short_forced_wins() {
    let mut rng = Pcg64::seed_from_u64(2);
    let mut found = [0; 3];
    for (size, mode) in (4..=9).flat_map(|size| MODES.map(|mode| (size, mode))) {
        let mut game = TicTacToe::new(size, mode.parse().unwrap()).unwrap();
        // The reference is too slow to look three moves ahead on a large board.
        let horizon = if size == 4 { 3 } else { 2 };
        for _ in 0..14 {
            let side = game.to_move();
            if let Some(moves) = (0..horizon).find(|moves| wins(&game, side, 2 * moves + 1)) {
                let after = game.after(best_move(&game, &mut rng).unwrap());
                assert!(wins(&after, side, 2 * moves), "mode {mode}\n{game}");
                found[moves] += 1;
            }
            let quiet =
                game.free().iter().map(|cell| game.after(cell)).filter(|next| next.outcome().is_none());
            let Some(next) = quiet.choose(&mut rng) else { break };
            game = next;
        }
    }
    assert!(found.iter().all(|&count| count > 5), "{found:?}");
}

#[test]
fn the_computer_wins_in_three_moves_from_an_empty_large_board() {
    let mut rng = Pcg64::seed_from_u64(3);
    for (size, mode) in [(5, "00"), (7, "01"), (8, "10"), (9, "11")] {
        let game = TicTacToe::new(size, mode.parse().unwrap()).unwrap();
        let game = game.after(best_move(&game, &mut rng).unwrap());
        for reply in game.free().iter().map(|cell| game.after(cell)) {
            assert!(wins(&reply.after(best_move(&reply, &mut rng).unwrap()), Color::Black, 2), "{reply}");
        }
    }
}
