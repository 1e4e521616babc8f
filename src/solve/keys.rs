//! Maps from the Zobrist key of a board.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub type KeyMap<T> = HashMap<u64, T, BuildHasherDefault<Unchanged>>;

/// A board's key is well mixed already.
#[derive(Default)]
pub struct Unchanged(u64);

impl Hasher for Unchanged {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytemuck::pod_read_unaligned(bytes);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}
