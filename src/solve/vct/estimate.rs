//! First guesses at proof numbers. They decide how soon a win is found, and never whether it is one.

use super::Prover;
use super::node::{Edge, PASS};
use crate::evaluate::{POLICY_UNIT, score};
use crate::grid::{Bitboard, Point};
use crate::platform::simd::Simd;
use crate::scan::Shape;
use crate::solve::attack::Attack;
use crate::solve::vcf::builds_on;
use crate::sort::Rank;

/// The number of an ordinary position.
pub const UNRATED: f32 = 1.0;
/// A move that won in a position much like this one.
pub const HINTED: f32 = 0.1;
/// A four that only puts the threat off. It is tried last, when the other defences can lend their answers.
pub const DELAY: f32 = 0.02;

// The powers to which the network's odds are raised. It was trained to win games, not to find the one
// strange move of a problem, so it is trusted little.
const VALUE_TRUST: f32 = 0.22;
const POLICY_TRUST: f32 = 0.31;
/// The lasting factor on an attack grows by this much for each factor of e against it in the policy.
const POLICY_WEIGHT: f32 = 0.27;
/// The first and the lasting factor on an attack that does not build on the one before.
const JUMP: (f32, f32) = (1.15, 1.25);

/// The factor on a quiet move that leaves the game even.
const QUIET: f32 = 10.0;
// Around a quiet move there are no threats to go by, so the network is trusted more.
const QUIET_VALUE_TRUST: f32 = 0.5;
const QUIET_POLICY_TRUST: f32 = 0.6;

/// Recent estimates, by key. A defence is estimated when it is found, and again if it is searched.
pub struct Estimates(Vec<Option<(u64, f32)>>);

impl Estimates {
    const SLOTS: usize = 1 << 13;

    pub fn new() -> Self {
        Self(vec![None; Self::SLOTS])
    }

    #[inline(always)]
    fn slot(&mut self, key: u64) -> &mut Option<(u64, f32)> {
        &mut self.0[key as usize % Self::SLOTS]
    }
}

impl<S: Simd> Prover<'_, S> {
    /// The proof number of a position with the attacker to move. It falls as the threats at hand grow.
    #[inline(always)]
    pub(super) fn estimate(&mut self) -> f32 {
        let key = self.board.key();
        if let Some((_, number)) = self.estimates.slot(key).filter(|known| known.0 == key) {
            return number;
        }
        let threats = self.board.at_least(Rank::Three, self.attacker).len()
            + self.board.at_least(Rank::ThreePlus, self.attacker).len();
        let must_defend = self.board.best(!self.attacker) >= Rank::OpenFour;
        let number = (if must_defend { 11.4 } else { 7.2 }) / (threats as f32 + 2.2).powf(0.7);
        let number = number * (-VALUE_TRUST * self.log_odds()).exp();
        *self.estimates.slot(key) = Some((key, number));
        number
    }

    /// The edges for these attacks.
    #[inline(always)]
    pub(super) fn rate_attacks(&mut self, cells: Bitboard, forced: bool, hint: Option<&Attack>) -> Vec<Edge> {
        if forced {
            return cells.iter().map(|cell| Edge::new(cell, HINTED)).collect();
        }
        let base = self.estimate();
        self.edges_by_policy(
            cells,
            #[inline(always)]
            |prover, edge, doubt| {
                let (first, lasting) = prover.factors(edge.cell);
                (edge.number, edge.weight) = if hint.is_some_and(|hint| hint.cell == edge.cell) {
                    (HINTED, 1.0)
                } else {
                    (base * first * (POLICY_TRUST * doubt).exp(), lasting * (1.0 + POLICY_WEIGHT * doubt))
                };
            },
        )
    }

    /// The edges for a pass and for these defences to a quiet move, and the factor on their sum.
    #[inline(always)]
    pub(super) fn rate_quiet_move(&mut self, defences: Bitboard) -> (Vec<Edge>, f32) {
        self.board.pass();
        let base = self.estimate();
        self.board.pass();
        let mut edges = self.edges_by_policy(defences, |prover, edge, doubt| {
            if prover.board.rank(edge.cell, !prover.attacker) >= Rank::Four {
                *edge = Edge::delay(edge.cell, DELAY);
            } else {
                edge.number = base * (-QUIET_POLICY_TRUST * doubt).exp();
            }
        });
        edges.push(Edge::new(PASS, base));
        (edges, QUIET * (QUIET_VALUE_TRUST * self.log_odds()).exp())
    }

    /// The network's value for the side to move.
    #[inline(always)]
    fn log_odds(&mut self) -> f32 {
        (self.evaluator.value(&mut self.board) as f32 / score::UNIT as f32).clamp(-8.0, 8.0)
    }

    /// An edge for each cell. `rate` is told by how many factors of e its policy is below the best one's.
    #[inline(always)]
    fn edges_by_policy(&mut self, cells: Bitboard, rate: impl Fn(&Self, &mut Edge, f32)) -> Vec<Edge> {
        let (mut edges, mut best) = (Vec::with_capacity(cells.len() + 1), f32::MIN);
        // Each edge holds its policy until the best is known.
        self.evaluator.policy(
            &mut self.board,
            &cells,
            #[inline(always)]
            |cell, policy| {
                let odds = policy as f32 / POLICY_UNIT as f32;
                best = best.max(odds);
                edges.push(Edge::new(cell, odds));
            },
        );
        for edge in &mut edges {
            rate(self, edge, (best - edge.number).min(20.0));
        }
        edges
    }

    /// The factors for a kind of attack: one until it has been tried, and one that lasts.
    #[inline(always)]
    fn factors(&self, cell: Point) -> (f32, f32) {
        let (first, lasting) = match self.board.rank(cell, self.attacker) {
            Rank::FourThree | Rank::OpenFour | Rank::Five => (0.16, 0.8),
            Rank::FourPlus => (1.0, 1.0),
            Rank::Four => (0.3, 1.45),
            Rank::ThreePlus | Rank::DoubleThree => (1.0, 1.07),
            Rank::Three => (1.2, 1.3),
            Rank::TwoSpares => (3.7, 1.3),
            Rank::Spare => (8.5, 1.1),
            Rank::Nothing | Rank::Foul => (30.0, 1.0),
        };
        let before = self.board.recent()[1].filter(|_| self.board.ply() >= 2);
        let jumps = before.is_some_and(|before| !builds_on(&self.board, cell, before, Shape::OpenTwo));
        if jumps { (first * JUMP.0, lasting * JUMP.1) } else { (first, lasting) }
    }
}
