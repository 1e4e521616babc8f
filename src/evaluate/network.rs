//! The integer network, ready to run under one rule.

use super::architecture::Head;
use super::first_layer::FirstLayer;
use super::{Weights, features};
use crate::game::Rule;
use crate::grid::Color;

/// Weights, unfolded for the lines of one rule.
pub struct Network {
    rule: Rule,
    pub(super) first_layer: FirstLayer,
    heads: Vec<Head>,
}

impl Network {
    /// Any weights can play any rule.
    pub fn new(weights: &Weights, rule: Rule) -> Self {
        let heads = (0..features::side_count(rule)).map(|side| Head::new(weights, side)).collect();
        Self { rule, first_layer: FirstLayer::new(weights, rule), heads }
    }

    /// The rule for which it was unfolded.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The head of the colour to move.
    #[inline(always)]
    pub(super) fn head(&self, us: Color) -> &Head {
        &self.heads[features::side(self.rule, us)]
    }
}
