//! Where chance comes from.

use rand::SeedableRng;
use rand_pcg::Pcg64;

/// A generator that gives the same numbers for a seed on every platform. With no seed the system supplies one.
pub fn new_rng(seed: Option<u64>) -> Pcg64 {
    seed.map_or_else(Pcg64::from_os_rng, Pcg64::seed_from_u64)
}
