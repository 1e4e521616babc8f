//! Whether a search finds an opening even.

use crate::engine::{Engine, Limits};
use crate::game::{Error, Position};

/// A test of balance.
#[derive(Clone, Copy, Debug)]
pub struct Balance {
    /// The size of the deciding search.
    pub nodes: u64,
    /// How far the expected result, from 0 to 1, may lie from a half.
    pub within: f64,
}

impl Balance {
    /// Whether the opening passes. This clears the engine and sets its seed, so that the answer depends only on
    /// the opening and any number of engines can share the work.
    pub fn holds(&self, opening: &Position, engine: &mut Engine) -> Result<bool, Error> {
        engine.set_seed(Some(0));
        engine.clear();
        // Most random openings are lopsided, and a glance is enough to see it.
        for (share, slack) in [(64, 0.2), (8, 0.1), (1, 0.0)] {
            let report =
                engine.best_move(opening, &Limits::default().with_nodes(self.nodes.div_ceil(share)))?;
            if (report.score().win_rate() - 0.5).abs() > self.within + slack {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
