//! The computer opponent. It takes the quickest forced win in sight, or else puts off the opponent's.

use rand::Rng;
use rand::seq::SliceRandom;

use super::TicTacToe;
use crate::grid::Point;

/// A move, or `None` if the game is over. Chance decides between equal ones.
pub fn best_move(game: &TicTacToe, rng: &mut impl Rng) -> Option<Point> {
    let mut cells: Vec<Point> = game.free().iter().filter(|_| game.outcome().is_none()).collect();
    cells.shuffle(rng);
    // Twice the distance from the centre, which keeps it whole on a board of even size.
    cells.sort_by_key(|cell| {
        [cell.x(), cell.y()].map(|at| (2 * at + 1).abs_diff(game.size())).into_iter().max()
    });
    let horizon = horizon(game);
    for moves in 0..horizon {
        if let Some(&cell) = cells.iter().find(|&&cell| is_lost(&game.after(cell), moves)) {
            return Some(cell);
        }
    }
    let holds_out = |moves| cells.iter().find(|&&cell| !can_win(&game.after(cell), moves));
    (0..=horizon).rev().find_map(holds_out).copied()
}

/// How many moves of one side it looks ahead. Five see a 3x3 game to its end.
fn horizon(game: &TicTacToe) -> usize {
    match game.size() {
        3 => 5,
        4 => 4,
        _ => 3,
    }
}

/// Whether the side to move wins within this many of its moves, whatever the other does.
fn can_win(game: &TicTacToe, moves: usize) -> bool {
    moves > 0
        && game.outcome().is_none()
        && (game.winning_cell(game.to_move()).is_some()
            || moves > 1 && game.free().iter().any(|cell| is_lost(&game.after(cell), moves - 1)))
}

/// Whether the side to move has lost, or will within this many of the other's moves.
fn is_lost(game: &TicTacToe, moves: usize) -> bool {
    if game.outcome().is_some() {
        return game.line().is_some();
    }
    // The block and the win are the likeliest ways out, and one way out ends the search.
    let urgent = [game.to_move(), !game.to_move()].into_iter().filter_map(|color| game.winning_cell(color));
    moves > 0 && urgent.chain(game.free().iter()).all(|cell| can_win(&game.after(cell), moves))
}
