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
//!
//! | For | See |
//! |---|---|
//! | Rules, legal moves, fouls, symmetries and keys | [`Position`] |
//! | Best moves, with progress and a way to stop | [`Engine::search`], [`Limits`], [`Stop`] |
//! | Forced wins and their proofs | [`Engine::solve`], [`Proof`], [`ProofStep`] |
//! | The network's value and policy; the threats on the board | [`Engine::evaluate`], [`Threats`] |
//! | Game trees and their files | [`record`] |
//! | Swap2 and the other opening rules | [`opening`] |
//! | One game in play: turns, undo, clocks | [`play`] |
//! | The mistakes of a game | [`review`] |
//! | A database of positions, with games, analysis and proofs | `book`, behind the feature of that name |
//!
//! None of the rest needs the default features, which add the two programs. Without them the crate also builds for
//! `wasm32-unknown-unknown`.

// Each group uses only those above it.
mod platform;

mod game;
mod grid;

mod engine;
mod evaluate;
mod scan;
mod search;
mod solve;
mod sort;

#[cfg(feature = "book")]
pub mod book;
pub mod opening;
pub mod play;
pub mod record;
pub mod review;

mod puzzle;

#[cfg(feature = "internal-backend")]
mod backend;

#[cfg(feature = "cli")]
mod app;

#[doc(hidden)]
pub mod internal;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

pub use engine::{Engine, Evaluation, Limits, Line, Prior, Report, Score, Solution, Stop, Threats};
pub use game::{Ending, Error, Foul, Outcome, Place, Position, Rule, parse_moves};
pub use grid::{Color, Point, Size, Symmetry};
pub use puzzle::flip;
pub use scan::Shape;
pub use solve::{Proof, ProofStep, Verdict, WinKind};
pub use sort::{Rank, Threat};
