//! What one thread carries from search to search.

use super::history::History;
use super::history_score::{HistoryScore, Row};
use crate::sort::Rank;

/// How far searches have come out above the value, for one colour to move.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct CorrectionHistory {
    pub by_last_move: Row,
    /// By the best rank that the mover has, and the best that the opponent has.
    pub by_ranks: [[HistoryScore; Rank::COUNT]; Rank::COUNT],
}

/// Which moves have cut off, and where the value has erred.
#[derive(bytemuck::Zeroable)]
pub struct Histories {
    pub(super) history: History,
    pub(super) correction: [CorrectionHistory; 2],
}

impl Histories {
    /// Nothing learned yet. It is too large for the stack.
    pub fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }
}
