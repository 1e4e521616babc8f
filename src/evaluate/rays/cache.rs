//! What each cell gives the policy: a part for its own move, and a message to the moves that see it.
//!
//! They are worked out when a policy is next wanted, and last as long as the cell's version. So the leaves of a
//! search pay nothing, and siblings share the work.

use bytemuck::cast;

use super::layout::HIDDEN;
use crate::evaluate::accumulator::{Accumulator, Change, clip};
use crate::evaluate::coarse::Coarse;
use crate::grid::{Color, Point};
use crate::platform::simd::{Lanes, Simd};
use crate::scan::{Plane, slot};

/// The vectors in a hidden layer.
pub const WIDTH: usize = HIDDEN / 16;
pub type Hidden = [Lanes; WIDTH];
/// A cell's own part, then its message.
pub type Parts = [Hidden; 2];

/// The parts for one colour to move.
pub struct Sheet {
    /// One of each for every version that has been worked out. Like the versions, `parts` never shrinks.
    parts: Vec<Parts>,
    changes: Vec<Change>,
    /// How many of those versions still stand.
    kept: usize,
    /// The present messages, laid out so that a move finds each at a fixed offset.
    messages: Box<Plane<Hidden>>,
}

/// A sheet for each colour.
pub struct Cache(pub [Sheet; 2]);

impl Cache {
    pub fn new(sums: &Accumulator) -> Self {
        let (parts, changes) = (|| Vec::with_capacity(sums.room()), || Vec::with_capacity(sums.room()));
        Self([(); 2].map(|()| Sheet {
            parts: parts(),
            changes: changes(),
            kept: 0,
            messages: bytemuck::zeroed_box(),
        }))
    }

    /// Notes that only so many versions still stand.
    #[inline(always)]
    pub fn keep(&mut self, versions: usize) {
        self.0.iter_mut().for_each(|sheet| sheet.kept = sheet.kept.min(versions));
    }
}

impl Sheet {
    /// Catches up with the accumulator.
    #[inline(always)]
    pub fn follow<S: Simd>(&mut self, s: S, us: Color, sums: &Accumulator, layer: &Coarse<{ 2 * WIDTH }>) {
        let ((versions, changes), kept, messages) = (sums.versions(), self.kept, &mut *self.messages);
        if self.parts.len() < versions.len() {
            self.parts.resize(versions.len(), Parts::default());
        }
        let parts = self.parts.as_mut_slice();
        for change in self.changes[kept..].iter().rev() {
            messages[slot(change.point(), 0)] = parts[change.before()][1];
        }
        for ((cell, change), parts) in versions[kept..].iter().zip(&changes[kept..]).zip(&mut parts[kept..]) {
            let fresh: Parts = cast(layer.apply(s, [clip(s, cell[us]), clip(s, cell[!us])]));
            (*parts, messages[slot(change.point(), 0)]) = (fresh, fresh[1]);
        }
        self.changes.truncate(kept);
        self.changes.extend_from_slice(&changes[kept..]);
        self.kept = versions.len();
    }

    /// Gives an empty cell other parts, and returns those that it had.
    #[inline(always)]
    pub fn replace(&mut self, sums: &Accumulator, point: Point, parts: Parts) -> Parts {
        self.messages[slot(point, 0)] = parts[1];
        std::mem::replace(&mut self.parts[sums.version(point)], parts)
    }

    /// The parts of each version, and the message of each cell.
    #[inline(always)]
    pub fn read(&self) -> (&[Parts], &Plane<Hidden>) {
        (&self.parts, &self.messages)
    }
}
