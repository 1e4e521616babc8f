//! Step 4, search: principal variation search on a pool of threads that share one transposition table.
//!
//! [`driver`] deepens, [`root`] and [`node`] search, [`pruning`] and [`depth`] select, [`quiescence`] ends each line, and [`params`]
//! holds every margin. In play, nothing is allocated between the start of an iteration and its end.

mod adviser;
mod budget;
mod correction;
mod depth;
mod driver;
mod histories;
mod history;
mod history_score;
mod moves;
mod multi_pv;
mod node;
mod params;
mod pruning;
mod quiescence;
mod root;
mod situation;
#[cfg(test)]
mod tests;
mod transposition;
mod trend;
mod worker;

pub use adviser::SearchAdviser;
pub use budget::Budget;
pub use driver::{Search, SearchResult};
pub use histories::Histories;
pub use params::Params;
pub use root::root_moves;
pub use transposition::TranspositionTable;

/// Depth is fractional: this many units make a ply.
const PLY: i32 = 64;
/// No line is searched past this ply; the leaf's fours may go further.
const MAX_PLY: usize = 128;
