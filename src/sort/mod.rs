//! Step 2, sort: a cell's four shapes sorted into one threat rank, and what follows from the ranks:
//! fouls, wins that need no search, forced moves and true defences.

mod board;
mod defence;
mod foul;
mod rank;
mod ranks;
mod stencil;
#[cfg(test)]
pub mod tests;
mod wins;

pub use board::Board;
pub use defence::Threat;
pub use rank::Rank;
pub use stencil::Stencil;
