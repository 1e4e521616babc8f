//! A gomoku and renju engine.
//!
//! Build a [`Position`], hand it to an [`Engine`] with some [`Limits`], and read the [`Report`].
//!
//! ```
//! use tengen::{Engine, Limits, Position, Rule, Size};
//!
//! let position = Position::from_moves(Rule::Renju, Size::default(), "h8 g8 i8 a1 j8 a3 k8 a5")?;
//! let report = Engine::new().best_move(&position, &Limits::default().with_nodes(10_000))?;
//! assert_eq!(report.best_move().to_string(), "l8");
//! assert_eq!(report.score().mate(), Some(1));
//! # Ok::<(), tengen::Error>(())
//! ```

// Parts of the pipeline serve only the trainer, the commands and the server.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

// Each module uses only those above it.
mod platform;

mod grid;

mod game;

mod scan;

mod sort;

mod evaluate;

mod solve;

mod search;

mod engine;

#[cfg(feature = "cli")]
mod record;

#[cfg(feature = "cli")]
mod opening;

#[cfg(feature = "cli")]
mod play;

#[cfg(feature = "cli")]
mod review;

mod puzzle;

#[cfg(feature = "cli")]
mod app;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use engine::{Engine, Limits, Line, Report, Score, Solution, Stop};
pub use game::{Error, Foul, Outcome, Position, Rule};
pub use grid::{Color, Point, Size};
pub use puzzle::flip;
pub use solve::{Proof, Verdict, WinKind};

/// What our own programs, benches and tests need. Nothing here is stable.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::app::cli::main as cli_main;
    #[cfg(all(feature = "cli", fuzzing))]
    pub use crate::app::fuzz::TARGETS;
    #[cfg(feature = "cli")]
    pub use crate::app::protocol::{run as run_protocol, run_stdio};
    pub use crate::evaluate::{Evaluator, Network, Weights};
    pub use crate::game::parse_moves;
    pub use crate::grid::Symmetry;
    #[cfg(feature = "cli")]
    pub use crate::opening::{
        Action, Decision, Judge, Opening, OpeningRule, Player, Step, decide, opening_name,
    };
    pub use crate::platform::simd::{Isa, Portable, Simd};
    pub use crate::sort::Board;

    /// A position in which a stone without a colour is dead.
    pub fn set_up(
        rule: crate::Rule,
        size: crate::Size,
        stones: &[(crate::Point, Option<crate::Color>)],
        to_move: crate::Color,
    ) -> Result<crate::Position, crate::Error> {
        crate::Position::set_up(rule, size, stones.iter().copied(), to_move)
    }
}
