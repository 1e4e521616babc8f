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
mod grid;

mod error;

#[cfg(feature = "cli")]
mod bounded;

#[cfg(feature = "cli")]
mod jsonl;

mod simd;

mod game;

pub mod flip;

#[cfg(feature = "cli")]
mod tictactoe;

mod scan;

mod sort;

mod evaluate;

mod solve;

mod search;

mod engine;

#[cfg(feature = "cli")]
mod answer;

#[cfg(feature = "cli")]
mod opening;

#[cfg(feature = "cli")]
mod record;

#[cfg(feature = "cli")]
mod protocol;

#[cfg(feature = "cli")]
mod table;

#[cfg(feature = "cli")]
mod page;

#[cfg(feature = "cli")]
mod review;

#[cfg(feature = "cli")]
mod arena;

#[cfg(feature = "cli")]
mod train;

#[cfg(feature = "web")]
mod web;

#[cfg(feature = "cli")]
mod cli;

#[cfg(all(feature = "cli", any(test, fuzzing)))]
mod fuzz;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use engine::{Engine, Limits, Line, Report, Score, Solution, Stop};
pub use error::Error;
pub use game::{Foul, Outcome, Position, Rule};
pub use grid::{Color, Point, Size};
pub use solve::{Proof, Verdict, WinKind};

/// What our own programs, benches and tests need. Nothing here is stable.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::main as cli_main;
    pub use crate::evaluate::{Evaluator, Network, Weights};
    #[cfg(all(feature = "cli", fuzzing))]
    pub use crate::fuzz::TARGETS;
    pub use crate::game::parse_moves;
    pub use crate::grid::Symmetry;
    #[cfg(feature = "cli")]
    pub use crate::opening::{
        Action, Decision, Judge, Opening, OpeningRule, Player, Step, decide, opening_name,
    };
    #[cfg(feature = "cli")]
    pub use crate::protocol::{run as run_protocol, run_stdio};
    pub use crate::simd::{Isa, Portable, Simd};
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
