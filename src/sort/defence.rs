//! What the opponent threatens, and the only moves that can meet it.

use super::foul::{FoulVerdict, verdict};
use super::wins::FourThree;
use super::{Board, Rank};
use crate::grid::{Bitboard, Color, Direction, Point};
use crate::platform::simd::Simd;
use crate::scan::Shape;

/// The opponent's most urgent threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Threat {
    /// Nothing that forces a reply.
    None,
    /// A four-three that would win.
    FourThree,
    /// An open or double four.
    OpenFour,
    /// A five.
    Five,
}

impl Threat {
    /// The plies from now to the opponent's five if the threat is not met.
    pub(crate) const fn plies_to_lose(self) -> i32 {
        match self {
            Self::None | Self::Five => 2,
            Self::OpenFour => 4,
            Self::FourThree => 6,
        }
    }
}

impl<S: Simd> Board<S> {
    /// The threat against a side to move that has no five, and its moves: every other move loses.
    /// With no threat they are the candidates. Some may be fouls, and there may be none.
    #[inline(always)]
    pub fn replies(&mut self) -> (Threat, Bitboard) {
        let us = self.to_move();
        if self.best(!us) < Rank::FourThree {
            return (Threat::None, self.candidates());
        }
        if self.best(!us) == Rank::Five {
            return (Threat::Five, self.blocks());
        }
        self.simd().enter(
            #[inline(always)]
            || match self.defences(!us) {
                (Threat::None, _) => (Threat::None, self.candidates()),
                // A four of our own postpones any threat but a five.
                (threat, cells) => (threat, cells | self.at_least(Rank::Four, us)),
            },
        )
    }

    /// The moves that leave the opponent no five to play.
    #[inline(always)]
    pub fn blocks(&self) -> Bitboard {
        let attacker = !self.to_move();
        let fives = self.at_least(Rank::Five, attacker);
        if self.rule().has_flanks() {
            return self.flanking_blocks(fives, attacker);
        }
        if fives.iter().nth(1).is_none() { fives } else { Bitboard::EMPTY }
    }

    /// In caro a five can also be spoiled from the cell beyond it.
    fn flanking_blocks(&self, fives: Bitboard, attacker: Color) -> Bitboard {
        fives.iter().fold(self.empty(), |blocks, point| {
            blocks & self.spoilers(point, attacker, |shapes| shapes.contains(&Shape::Five))
        })
    }

    /// A defence must meet every threat at once, so the sets are intersected.
    #[inline(always)]
    fn defences(&mut self, attacker: Color) -> (Threat, Bitboard) {
        let (mut threat, mut cells) = (Threat::None, self.empty());
        for point in self.at_least(Rank::OpenFour, attacker).iter() {
            if !self.rule().has_fouls(attacker) || verdict(&self.scan, point) == FoulVerdict::Legal {
                threat = Threat::OpenFour;
                cells &= self.spoilers(point, attacker, is_unstoppable);
            }
        }
        if threat == Threat::None {
            for point in self.at_least(Rank::FourThree, attacker).iter() {
                if self.rank(point, attacker) == Rank::FourThree
                    && let Some(four_three) = self.four_three(point, attacker)
                {
                    threat = Threat::FourThree;
                    cells &= self.four_three_defences(point, attacker, &four_three);
                }
            }
        }
        (threat, cells)
    }

    /// The cell itself, and each cell on which an enemy stone leaves it with shapes that no longer win.
    #[inline(always)]
    fn spoilers(&self, point: Point, attacker: Color, wins: impl Fn([Shape; 4]) -> bool) -> Bitboard {
        let mut cells = Bitboard::EMPTY;
        cells.insert(point);
        let shapes = self.scan.shapes(point, attacker);
        for direction in Direction::ALL.into_iter().filter(|&d| shapes[d as usize] >= Shape::Four) {
            for (cell, shape) in self.scan.shapes_after(point, direction, attacker, !attacker) {
                let mut after = shapes;
                after[direction as usize] = shape;
                if !wins(after) {
                    cells.insert(cell);
                }
            }
        }
        cells
    }

    fn four_three_defences(&self, point: Point, attacker: Color, threat: &FourThree) -> Bitboard {
        let mut cells: Bitboard = threat.blocks.iter().copied().chain([point]).collect();
        let mut add = |centre: Point, direction: Direction, color: Color, helps: fn(Shape) -> bool| {
            let after = self.scan.shapes_after(centre, direction, color, !attacker);
            after.filter(|&(_, shape)| helps(shape)).for_each(|(cell, _)| cells.insert(cell));
        };
        // Spoil the three.
        add(point, threat.three, attacker, |shape| !shape.is_three());
        // Prepare a block that makes a four of our own.
        for &block in &threat.blocks {
            for direction in Direction::ALL {
                add(block, direction, !attacker, |shape| shape >= Shape::Four);
            }
        }
        // In caro a stone anywhere on the four's line can open another way to block it.
        if self.rule().has_flanks() {
            add(point, threat.four, attacker, |_| true);
        }
        cells
    }
}

#[inline(always)]
fn is_unstoppable(shapes: [Shape; 4]) -> bool {
    shapes.contains(&Shape::OpenFour) || shapes.iter().filter(|shape| shape.is_four()).count() > 1
}
