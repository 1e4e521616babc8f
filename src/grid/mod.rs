//! The geometry of a board: points, colours, sizes, sets of points and symmetries.

mod bitboard;
mod color;
mod point;
mod size;
mod symmetry;

pub use bitboard::Bitboard;
pub use color::Color;
pub use point::{Direction, Point};
pub use size::Size;
pub use symmetry::Symmetry;
