//! The table from a window to both colours' shapes.

use std::sync::OnceLock;

use super::Window;
use super::derive::{Deriver, Side};
use crate::game::Rule;
use crate::grid::Color;

/// All that the scan knows of a rule.
pub struct ShapeTable {
    reach: usize,
    pairs: Box<[u8; Window::LIMIT]>,
}

impl ShapeTable {
    /// The rule's table, which is built at its first use.
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<ShapeTable>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Self::build(rule))
    }

    fn build(rule: Rule) -> Self {
        // Only freestyle can judge a five without seeing the cells at its ends.
        let reach = if rule == Rule::Freestyle { 4 } else { 5 };
        let mut pairs: Box<[u8; Window::LIMIT]> = bytemuck::zeroed_box();
        for color in Color::BOTH {
            let mut deriver = Deriver::new(rule, color);
            let sides: Vec<Side> = Window::arms(reach).map(|arm| Side::of(&arm, color)).collect();
            for (row, &back) in pairs.chunks_mut(sides.len()).zip(&sides) {
                for (pair, &forth) in row.iter_mut().zip(&sides) {
                    *pair |= (deriver.shape([back, forth]) as u8) << (4 * color as u8);
                }
            }
        }
        Self { reach, pairs }
    }

    /// How many cells a window sees on each side.
    #[inline(always)]
    pub fn reach(&self) -> usize {
        self.reach
    }

    /// Both shapes of every window, packed as [`Shape::unpack`](super::Shape::unpack) expects.
    #[inline(always)]
    pub fn pairs(&self) -> &[u8; Window::LIMIT] {
        &self.pairs
    }

    /// Both shapes of one window.
    #[inline(always)]
    pub fn pair(&self, window: Window) -> u8 {
        self.pairs[window.index()]
    }
}
