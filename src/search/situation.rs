//! What positions have in common, so that the histories can carry a lesson from one to another.

use super::history_score::place;
use crate::grid::{Bitboard, Color};
use crate::platform::simd::Simd;
use crate::sort::{Board, Rank};

/// The number of hashes that a set of cells can have.
pub const HASHES: usize = 4096;

/// The indices of one position into the histories. In each pair the opponent comes first.
#[derive(Clone, Copy)]
pub struct Situation {
    pub to_move: Color,
    /// The best rank of each side.
    pub best: [Rank; 2],
    /// The [`place`] of each side's last move.
    pub recent: [usize; 2],
    /// A hash of the cells where each side makes an open three or better. Quiet moves leave those as they are,
    /// so it names the fight as the pawn structure names a position in chess.
    pub threats: [usize; 2],
}

impl Situation {
    #[inline(always)]
    pub fn new<S: Simd>(board: &Board<S>) -> Self {
        let (us, [last, own]) = (board.to_move(), board.recent());
        Self {
            to_move: us,
            best: [board.best(!us), board.best(us)],
            recent: [last.map_or(0, place), own.map_or(0, place)],
            threats: [hash(&board.at_least(Rank::Three, !us)), hash(&board.at_least(Rank::Three, us))],
        }
    }
}

/// Multiplicative hashing with a factor for each row, which unlike a running hash is one vectorised sum.
#[inline(always)]
fn hash(cells: &Bitboard) -> usize {
    const FACTORS: [u32; Bitboard::ROWS] = {
        let (mut factors, mut row) = ([0x9E37_79B1_u32; _], 0);
        while row < Bitboard::ROWS {
            factors[row] = factors[row].wrapping_pow(row as u32 + 1);
            row += 1;
        }
        factors
    };
    let mut sum = 0_u32;
    for (row, factor) in cells.rows().iter().zip(&FACTORS) {
        sum = sum.wrapping_add(row.wrapping_mul(*factor));
    }
    (sum >> (u32::BITS - HASHES.ilog2())) as usize
}
