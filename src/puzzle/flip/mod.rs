//! The flip puzzle and its solver.
//!
//! Nine cells, numbered 0 to 8 row by row, each show `+` or `-`. A move picks a cell that shows `+` and
//! flips it with some neighbours: a corner flips its square of four, an edge its side of the board, and
//! the centre its cross. The puzzle is won at `++++-++++` and lost at `---------`.
//!
//! ```
//! use tengen::flip::State;
//!
//! let moves = State::start().solve().expect("the start can be won");
//! assert_eq!(moves.len(), 11);
//! let end = moves.into_iter().try_fold(State::start(), State::play)?;
//! assert!(end.is_won());
//!
//! assert_eq!("---------".parse::<State>()?.solve(), None);
//! # Ok::<(), tengen::Error>(())
//! ```

mod solve;
mod state;

pub use state::State;
