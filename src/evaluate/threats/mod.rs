//! The architecture `threats`, which the trainer fits: `rays` with a better value. [`layout`] draws it.

pub mod layout;

use bytemuck::cast;
use layout::*;

use super::Weights;
use super::accumulator::Accumulator;
use super::dense::{Dense, boxed, lanes, narrow, wide_relu};
use super::features::{self, GATE_KINDS, PATTERN_REACH, RANK_PAIRS, REGIONS};
use super::rays::{self, Cache, Parts};
use super::value::{self, Offsets};
use crate::grid::{Direction, Point};
use crate::platform::simd::{Block, Simd};
use crate::scan::{Plane, slot};
use crate::sort::Board;

pub struct Head {
    pub rays: rays::Head,
    gates: Box<[[Block; PATTERN_REACH]; GATE_KINDS]>,
    own: Box<[Block; RANK_PAIRS]>,
    ranks: Box<[Block; RANK_PAIRS]>,
    threat: Dense<{ PARTS / 2 }, 2>,
    region: Dense<{ PARTS / 2 }, 1>,
    trunk: Dense<{ POOLED / 2 }, 2>,
    top: Dense<{ TOP.rows / 2 }, 2>,
    top_value: Block,
}

impl Head {
    pub fn new(weights: &Weights, side: usize) -> Self {
        let tensor = |tensor| weights.tensor(tensor, side);
        Self {
            rays: rays::Head::new(weights, side),
            gates: boxed(tensor(THREAT_GATES)),
            own: boxed(tensor(THREAT_OWN)),
            ranks: boxed(tensor(THREAT_RANKS)),
            threat: Dense::new(tensor(THREAT)),
            region: Dense::new(tensor(THREAT_REGION)),
            trunk: Dense::new(tensor(THREAT_TRUNK)),
            top: Dense::new(tensor(TOP)),
            top_value: Block(lanes(tensor(TOP_VALUE), 0)),
        }
    }

    #[inline(always)]
    pub fn value<S: Simd>(&self, board: &mut Board<S>, sums: &Accumulator, cache: &mut Cache) -> i32 {
        let (s, us, mut offsets) = (board.simd(), board.to_move(), self.rays.offsets(board));
        let [sum, peak] = self.rays.sender.with_parts(
            board,
            sums,
            cache,
            #[inline(always)]
            |board, parts, fouls| {
                for &(point, row) in fouls {
                    self.rays.add_foul(s, &mut offsets, sums.region_of(point), row.into());
                }
                self.pool(board, sums, parts, &mut offsets)
            },
        );
        let trunk = s.wide_saturating_add_i16(s.load_wide(offsets.trunk), self.trunk.apply(s, &[sum, peak]));
        offsets.trunk = s.store_wide(trunk);
        let trunk = self.rays.value.trunk(s, us, sums.regions(), &offsets);
        let [ours, theirs] = value::total(s, us, sums.regions());
        let top = wide_relu(s, self.top.apply(s, &[trunk, ours, theirs, sum, peak]));
        let products = s.wide_add_dot_i16(s.wide_splat_i32(0), top, s.load_wide(self.top_value));
        self.rays.value.output(s, trunk, &offsets, products)
    }

    /// Adds each region's threats to it, and returns the sum and the peak of all.
    #[inline(always)]
    fn pool<S: Simd>(
        &self,
        board: &Board<S>,
        sums: &Accumulator,
        parts: &Plane<Parts>,
        offsets: &mut Offsets,
    ) -> [Block; 2] {
        let (s, mut regions) = (board.simd(), [Block::default(); REGIONS]);
        let (mut sum, mut peak) = (s.wide_splat_i32(0), s.wide_splat_i32(0));
        for point in features::threat_cells(board).iter() {
            let (threat, region) = (self.threat(board, parts, point), &mut regions[sums.region_of(point)]);
            *region = s.store_wide(s.wide_saturating_add_i16(s.load_wide(*region), threat));
            (sum, peak) = (s.wide_saturating_add_i16(sum, threat), s.wide_max_i16(peak, threat));
        }
        for (offsets, [a, b, c]) in
            offsets.regions.as_chunks_mut::<3>().0.iter_mut().zip(regions.as_chunks().0)
        {
            let mut outputs = [self.region.start(s); 3];
            self.region.add(s, &mut outputs, 0, [&a.0, &b.0, &c.0]);
            for (offset, [output]) in offsets.iter_mut().zip(outputs) {
                *offset = s.store(s.saturating_add_i16(s.load(*offset), narrow(s, output)));
            }
        }
        cast([sum, peak])
    }

    #[inline(always)]
    fn threat<S: Simd>(&self, board: &Board<S>, parts: &Plane<Parts>, point: Point) -> S::Wide {
        let (s, ranks) = (board.simd(), features::rank_pair(board, point));
        let own = s.wide_scale_i16(s.load_wide(parts[slot(point, 0)]), s.load_wide(self.own[ranks]));
        let mut heard = s.wide_add_i16(own, s.load_wide(self.ranks[ranks]));
        // One call for each direction makes every offset a constant.
        self.listen(&mut heard, board, parts, point, Direction::Row);
        self.listen(&mut heard, board, parts, point, Direction::Column);
        self.listen(&mut heard, board, parts, point, Direction::Falling);
        self.listen(&mut heard, board, parts, point, Direction::Rising);
        let heard = wide_relu(s, heard);
        let thought = self.threat.apply(s, &[s.store_wide(heard)]);
        wide_relu(s, s.wide_saturating_add_i16(heard, thought))
    }

    /// Adds the gated parts of the cells that a threat sees along one line.
    #[inline(always)]
    fn listen<S: Simd>(
        &self,
        heard: &mut S::Wide,
        board: &Board<S>,
        parts: &Plane<Parts>,
        point: Point,
        direction: Direction,
    ) {
        let (s, gates) = (board.simd(), &self.gates[features::gate_kind(board, point, direction)]);
        for (index, &gate) in gates.iter().enumerate() {
            let offset = (index as isize + 1) * direction.stride();
            let (back, forth) = (parts[slot(point, -offset)], parts[slot(point, offset)]);
            let both = s.wide_saturating_add_i16(s.load_wide(back), s.load_wide(forth));
            // A wrapping sum is the same in any order, and so under every symmetry.
            *heard = s.wide_add_i16(*heard, s.wide_scale_i16(both, s.load_wide(gate)));
        }
    }
}
