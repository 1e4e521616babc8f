//! The positions of a search, shared by its threads and kept within a limit of memory.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::node::{Node, Searched, Status, Turn};
use crate::solve::keys::KeyMap;

/// Each has a lock of its own, so that threads seldom wait.
const SHARDS: usize = 32;
/// An entry, its share of the map's spare room, and the allocator's own.
const ENTRY_BYTES: usize = 160;

enum State {
    Open(Box<Node>),
    Settled {
        status: Status,
        work: u64,
        /// Whether the entry's bytes stand for a part of the proof, as a defender's do.
        holds_proof: bool,
    },
}

struct Entry {
    state: State,
    bytes: usize,
}

impl Entry {
    /// The work that would be lost with it, if it can be dropped. A win cannot while another position uses it,
    /// since its memory would not come free.
    fn worth(&self) -> Option<u64> {
        match &self.state {
            State::Open(node) => (node.visitors == 0).then_some(node.work),
            State::Settled { status: Status::Won(win), holds_proof: true, .. } if win.is_shared() => None,
            State::Settled { status: Status::Won(_), work, .. } => Some(*work),
            State::Settled { .. } => Some(0),
        }
    }
}

#[derive(Default)]
struct Shard {
    entries: KeyMap<Entry>,
    bytes: usize,
}

impl Shard {
    /// Drops the cheaper half of what can be dropped. Their parents keep their numbers.
    fn collect(&mut self) {
        let mut worths: Vec<u64> = self.entries.values().filter_map(Entry::worth).collect();
        worths.sort_unstable();
        let median = worths.get(worths.len() / 2).copied().unwrap_or(0);
        self.entries.retain(|_, entry| entry.worth().is_none_or(|worth| worth > median));
        self.bytes = self.entries.values().map(|entry| entry.bytes).sum();
    }
}

pub struct ProofTable {
    shards: [Mutex<Shard>; SHARDS],
    bytes_per_shard: usize,
}

impl ProofTable {
    pub fn new(bytes: usize) -> Self {
        Self { shards: Default::default(), bytes_per_shard: bytes / SHARDS }
    }

    /// The map itself uses the key's lowest and highest bits.
    fn shard(&self, key: u64) -> MutexGuard<'_, Shard> {
        self.shards[(key >> 40) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a position, unless another thread has. Returns false if the memory is used up.
    pub fn insert(&self, key: u64, node: Node) -> bool {
        let (mut shard, bytes) = (self.shard(key), ENTRY_BYTES + node.bytes());
        let mut has_room = true;
        if shard.bytes + bytes > self.bytes_per_shard {
            shard.collect();
            has_room = shard.bytes <= self.bytes_per_shard / 8 * 7;
        }
        shard.bytes += bytes;
        shard.entries.entry(key).or_insert_with(|| Entry { state: State::Open(Box::new(node)), bytes });
        has_room
    }

    /// Records a visit to a child, and tells what to do next, if the position is known. While it is open, `next` decides.
    pub fn advance(
        &self,
        key: u64,
        searched: Option<Searched>,
        next: impl FnOnce(&mut Node) -> Turn,
    ) -> Option<Turn> {
        let mut shard = self.shard(key);
        let entry = shard.entries.get_mut(&key)?;
        let node = match &mut entry.state {
            State::Open(node) => node,
            State::Settled { status, .. } => return Some(Turn::Leave(status.clone())),
        };
        let Some(status) = searched.and_then(|searched| node.record(searched)) else {
            return Some(next(node));
        };
        entry.state =
            State::Settled { status: status.clone(), work: node.work, holds_proof: node.holds_proof() };
        Some(Turn::Leave(status))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Point;
    use crate::solve::attack::Attack;

    #[test]
    fn a_win_is_dropped_only_once_no_other_position_uses_it() {
        let win = Attack::new(Point::default(), Vec::new(), Some(Attack::last(Point::default())));
        let mut shard = Shard::default();
        for (key, holds_proof, bytes) in [(1, true, 100), (2, false, 20)] {
            let state = State::Settled { status: Status::Won(win.clone()), work: 5, holds_proof };
            shard.entries.insert(key, Entry { state, bytes });
        }
        shard.collect();
        assert_eq!(shard.bytes, 100);
        drop(win);
        shard.collect();
        assert_eq!(shard.bytes, 0);
    }
}
