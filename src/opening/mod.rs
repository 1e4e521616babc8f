//! How games begin: the opening rules, and random, balanced and named openings.
//!
//! An [`Opening`] referees the first stones and the choice of colours, whoever plays them, and
//! [`Opening::decide`] lets the engine take any role.
//!
//! ```
//! use tengen::opening::{Action, Opening, OpeningRule, Player, Step};
//! use tengen::{Engine, Limits, Position, Rule, Size, Stop};
//!
//! let mut opening = Opening::new(OpeningRule::Swap2, Position::new(Rule::Standard, Size::default()))?;
//! for cell in ["h8", "a1", "i9"] {
//!     opening.apply(Action::Cell(cell.parse()?))?;
//! }
//! assert_eq!(opening.turn(), Some((Player::Second, Step::ChooseOrAdd)));
//!
//! let limits = Limits::default().with_nodes(5_000);
//! let decision = opening.decide(&mut Engine::new(), &limits, &Stop::default())?;
//! assert_eq!(decision.actions, [Action::Take(tengen::Color::Black)]);
//! # Ok::<(), tengen::Error>(())
//! ```

mod decision;
mod even;
mod fifths;
mod file;
mod judge;
mod prompt;
mod random;
mod referee;
mod rules;
mod sets;
mod shape;
mod strategy;
mod taraguchi;

pub use decision::Decision;
pub(crate) use decision::EVEN;
pub use even::even_out;
#[cfg(feature = "cli")]
pub(crate) use file::parse_cut_openings;
pub use file::{as_moves, as_offsets, parse_openings};
pub(crate) use random::is_new;
pub use random::random_openings;
pub use referee::Opening;
pub use rules::{Action, OpeningRule, Player, Step};
pub use sets::{balanced_openings, named_openings, opening_name};
pub(crate) use shape::distinct_moves;
