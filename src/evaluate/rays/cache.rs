//! What each cell tells the cells that see it, and its own part in the policy.
//!
//! These parts are worked out when they are next wanted, and last as long as the cell's version. So siblings share
//! the work.

use arrayvec::ArrayVec;

use super::layout::{FOUL_MOVE, MOVE};
use crate::evaluate::accumulator::{Accumulator, Change};
use crate::evaluate::batch::{InPlace, SPARE};
use crate::evaluate::coarse::{self, Coarse};
use crate::evaluate::dense::lanes;
use crate::evaluate::{Weights, features};
use crate::grid::{Color, Point, Size};
use crate::platform::simd::{Block, Simd};
use crate::scan::{Plane, slot};
use crate::sort::Board;

/// A cell's own part, then its message.
pub type Parts = Block;

/// The parts for one colour to move.
struct Sheet {
    /// One of each for every version that has been worked out. Like the versions, `parts` never shrinks.
    parts: Vec<Parts>,
    changes: Vec<Change>,
    /// How many of those versions still stand.
    kept: usize,
    /// The present parts, laid out so that a cell finds each neighbour's at a fixed offset.
    plane: Box<Plane<Parts>>,
}

/// A sheet for each colour.
pub struct Cache([Sheet; 2]);

/// The weights that make the parts.
pub struct Sender {
    moves: Coarse<2>,
    fouls: [Parts; FOUL_MOVE.rows],
}

impl Cache {
    pub fn new(sums: &Accumulator) -> Self {
        let (parts, changes) =
            (|| Vec::with_capacity(sums.room() + SPARE), || Vec::with_capacity(sums.room()));
        Self([(); 2].map(|()| Sheet {
            parts: parts(),
            changes: changes(),
            kept: 0,
            plane: bytemuck::zeroed_box(),
        }))
    }

    /// Notes that only so many versions still stand.
    #[inline(always)]
    pub fn keep(&mut self, versions: usize) {
        self.0.iter_mut().for_each(|sheet| sheet.kept = sheet.kept.min(versions));
    }
}

impl Sender {
    pub fn new(weights: &Weights, side: usize) -> Self {
        let fouls = std::array::from_fn(|row| Block(lanes(weights.tensor(FOUL_MOVE, side), row)));
        Self { moves: Coarse::new(weights.tensor(MOVE, side)), fouls }
    }

    /// Calls `read` with each cell's parts, and with the fouls and their numbers.
    #[inline(always)]
    pub fn with_parts<S: Simd, R>(
        &self,
        board: &mut Board<S>,
        sums: &Accumulator,
        cache: &mut Cache,
        read: impl FnOnce(&Board<S>, &Plane<Parts>, &[(Point, u8)]) -> R,
    ) -> R {
        let (s, us) = (board.simd(), board.to_move());
        let (sheet, mut fouls) = (&mut cache.0[us], ArrayVec::<_, { Size::MAX_CELLS }>::new());
        sheet.follow(s, us, sums, &self.moves);
        // A foul belongs to the position and not to the cell's version, so its part is added for this once.
        features::fouls(
            board,
            #[inline(always)]
            |point, row| {
                let parts = &mut sheet.plane[slot(point, 0)];
                *parts = s
                    .store_wide(s.wide_saturating_add_i16(s.load_wide(*parts), s.load_wide(self.fouls[row])));
                fouls.push((point, row as u8));
            },
        );
        let result = read(board, &sheet.plane, &fouls);
        for &(point, _) in &fouls {
            sheet.plane[slot(point, 0)] = sheet.parts[sums.version(point)];
        }
        result
    }
}

impl Sheet {
    /// Catches up with the accumulator.
    #[inline(always)]
    fn follow<S: Simd>(&mut self, s: S, us: Color, sums: &Accumulator, layer: &Coarse<2>) {
        let ((versions, changes), kept, plane) = (sums.versions(), self.kept, &mut *self.plane);
        if self.parts.len() < versions.len() + SPARE {
            self.parts.resize(versions.len() + SPARE, Parts::default());
        }
        let parts = self.parts.as_mut_slice();
        for change in self.changes[kept..].iter().rev() {
            plane[slot(change.point(), 0)] = parts[change.before()];
        }
        // The inputs wait where their parts will be.
        let fresh = &mut parts[kept..versions.len() + SPARE];
        for (inputs, cell) in fresh.iter_mut().zip(&versions[kept..]) {
            *inputs = coarse::inputs(s, us, cell);
        }
        layer.transform_all(s, fresh);
        for (&parts, change) in fresh.iter().zip(&changes[kept..]) {
            plane[slot(change.point(), 0)] = parts;
        }
        self.changes.truncate(kept);
        self.changes.extend_from_slice(&changes[kept..]);
        self.kept = versions.len();
    }
}
