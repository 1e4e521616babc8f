//! What the network makes of a position, with no search.

use std::sync::Arc;

use super::{Engine, Score};
use crate::evaluate::{Evaluator, Network, POLICY_UNIT, policy_odds};
use crate::game::{Error, Position};
use crate::grid::{Bitboard, Point};
use crate::platform::simd::{Simd, dispatch};
use crate::search::root_moves;
use crate::sort::Board;

/// The two outputs of the network.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The value for the side to move. It is never a forced win: [`Threats`](super::Threats) sees the short ones.
    pub score: Score,
    /// Every legal move, the likeliest first.
    pub policy: Vec<Prior>,
}

/// How good one move looks to the network.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prior {
    /// The move.
    pub point: Point,
    /// From 0 to 1, and 1 over all moves. The network learns only from the moves that a search considers, so those
    /// share it all: a move gets 0 if it ignores a threat, passes up a five or lies far from every stone.
    pub probability: f64,
    /// The network's own output, of which the probabilities are the softmax.
    pub logit: f64,
}

impl Engine {
    /// Asks the network for its value and its policy. It fails only if the game is over.
    ///
    /// ```
    /// use tengen::{Engine, Position, Rule, Size};
    ///
    /// let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8 i9 j8")?;
    /// let evaluation = Engine::new().evaluate(&position)?;
    /// let best = evaluation.policy[0];
    /// println!("{} {:.0}%, value {}", best.point, 100.0 * best.probability, evaluation.score);
    /// assert_eq!(evaluation.policy.len(), 222);
    /// # Ok::<(), tengen::Error>(())
    /// ```
    pub fn evaluate(&mut self, position: &Position) -> Result<Evaluation, Error> {
        if position.outcome().is_some() {
            return Err(Error::GameOver);
        }
        let network = self.network(position.rule());
        Ok(dispatch!(self.isa, |simd| evaluate(simd, &network, position)))
    }
}

fn evaluate<S: Simd>(simd: S, network: &Arc<Network>, position: &Position) -> Evaluation {
    let mut board = Board::new(simd, position);
    let mut evaluator = Evaluator::new(Some(network), &board);
    let considered = root_moves(&mut board, Bitboard::EMPTY, 1);
    let legal: Bitboard = board.empty().iter().filter(|&point| board.is_legal(point)).collect();

    let mut policy = Vec::new();
    evaluator.policy(&mut board, &legal, |point, output| {
        let odds = if considered.contains(point) { policy_odds(output) } else { 0.0 };
        policy.push(Prior { point, probability: odds, logit: f64::from(output) / f64::from(POLICY_UNIT) });
    });
    policy.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    let total: f64 = policy.iter().map(|prior| prior.probability).sum();
    policy.iter_mut().for_each(|prior| prior.probability /= total);
    Evaluation { score: Score(evaluator.value(&mut board)), policy }
}
