//! Marks for any weights on positions that a deep search has labelled. It runs the integer network, as play does.

use std::sync::Arc;

use rayon::prelude::*;

use super::games::parse_games;
use super::loss::{Loss, Metrics};
use super::samples::{SideSamples, choices};
use crate::evaluate::{Evaluator, Network, POLICY_UNIT, Weights, score};
use crate::game::{Position, Rule};
use crate::platform::simd::{Isa, Simd, dispatch};
use crate::record::SelfPlayGame;
use crate::sort::Board;

/// Labelled positions of one rule.
pub struct Validation {
    rule: Rule,
    games: Vec<SideSamples>,
}

impl Validation {
    pub fn new(rule: Rule, games: Vec<SelfPlayGame>) -> Self {
        Self { rule, games: SideSamples::all(rule, games) }
    }

    /// The set that is built in for a rule, if there is one.
    pub fn embedded(rule: Rule) -> Option<Self> {
        let file: &[u8] = match rule {
            Rule::Freestyle => include_bytes!("../../../weights/validation/freestyle.games"),
            Rule::Renju => include_bytes!("../../../weights/validation/renju.games"),
            _ => return None,
        };
        Some(Self::new(rule, parse_games(file).expect("the tests read every embedded file").1))
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn positions(&self) -> usize {
        self.games.iter().map(|side| side.samples.len()).sum()
    }

    /// Without weights it marks the hand-set tables.
    pub fn measure(&self, weights: Option<&Weights>) -> Metrics {
        let network = weights.map(|weights| Arc::new(Network::new(weights, self.rule)));
        let losses: Vec<Loss> = dispatch!(Isa::default(), |simd| {
            self.games.par_iter().map(|side| loss(simd, self.rule, network.as_ref(), side)).collect()
        });
        losses.into_iter().fold(Loss::default(), Loss::plus).metrics()
    }
}

fn loss<S: Simd>(
    simd: S,
    rule: Rule,
    network: Option<&Arc<Network>>,
    SideSamples { line, samples }: &SideSamples,
) -> Loss {
    let mut board = Board::new(simd, &Position::new(rule, line.game.size));
    let (mut evaluator, mut loss) = (Evaluator::new(network, &board), Loss::default());
    for sample in samples {
        let ply = usize::from(sample.ply);
        line.moves().take(ply).skip(board.ply()).for_each(|point| board.make(point));
        if let Some(target) = sample.target {
            loss.add_value(evaluator.value(&mut board) as f32 / score::UNIT as f32, target);
        }
        let (cells, mut odds) = (choices(&mut board, line.turn(ply)), Vec::new());
        evaluator.policy(&mut board, &cells, |_, policy| odds.push(policy as f32 / POLICY_UNIT as f32));
        loss.add_policy(
            &mut odds,
            cells.iter().take_while(|&point| point != line.turn(ply).best.point).count(),
        );
    }
    loss
}
