//! A search of a few dozen positions, each of which the teacher is asked about. It is PUCT, with wins by fours settled.

use std::ops::ControlFlow;

use super::practice::Answer;
use super::record::Scribe;
use crate::app::train::samples::Leaf;
use crate::grid::{Point, Size};
use crate::platform::simd::Simd;

/// The weight of the policy in choosing what to visit, and how much worse an untried move is taken to be.
const CURIOSITY: f32 = 0.9;
const UNTRIED: f32 = 0.1;
/// The policy is flattened by this power.
const FLATTENING: f32 = 0.85;
/// The power of its odds by which a move is liked more. At 8 the likings overflow.
const GREED: f32 = 4.5;
/// A move's value is half believed after this many visits.
const DOUBT: f32 = 0.5;
/// The teacher's own opinion of a position weighs as much as this many visits.
const OPINION: f32 = 1.5;

/// A position, and the move that reached it.
pub struct Node {
    pub point: Point,
    /// The move's share of the policy.
    pub prior: f32,
    pub visits: u32,
    /// The expected result for the side to move.
    pub value: f32,
    /// The teacher's own opinion of that. A position that faces a four has none.
    opinion: Option<f32>,
    /// Whether more visits would tell nothing new.
    pub is_settled: bool,
    pub children: Vec<Node>,
}

impl Node {
    pub fn new(point: Point, prior: f32) -> Self {
        Self { point, prior, visits: 0, value: 0.5, opinion: None, is_settled: false, children: Vec::new() }
    }

    /// Breaks with the board at a position to ask about, and the way there in `path`. Or else it settles this one.
    pub fn explore<S: Simd>(&mut self, scribe: &mut Scribe<S>, path: &mut Vec<usize>) -> ControlFlow<()> {
        if self.visits == 0 {
            self.open(scribe)?;
        }
        while !self.is_settled {
            let index = self.most_urgent();
            path.push(index);
            scribe.board.make(self.children[index].point);
            self.children[index].explore(scribe, path)?;
            scribe.board.undo();
            path.pop();
            self.back_up();
        }
        ControlFlow::Continue(())
    }

    /// Takes in the answer about the position at the end of the path.
    pub fn hear(&mut self, path: &[usize], answer: &Answer, size: Size) {
        match path.split_first() {
            Some((&index, rest)) => self.children[index].hear(rest, answer, size),
            None => {
                self.opinion = Some(win_rate(answer.odds));
                let child = |(point, log): (Point, f32)| Self::new(point, (FLATTENING * log).exp());
                self.children = answer.moves(size).map(child).collect();
                let total: f32 = self.children.iter().map(|child| child.prior).sum();
                self.children.iter_mut().for_each(|child| child.prior /= total);
            }
        }
        self.back_up();
    }

    /// How much the search likes a child that it has visited. The numbers of one node are in proportion.
    pub fn liking(&self, child: &Self) -> f32 {
        let doubt = if child.is_settled { 0.0 } else { DOUBT };
        let belief = child.visits as f32 / (child.visits as f32 + doubt);
        child.prior * (GREED * belief * (-log_odds(child.value) - log_odds(self.value))).exp()
    }

    pub fn visited(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| child.visits > 0)
    }

    /// The first visit, which breaks if the teacher is needed.
    fn open<S: Simd>(&mut self, scribe: &mut Scribe<S>) -> ControlFlow<()> {
        let (leaf, choices) = scribe.survey();
        let result = match leaf {
            Leaf::QuickWin | Leaf::WinByFours => 1.0,
            _ if scribe.board.is_full() => 0.5,
            _ if choices.is_empty() => 0.0,
            Leaf::Valued => return ControlFlow::Break(()),
            Leaf::Block => {
                self.children = choices.iter().map(|point| Self::new(point, 1.0)).collect();
                return ControlFlow::Continue(());
            }
        };
        (self.value, self.visits, self.is_settled) = (result, 1, true);
        ControlFlow::Continue(())
    }

    fn most_urgent(&self) -> usize {
        // Moves differ less in a game that is nearly decided.
        let spread = (4.0 * self.value * (1.0 - self.value)).sqrt().max(0.3);
        let tried: f32 = self.visited().filter(|child| !child.is_settled).map(|child| child.prior).sum();
        let untried = self.value - UNTRIED * spread * tried.sqrt();
        let curiosity = CURIOSITY * spread * (self.visits.max(1) as f32).sqrt();
        let urgency = |child: &Self| {
            let value = if child.visits == 0 { untried } else { 1.0 - child.value };
            value + curiosity * child.prior / (1 + child.visits) as f32
        };
        let open = self.children.iter().enumerate().filter(|(_, child)| !child.is_settled);
        open.max_by(|a, b| urgency(a.1).total_cmp(&urgency(b.1))).expect("it would be settled").0
    }

    /// The value is a mean that leans to the best moves. A plain one would count each mistake that was tried.
    fn back_up(&mut self) {
        let below: u32 = self.children.iter().map(|child| child.visits).sum();
        self.visits = below + u32::from(self.opinion.is_some());
        let settled = || self.children.iter().filter(|child| child.is_settled);
        let secured = settled().map(|child| 1.0 - child.value).fold(0.0, f32::max);
        self.is_settled = secured == 1.0 || settled().count() == self.children.len();
        self.value = if self.is_settled {
            secured
        } else if below == 0 {
            self.opinion.unwrap_or(0.5)
        } else {
            let total: f32 = self.visited().map(|child| self.liking(child)).sum();
            let mean: f32 =
                self.visited().map(|child| self.liking(child) / total * (1.0 - child.value)).sum();
            self.opinion.map_or(mean, |opinion| mean + (opinion - mean) * OPINION / (OPINION + below as f32))
        };
    }
}

fn win_rate(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// It is cut off where a position is as good as won.
pub fn log_odds(win_rate: f32) -> f32 {
    (win_rate / (1.0 - win_rate)).ln().clamp(-7.0, 7.0)
}
