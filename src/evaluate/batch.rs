//! Running a layer on several inputs at once, so that they share each load of its weights.

use crate::platform::simd::{Block, Simd};

/// How many places a list needs beyond its last input, to complete the last batch.
pub const SPARE: usize = 3;

/// A layer whose outputs take as much room as its inputs.
pub trait InPlace {
    fn transform<S: Simd, const BATCH: usize>(&self, s: S, batch: &mut [Block; BATCH]);

    /// Transforms a list that ends with [`SPARE`] places, whose contents do not matter.
    #[inline(always)]
    fn transform_all<S: Simd>(&self, s: S, list: &mut [Block]) {
        if S::HAS_MANY_REGISTERS {
            for batch in list.as_chunks_mut::<{ SPARE + 1 }>().0 {
                self.transform(s, batch);
            }
        } else {
            let end = list.len() + 1 - SPARE;
            for pair in list[..end].as_chunks_mut::<2>().0 {
                self.transform(s, pair);
            }
        }
    }
}
