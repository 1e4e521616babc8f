//! How a limit of memory is shared out between the network, the threads and the tables.

use crate::search::{Budget, TranspositionTable};

const MIB: usize = 1 << 20;
/// The code, the stacks and the embedded weights of a program such as `pbrain-tengen`.
const PROGRAM: usize = 10 * MIB;
/// The unfolded network, the weights that it is made from, and the scan's tables for every rule.
const NETWORK: usize = 10 * MIB;
/// A thread's histories, its board, and its accumulator and stack at the greatest depth.
const PER_THREAD: usize = 5 * MIB;
const SMALLEST: usize = MIB / 4;
const LARGEST_DEFAULT: usize = 256 * MIB;
/// A search without a limit, such as pondering, is sized as if it took this many nodes.
const OPEN_ENDED_NODES: f64 = 2e6;
const NODES_PER_SECOND: f64 = 1e6;
const BYTES_PER_NODE: f64 = 32.0;

/// The size of a table that holds a search.
pub fn fitting_table(budget: &Budget, threads: usize) -> usize {
    let nodes = match (budget.hard.time, budget.hard.nodes.unwrap_or(u64::MAX)) {
        (None, u64::MAX) => OPEN_ENDED_NODES.min(200.0 * 1.6_f64.powi(budget.depth as i32)),
        (None, nodes) => nodes as f64,
        (Some(time), nodes) => (time.as_secs_f64() * NODES_PER_SECOND * threads as f64).min(nodes as f64),
    };
    ((nodes * BYTES_PER_NODE) as usize).clamp(MIB, LARGEST_DEFAULT).next_power_of_two()
}

/// What the user has said about memory, and the table that follows from it.
#[derive(Default)]
pub struct Memory {
    pub hash: Option<usize>,
    pub process: Option<usize>,
    pub engine: Option<usize>,
    /// With the size that was asked for.
    table: Option<(usize, TranspositionTable)>,
}

impl Memory {
    pub fn clear(&mut self) {
        self.table = None;
    }

    /// The table for a search. By default it grows with the searches and no faster, because a table that
    /// fits the cache is quicker and a fresh page costs time.
    pub fn table(&mut self, budget: &Budget, threads: usize) -> &TranspositionTable {
        let fitting = fitting_table(budget, threads);
        let default = fitting.max(self.table.as_ref().map_or(0, |table| table.0));
        let bytes = self.hash.unwrap_or(default).min(self.allowed(threads)).max(SMALLEST);

        self.table.take_if(|table| table.0 != bytes);
        let (_, table) = self.table.get_or_insert_with(|| {
            let table = TranspositionTable::new(bytes);
            // Large pages are all cleared within the first few nodes, which only a long search can afford.
            if bytes <= fitting {
                table.prefer_large_pages();
            }
            (bytes, table)
        });
        table.next_generation();
        table
    }

    /// The most that the solver's tables may grow to, beside the transposition table.
    pub fn solver_size(&self, threads: usize) -> usize {
        // Its adviser's search has each thread's memory a second time.
        let left = self.allowed(2 * threads).saturating_sub(self.table.as_ref().map_or(0, |table| table.0));
        self.hash.unwrap_or(LARGEST_DEFAULT).min(left).max(SMALLEST)
    }

    /// The threads may take three quarters of the room. More would gain less than the table loses.
    pub fn most_threads(&self) -> usize {
        (self.room() / 4 * 3 / PER_THREAD).max(1)
    }

    /// What is left for the tables.
    fn allowed(&self, threads: usize) -> usize {
        self.room().saturating_sub(threads * PER_THREAD)
    }

    /// What the limits leave for the threads and the tables together.
    fn room(&self) -> usize {
        let by_process = self.process.map(|limit| limit.saturating_sub(PROGRAM));
        by_process.into_iter().chain(self.engine).min().unwrap_or(usize::MAX).saturating_sub(NETWORK)
    }
}
