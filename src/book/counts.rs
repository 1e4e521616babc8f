//! How games ended.

use std::ops::AddAssign;

use serde::Serialize;

use crate::game::Outcome;
use crate::grid::Color;

/// Games by their result. Those without one count only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// All of them.
    pub games: i64,
    /// Those that Black won.
    pub black: i64,
    /// Those that were drawn.
    pub draws: i64,
    /// Those that White won.
    pub white: i64,
}

impl Counts {
    /// One game, or with a `sign` of -1 its removal.
    pub(super) fn of(result: Option<Outcome>, sign: i64) -> Self {
        let count = |outcome| sign * i64::from(result == Some(outcome));
        Self {
            games: sign,
            black: count(Outcome::Win(Color::Black)),
            draws: count(Outcome::Draw),
            white: count(Outcome::Win(Color::White)),
        }
    }

    /// One side's points, where a draw and a game without a result each give a half.
    pub fn points(self, color: Color) -> f64 {
        let lead = [self.black as f64 - self.white as f64, self.white as f64 - self.black as f64][color];
        (self.games as f64 + lead) / 2.0
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.games = self.games.saturating_add(other.games);
        self.black = self.black.saturating_add(other.black);
        self.draws = self.draws.saturating_add(other.draws);
        self.white = self.white.saturating_add(other.white);
    }
}
