//! What one thread carries from search to search.

use super::correction::CorrectionHistory;
use super::history::History;

/// Which moves have cut off, and where the value has erred.
#[derive(bytemuck::Zeroable)]
pub struct Histories {
    pub(super) history: History,
    /// For each colour to move.
    pub(super) correction: [CorrectionHistory; 2],
}

impl Histories {
    /// Nothing learned yet. It is too large for the stack.
    pub fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }
}
