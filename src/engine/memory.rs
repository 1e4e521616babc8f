//! How large the hash table is.

use crate::search::Budget;

const MIB: usize = 1 << 20;
/// The program, its weights and the tables of every rule.
const RESERVED: usize = 22 * MIB;
const PER_THREAD: usize = MIB;
const SMALLEST: usize = MIB / 4;
const LARGEST_DEFAULT: usize = 256 * MIB;
/// About what one thread stores in a second.
const BYTES_PER_SECOND: f64 = 12e6;
const BYTES_PER_NODE: f64 = 16.0;

/// What the user has said about memory.
#[derive(Clone, Copy, Default)]
pub struct Memory {
    pub hash: Option<usize>,
    pub process: Option<usize>,
}

impl Memory {
    /// The table for a search, given the present one. By default it grows with the searches and no
    /// faster, because a table that fits the cache is quicker and a fresh page costs time.
    pub fn table_size(self, budget: &Budget, threads: usize, present: usize) -> usize {
        let by_time =
            budget.time.map_or(f64::INFINITY, |time| time.as_secs_f64() * BYTES_PER_SECOND * threads as f64);
        let needed = by_time.min(budget.nodes as f64 * BYTES_PER_NODE).min(LARGEST_DEFAULT as f64) as usize;
        let default = (2 * needed).next_power_of_two().clamp(MIB, LARGEST_DEFAULT).max(present);
        let allowed =
            self.process.map_or(usize::MAX, |limit| limit.saturating_sub(RESERVED + threads * PER_THREAD));
        self.hash.unwrap_or(default).min(allowed).max(SMALLEST)
    }
}
