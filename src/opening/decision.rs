//! What the engine decides in one turn of an opening.

use super::Action;
use crate::engine::Line;
use crate::grid::{Color, Point};

/// A score within this of zero is even: neither side expects more than 54%.
pub const EVEN: i32 = 32;

/// All that a player does before the turn passes or a colour is chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// To be applied in order.
    pub actions: Vec<Action>,
    /// If taking White ends the opening, the move to go on with.
    pub next_move: Option<Point>,
}

impl Decision {
    pub(super) fn of(actions: impl IntoIterator<Item = Action>) -> Self {
        Self { actions: actions.into_iter().collect(), next_move: None }
    }

    pub(super) fn of_cells(points: impl IntoIterator<Item = Point>) -> Self {
        Self::of(points.into_iter().map(Action::Cell))
    }

    /// The line is that of White, who moves next.
    pub(super) fn better_colour(line: &Line) -> Self {
        let prefers_black = line.score.value() < 0;
        Self { next_move: (!prefers_black).then_some(line.pv[0]), ..Self::take_black_if(prefers_black) }
    }

    pub(super) fn take_black_if(condition: bool) -> Self {
        Self::of([Action::Take(if condition { Color::Black } else { Color::White })])
    }

    /// The cells that the actions name.
    pub fn cells(&self) -> Vec<Point> {
        let cell = |action: &Action| if let Action::Cell(point) = *action { Some(point) } else { None };
        self.actions.iter().filter_map(cell).collect()
    }
}
