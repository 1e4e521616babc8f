//! Zobrist keys: a position's key is the XOR of one constant for each stone, for the turn and for the game.
//!
//! Users store these keys, so the constants never change.

use super::Position;
use crate::grid::{Color, Point, Symmetry};

pub const TURN_KEY: u64 = mix(3 * Point::COUNT);

/// A well-mixed constant for each number: SplitMix64's output function.
const fn mix(number: usize) -> u64 {
    let z = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

#[inline(always)]
pub const fn stone_key(point: Point, color: Color) -> u64 {
    mix(color as usize * Point::COUNT + point.index())
}

impl Position {
    /// The Zobrist key of the rule, the size, the stones and the side to move. The order of the moves plays no
    /// part. It is the same on every platform and in every release.
    pub fn key(&self) -> u64 {
        self.key_of_image(|point| point)
    }

    /// A key that is the same however the board is turned or mirrored.
    ///
    /// ```
    /// use tengen::{Position, Rule, Size};
    ///
    /// let key = |moves| Position::from_moves(Rule::Renju, Size::default(), moves).unwrap().canonical_key();
    /// assert_eq!(key("h8 i9 j8"), key("f8 g7 h8"));
    /// assert_ne!(key("h8 i9 j8"), key("i9 h8 j8"));
    /// ```
    pub fn canonical_key(&self) -> u64 {
        self.key_under(self.canonical_symmetry())
    }

    /// The symmetry that gives the position whose [`key`](Self::key) is the canonical one. Apply it to a move
    /// to store that under the canonical key, and its [inverse](Symmetry::inverse) to get the move back.
    pub fn canonical_symmetry(&self) -> Symmetry {
        Symmetry::all(self.size()).min_by_key(|&symmetry| self.key_under(symmetry)).unwrap_or_default()
    }

    pub(crate) fn key_under(&self, symmetry: Symmetry) -> u64 {
        self.key_of_image(|point| symmetry.apply(point, self.size()))
    }

    fn key_of_image(&self, image: impl Fn(Point) -> Point) -> u64 {
        // The game is part of the key, so one transposition table can serve any series of positions.
        let corner = Point::at(self.size().width(), self.size().height());
        let mut key = mix((4 + self.rule() as usize) * Point::COUNT + corner.index());
        key ^= [0, TURN_KEY][self.to_move()];
        for color in Color::BOTH {
            key = self.stones(color).iter().fold(key, |key, point| key ^ stone_key(image(point), color));
        }
        self.dead_stones().iter().fold(key, |key, point| key ^ mix(2 * Point::COUNT + image(point).index()))
    }
}
