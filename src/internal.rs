//! What our own programs, benches and tests need beyond the public API. Nothing here is stable.

#[cfg(feature = "cli")]
pub use crate::app::*;
pub use crate::engine::signature;
pub use crate::evaluate::{Evaluator, Network, Weights};
pub use crate::game::parse_moves;
// Public too. The tests of earlier releases, which are run against this one, look for it here.
pub use crate::grid::Symmetry;
pub use crate::platform::pages::return_large_blocks;
pub use crate::platform::simd::{Isa, Portable, Simd};
pub use crate::puzzle::tictactoe;
pub use crate::search::Params;
pub use crate::sort::Board;
use crate::{Color, Error, Point, Position, Rule, Size};

/// A position in which a stone without a colour is dead.
pub fn set_up(
    rule: Rule,
    size: Size,
    stones: &[(Point, Option<Color>)],
    to_move: Color,
) -> Result<Position, Error> {
    Position::set_up(rule, size, stones.iter().copied(), to_move)
}

/// For the static site, which has no server.
#[cfg(feature = "internal-backend")]
pub mod backend {
    pub use crate::backend::*;
}
