//! Telling the games that are as good as over, which would otherwise take most of the time.

/// Few games are turned round from a score beyond this, and a third of self-play's scores are.
pub const DECIDED: i32 = 700;

/// A dead draw: this many plies in a row within this score, once the game is this long.
const PLIES: usize = 12;
const SCORE: i32 = 35;
const FROM: usize = 50;

/// Counts the plies in a row whose score was near zero.
#[derive(Default)]
pub struct DrawAdjudicator(usize);

impl DrawAdjudicator {
    /// Notes a search's score with this many stones on the board, and says whether the game is dead.
    pub fn is_drawn(&mut self, score: i32, stones: usize) -> bool {
        self.0 = if score.abs() <= SCORE && stones >= FROM { self.0 + 1 } else { 0 };
        self.0 >= PLIES
    }
}
