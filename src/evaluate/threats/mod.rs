//! The architecture `threats`, which the trainer fits: `rays` with a better value. [`layout`] draws it.

pub mod layout;

use std::array::from_fn;

use arrayvec::ArrayVec;
use bytemuck::cast;
use layout::*;

use super::Weights;
use super::accumulator::Accumulator;
use super::batch::{InPlace, SPARE};
use super::dense::{Dense, boxed, lanes, narrow, wide_relu};
use super::features::{self, GATE_KINDS, PATTERN_REACH, RANK_PAIRS, REGIONS};
use super::rays::{self, Cache, Parts};
use super::value::Offsets;
use crate::grid::{Direction, Point, Size};
use crate::platform::simd::{Block, Simd};
use crate::scan::{Plane, slot};
use crate::sort::Board;

pub struct Head {
    pub rays: rays::Head,
    gates: Box<[[Block; PATTERN_REACH]; GATE_KINDS]>,
    own: Box<[Block; RANK_PAIRS]>,
    ranks: Box<[Block; RANK_PAIRS]>,
    threat: Residual,
    region: Dense<{ PARTS / 2 }, 1>,
    trunk: Dense<{ POOLED / 2 }, 2>,
    top: Dense<{ TOP.rows / 2 }, 2>,
    top_value: Block,
}

/// A layer whose outputs are added to its inputs.
struct Residual(Dense<{ PARTS / 2 }, 2>);

impl InPlace for Residual {
    #[inline(always)]
    fn transform<S: Simd, const BATCH: usize>(&self, s: S, batch: &mut [Block; BATCH]) {
        let mut sums = [self.0.start(s); BATCH];
        self.0.add(s, &mut sums, 0, from_fn(|index| &batch[index].0));
        for (block, [low, high]) in batch.iter_mut().zip(sums) {
            let outputs = s.load_wide([narrow(s, low), narrow(s, high)]);
            *block = s.store_wide(wide_relu(s, s.wide_saturating_add_i16(s.load_wide(*block), outputs)));
        }
    }
}

impl Head {
    pub fn new(weights: &Weights, side: usize) -> Self {
        let tensor = |tensor| weights.tensor(tensor, side);
        Self {
            rays: rays::Head::new(weights, side),
            gates: boxed(tensor(THREAT_GATES)),
            own: boxed(tensor(THREAT_OWN)),
            ranks: boxed(tensor(THREAT_RANKS)),
            threat: Residual(Dense::new(tensor(THREAT))),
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
        let [trunk, ours, theirs] = self.rays.value.trunk(s, us, sums.regions(), &offsets);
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
        let (s, mut regions) = (board.simd(), [[Block::default()]; REGIONS]);
        let mut threats = ArrayVec::<Block, { Size::MAX_CELLS + SPARE }>::new();
        let mut places = ArrayVec::<u8, { Size::MAX_CELLS }>::new();
        for point in features::threat_cells(board).iter() {
            threats.push(s.store_wide(self.hear(board, parts, point)));
            places.push(sums.region_of(point) as u8);
        }
        for _ in 0..SPARE {
            threats.push(Block::default());
        }
        self.threat.transform_all(s, &mut threats);
        let (mut sum, mut peak) = (s.wide_splat_i32(0), s.wide_splat_i32(0));
        for (&threat, &place) in threats.iter().zip(&places) {
            let (threat, [region]) = (s.load_wide(threat), &mut regions[usize::from(place)]);
            *region = s.store_wide(s.wide_saturating_add_i16(s.load_wide(*region), threat));
            (sum, peak) = (s.wide_saturating_add_i16(sum, threat), s.wide_max_i16(peak, threat));
        }
        self.region.add_to_regions(s, &mut offsets.regions, &regions, 0);
        cast([sum, peak])
    }

    /// What a threat makes of its own cell and of those on its rays.
    #[inline(always)]
    fn hear<S: Simd>(&self, board: &Board<S>, parts: &Plane<Parts>, point: Point) -> S::Wide {
        let (s, ranks) = (board.simd(), features::rank_pair(board, point));
        let own = s.wide_scale_i16(s.load_wide(parts[slot(point, 0)]), s.load_wide(self.own[ranks]));
        let mut heard = s.wide_add_i16(own, s.load_wide(self.ranks[ranks]));
        // One call for each direction makes every offset a constant.
        self.listen(&mut heard, board, parts, point, Direction::Row);
        self.listen(&mut heard, board, parts, point, Direction::Column);
        self.listen(&mut heard, board, parts, point, Direction::Falling);
        self.listen(&mut heard, board, parts, point, Direction::Rising);
        wide_relu(s, heard)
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
