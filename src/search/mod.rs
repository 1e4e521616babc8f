//! Step 4, search: principal variation search on a pool of threads that share one hash table.
//!
//! [`driver`] deepens, [`root`] and [`node`] search, [`leaf`] ends each line, and [`params`] holds every
//! margin. Nothing is allocated between the start of an iteration and its end.

mod budget;
mod correction;
mod driver;
mod experience;
mod history;
mod leaf;
mod moves;
mod node;
mod params;
mod root;
mod select;
mod split;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod worker;

pub use budget::Budget;
pub use driver::{Search, Summary};
pub use experience::Experience;
pub use params::Params;
pub use root::root_moves;
pub use table::Table;

/// Depth is fractional: this many units make a ply.
const PLY: i32 = 64;
/// No line is searched past this ply; the leaf's fours may go further.
const MAX_PLY: usize = 128;
