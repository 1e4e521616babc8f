//! The transposition table, shared by all threads without a lock.
//!
//! A slot is two words: the data, and the key XORed with the data. A slot that two threads wrote at
//! once fails the key test. The whole key is kept, so that a collision cannot pass for a forced win.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::evaluate::score;
use crate::grid::Point;
use crate::platform::pages::prefer_large_pages;
use crate::platform::simd::Simd;

/// Four slots: one cache line.
type Bucket = [[AtomicU64; 2]; 4];
const WORDS: usize = 8;
const NO_MOVE: u64 = Point::COUNT as u64 - 1;
const DEPTH_STEP: i32 = super::PLY / 8;
const AGES: u64 = 1 << 10;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing: only the evaluation is stored.
    None,
    Upper,
    Lower,
    Exact,
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Option<Point>,
    pub score: i32,
    pub value: i32,
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    /// Whether the true score is known to be at least this.
    #[inline(always)]
    pub fn at_least(&self, score: i32) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact) && self.score >= score
    }

    /// Whether the true score is known to be at most this.
    #[inline(always)]
    pub fn at_most(&self, score: i32) -> bool {
        matches!(self.bound, Bound::Upper | Bound::Exact) && self.score <= score
    }

    /// Whether the score is nearer the true one than this guess is.
    #[inline(always)]
    pub fn improves_on(&self, guess: i32) -> bool {
        self.at_least(guess) || self.at_most(guess)
    }

    /// Whether the entry makes a search of this depth needless. A forced win holds at any depth.
    #[inline(always)]
    pub fn settles(&self, alpha: i32, beta: i32, depth: i32) -> bool {
        if self.depth + DEPTH_STEP > depth {
            self.at_least(beta) || self.at_most(alpha)
        } else {
            self.at_least(beta.max(score::FORCED)) || self.at_most(alpha.min(-score::FORCED))
        }
    }

    #[inline(always)]
    fn pack(self, age: u64) -> u64 {
        u64::from(self.score as u16)
            | u64::from(self.value as u16) << 16
            | self.best.map_or(NO_MOVE, |point| point.index() as u64) << 32
            | ((self.depth / DEPTH_STEP).clamp(0, 1023) as u64) << 42
            | (self.bound as u64) << 52
            | age << 54
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        let best = data >> 32 & NO_MOVE;
        Self {
            score: (data as i16).into(),
            value: ((data >> 16) as i16).into(),
            best: (best != NO_MOVE).then(|| Point::from_index(best as usize)),
            depth: (data >> 42 & 1023) as i32 * DEPTH_STEP,
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(data >> 52 & 3) as usize],
        }
    }

    /// Forced wins are stored as counted from their own node, and searched as counted from the root.
    #[inline(always)]
    fn moved_by(self, plies: i32) -> Self {
        let shift = if score::is_forced(self.score) { plies * self.score.signum() } else { 0 };
        Self { score: self.score - shift, ..self }
    }
}

/// Results of earlier searches, by position.
pub struct TranspositionTable {
    /// Plain words come from the system as untouched zero pages, so a large table costs nothing up front.
    words: Box<[AtomicU64]>,
    /// The first word that starts a cache line.
    first: usize,
    buckets: usize,
    age: u64,
}

impl TranspositionTable {
    /// An empty table of about this size, or a smaller one if the system refuses the memory.
    pub fn new(bytes: usize) -> Self {
        let buckets = (bytes / size_of::<Bucket>()).max(1);
        match bytemuck::try_zeroed_slice_box::<AtomicU64>((buckets + 1) * WORDS) {
            Ok(words) => Self { first: words.as_ptr().align_offset(64) % WORDS, words, buckets, age: 0 },
            Err(()) => Self::new(bytes / 2),
        }
    }

    /// Speeds up a table that will be filled, at the price of taking all its memory at once.
    pub fn prefer_large_pages(&self) {
        prefer_large_pages(&self.words);
    }

    /// Marks all entries as left from an earlier search, and so the first to be replaced.
    pub fn next_generation(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn slots(&self, key: u64) -> &[[AtomicU64; 2]] {
        let bucket = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        self.words[self.first + bucket * WORDS..][..WORDS].as_chunks().0
    }

    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, simd: S, key: u64) {
        simd.prefetch(&self.slots(key)[0]);
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        for [check, data] in self.slots(key) {
            let data = data.load(Relaxed);
            if check.load(Relaxed) ^ data == key {
                return Some(Entry::unpack(data).moved_by(ply as i32));
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let slots = self.slots(key);
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let data = slot[1].load(Relaxed);
            let (old, age) = (Entry::unpack(data), (self.age + AGES - (data >> 54)) % AGES);
            if slot[0].load(Relaxed) ^ data == key {
                let decisive = entry.bound == Bound::Exact || score::is_forced(entry.score);
                if !decisive && age == 0 && entry.depth + 3 * super::PLY < old.depth {
                    return;
                }
                entry.best = entry.best.or(old.best);
                victim = slot;
                break;
            }
            let worth = if data == 0 { i32::MIN } else { old.depth - 2 * super::PLY * age as i32 };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data = entry.moved_by(-(ply as i32)).pack(self.age);
        victim[0].store(key ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forced_loss_keeps_its_distance_from_the_node() {
        let table = TranspositionTable::new(4096);
        let best = Some(Point::at(21, 21));
        let entry = Entry { best, score: -score::win_at(9), value: -77, depth: 200, bound: Bound::Upper };
        table.store(42, 5, entry);
        assert_eq!(table.probe(42, 5), Some(entry));
        assert_eq!(table.probe(42, 1).unwrap().score, -score::win_at(5));
        assert_eq!(table.probe(43, 5), None);
    }
}
