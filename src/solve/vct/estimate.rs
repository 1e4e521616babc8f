//! First guesses at proof numbers. They decide how soon a win is found, and never whether it is one.

use super::Prover;
use super::node::{Edge, PASS};
use crate::evaluate::{POLICY_UNIT, score};
use crate::grid::{Bitboard, Point};
use crate::platform::simd::Simd;
use crate::scan::Shape;
use crate::solve::Advice;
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
const POLICY_TRUST: f32 = 0.3;
/// Where the value is for the attacker, and where it is against.
const VALUE_TRUST: (f32, f32) = (0.24, 0.47);
/// In the lasting factor on a position's attacks, which makes a long line of poor positions dear.
const LASTING_VALUE_TRUST: f32 = 0.09;
/// The lasting factor on an attack grows by this much for each factor of e against it in the policy.
const POLICY_WEIGHT: f32 = 0.31;
/// The first and the lasting factor on an attack that does not build on the one before.
const JUMP: (f32, f32) = (1.15, 1.35);

/// The factor on a quiet move that leaves the game even.
const QUIET: f32 = 40.0;
// Around a quiet move there are no threats to go by, so the network is trusted more.
const QUIET_VALUE_TRUST: f32 = 0.5;
const QUIET_POLICY_TRUST: f32 = 0.6;

/// Advice that scores less is no better than the network's.
const LEAST_ADVICE: i32 = 300;
/// The logarithm of the odds that advice stands for at most, and if it is a forced win.
const ADVICE_ODDS: (f32, f32) = (6.0, 12.0);
/// The powers to which those odds are raised: for the move that is advised, and against the others.
const ADVICE_TRUST: (f32, f32) = (0.12, 0.3);

/// The factors that advice puts on a position's attacks.
#[derive(Clone, Copy)]
pub struct Bias {
    pub cell: Point,
    pub on_cell: f32,
    pub on_others: f32,
}

/// The network's recent values, by key. A defence is valued when it is found, and again if it is searched.
pub struct Values(Vec<Option<(u64, f32)>>);

impl Values {
    const SLOTS: usize = 1 << 13;

    pub fn new() -> Self {
        Self(vec![None; Self::SLOTS])
    }
}

impl<S: Simd> Prover<'_, S> {
    /// The proof number of a position with the attacker to move. It falls as the threats at hand grow.
    #[inline(always)]
    pub(super) fn estimate(&mut self) -> f32 {
        let threats = self.board.at_least(Rank::Three, self.attacker).len()
            + self.board.at_least(Rank::ThreePlus, self.attacker).len();
        let must_defend = self.board.best(!self.attacker) >= Rank::OpenFour;
        let number = (if must_defend { 9.1 } else { 5.7 }) / (threats as f32 + 2.2).powf(0.6);
        let odds = self.log_odds();
        number * (-odds * if odds > 0.0 { VALUE_TRUST.0 } else { VALUE_TRUST.1 }).exp()
    }

    /// The edges for these attacks.
    #[inline(always)]
    pub(super) fn rate_attacks(&mut self, cells: Bitboard, forced: bool, hint: Option<&Attack>) -> Vec<Edge> {
        if forced {
            return cells.iter().map(|cell| Edge::new(cell, HINTED)).collect();
        }
        let (base, outlook) = (self.estimate(), (-LASTING_VALUE_TRUST * self.log_odds()).exp());
        self.edges_by_policy(
            cells,
            #[inline(always)]
            |prover, edge, doubt| {
                let (first, lasting) = prover.factors(edge.cell);
                (edge.number, edge.weight) = if hint.is_some_and(|hint| hint.cell == edge.cell) {
                    (HINTED, 1.0)
                } else {
                    (
                        base * first * (POLICY_TRUST * doubt).exp(),
                        outlook * lasting * (1.0 + POLICY_WEIGHT * doubt),
                    )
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

    /// What the adviser thinks of the attacks.
    pub(super) fn bias(&mut self) -> Option<Bias> {
        let Advice { cell, score } = self.adviser?.advice(self.board.key())?;
        let odds = if score::is_forced(score) {
            ADVICE_ODDS.1
        } else {
            (score as f32 / score::UNIT as f32).min(ADVICE_ODDS.0)
        };
        // A proof must not rest on the adviser's knowing the rules.
        (score >= LEAST_ADVICE && self.board.empty().contains(cell) && self.board.is_legal(cell)).then(|| {
            Bias { cell, on_cell: (-ADVICE_TRUST.0 * odds).exp(), on_others: (ADVICE_TRUST.1 * odds).exp() }
        })
    }

    /// The network's value for the side to move.
    #[inline(always)]
    fn log_odds(&mut self) -> f32 {
        let key = self.board.key();
        let slot = &mut self.values.0[key as usize % Values::SLOTS];
        slot.take_if(|known| known.0 != key);
        let mut odds =
            || (self.evaluator.value(&mut self.board) as f32 / score::UNIT as f32).clamp(-6.0, 6.0);
        slot.get_or_insert_with(|| (key, odds())).1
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
            Rank::FourThree | Rank::OpenFour | Rank::Five => (0.2, 0.9),
            Rank::FourPlus => (1.27, 1.13),
            Rank::Four => (0.38, 1.8),
            Rank::ThreePlus | Rank::DoubleThree => (1.27, 1.21),
            Rank::Three => (1.5, 1.47),
            Rank::TwoSpares => (4.7, 1.47),
            Rank::Spare => (10.8, 1.24),
            Rank::Nothing | Rank::Foul => (38.0, 1.13),
        };
        let before = self.board.recent()[1].filter(|_| self.board.ply() >= 2);
        let jumps = before.is_some_and(|before| !builds_on(&self.board, cell, before, Shape::OpenTwo));
        if jumps { (first * JUMP.0, lasting * JUMP.1) } else { (first, lasting) }
    }
}
