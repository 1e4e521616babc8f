//! Positions and labels as arrays, for the programs in `teacher/`, which fit networks on a GPU.
//!
//! The rules and the features stay here, so those programs need to know neither.

mod lessons;
mod record;
mod tensors;
#[cfg(test)]
mod tests;
mod walks;

pub use lessons::{Lessons, Part};
pub use record::{BLANK, ROW_BYTES, swapped_patterns};
pub use tensors::{read_weights, tensors, write_weights};
pub use walks::{DRAWS, Walks};

/// The positions that a thread takes at a time. They share one board, which is slow to set up.
const CHUNK: usize = 64;
