//! What a tournament needs to know of a finished game, beyond its line in the results file.

use crate::grid::Color;
pub use crate::record::formats::match_results::{MatchGame, MatchInfo, Reason};

impl Reason {
    pub(super) fn is_draw(self) -> bool {
        matches!(self, Self::FullBoard | Self::DrawAfter | Self::LevelScores)
    }

    pub(super) fn because(self, detail: impl Into<String>) -> Forfeit {
        Forfeit { reason: self, detail: detail.into() }
    }
}

/// A loss by misbehaviour.
#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub(super) struct Forfeit {
    pub reason: Reason,
    pub detail: String,
}

impl MatchGame {
    /// The colour that was played by the engine to which the schedule gave `scheduled`.
    pub(super) fn color_of(&self, scheduled: Color) -> Color {
        if self.swapped { !scheduled } else { scheduled }
    }

    /// 0 for a loss, 1 for a draw and 2 for a win, of the engine to which the schedule gave this colour.
    pub(super) fn half_points(&self, scheduled: Color) -> usize {
        self.winner.map_or(1, |winner| if winner == self.color_of(scheduled) { 2 } else { 0 })
    }
}
