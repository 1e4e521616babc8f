//! First guesses at proof numbers. They decide how soon a win is found, and never whether it is one.

use super::Prover;
use super::node::Edge;
use crate::evaluate::{POLICY_UNIT, score};
use crate::grid::{Bitboard, Point};
use crate::platform::simd::Simd;
use crate::scan::Shape;
use crate::solve::attack::Attack;
use crate::sort::Rank;

/// The number of an ordinary position.
pub const UNRATED: f32 = 1.0;
/// A move that won in a position much like this one.
pub const HINTED: f32 = 0.1;
/// A four that only puts the threat off. It is tried last, when the other defences can lend their answers.
pub const DELAY: f32 = 0.02;

// The powers to which the network's odds are raised. It was trained to win games, not to find the one
// strange move of a problem, so it is trusted little.
const VALUE_TRUST: f32 = 0.15;
const POLICY_TRUST: f32 = 0.2;
/// The lasting factor on an attack grows by this much for each factor of e against it in the policy.
const POLICY_WEIGHT: f32 = 0.1;

impl<S: Simd> Prover<'_, S> {
    /// The proof number of a position with the attacker to move. It falls as the threats at hand grow.
    #[inline(always)]
    pub(super) fn estimate(&mut self) -> f32 {
        let threats = self.board.at_least(Rank::Three, self.attacker).len()
            + self.board.at_least(Rank::ThreePlus, self.attacker).len();
        let odds = (self.evaluator.value(&mut self.board) as f32 / score::UNIT as f32).clamp(-8.0, 8.0);
        let must_defend = self.board.best(!self.attacker) >= Rank::OpenFour;
        (if must_defend { 32.0 } else { 16.0 }) / (threats + 2) as f32 * (-VALUE_TRUST * odds).exp()
    }

    /// The edges for these attacks.
    #[inline(always)]
    pub(super) fn rate_attacks(&mut self, cells: Bitboard, forced: bool, hint: Option<&Attack>) -> Vec<Edge> {
        let mut edges = Vec::with_capacity(cells.len());
        if forced {
            edges.extend(cells.iter().map(|cell| Edge::new(cell, HINTED)));
            return edges;
        }
        let (base, mut best) = (self.estimate(), f32::MIN);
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
            let doubt = (best - edge.number).min(20.0);
            let (first, lasting) = self.factors(edge.cell);
            (edge.number, edge.weight) = if hint.is_some_and(|hint| hint.cell == edge.cell) {
                (HINTED, 1.0)
            } else {
                (base * first * (POLICY_TRUST * doubt).exp(), lasting * (1.0 + POLICY_WEIGHT * doubt))
            };
        }
        edges
    }

    /// The factors for a kind of attack: one until it has been tried, and one that lasts.
    #[inline(always)]
    fn factors(&self, cell: Point) -> (f32, f32) {
        match self.board.rank(cell, self.attacker) {
            Rank::FourThree | Rank::OpenFour | Rank::Five => (0.35, 1.0),
            Rank::FourPlus => (0.7, 1.2),
            Rank::Four => (1.4, 2.0),
            Rank::ThreePlus | Rank::DoubleThree => (0.7, 1.0),
            Rank::Three => (1.4, 1.2),
            Rank::TwoSpares => (4.0, 1.0),
            Rank::Spare if self.board.scan().shapes(cell, self.attacker).contains(&Shape::ClosedThree) => {
                (8.0, 1.0)
            }
            Rank::Spare => (20.0, 1.0),
            Rank::Nothing | Rank::Foul => (35.0, 1.0),
        }
    }
}
