//! Wins that the ranks prove without a search.

use arrayvec::ArrayVec;

use super::foul::{FoulVerdict, straightening, verdict};
use super::{Board, Rank};
use crate::grid::{Color, Direction, Point};
use crate::platform::simd::Simd;
use crate::scan::Shape;

/// A move that wins by force, and the plies up to the five.
pub struct Win {
    pub first: Point,
    pub plies: i32,
}

/// A four and a three that win if their owner is to move: each block is quiet, and an open four follows.
pub(super) struct FourThree {
    pub four: Direction,
    pub three: Direction,
    pub blocks: ArrayVec<Point, 10>,
}

impl<S: Simd> Board<S> {
    /// A win of at most five plies for the side to move. It misses some; it never invents one.
    #[inline(always)]
    pub fn quick_win(&mut self) -> Option<Win> {
        let us = self.to_move();
        let (ours, theirs) = (self.best(us), self.best(!us));
        if ours < Rank::DoubleThree || (ours < Rank::FourThree && theirs >= Rank::Foul) {
            return None;
        }
        self.simd().enter(
            #[inline(always)]
            || self.find_quick_win(us, theirs),
        )
    }

    #[inline(always)]
    fn find_quick_win(&mut self, us: Color, theirs: Rank) -> Option<Win> {
        if self.best(us) == Rank::Five {
            return self.at_least(Rank::Five, us).iter().next().map(|first| Win { first, plies: 1 });
        }
        if theirs == Rank::Five {
            return None;
        }
        // A double three is too slow if the opponent has a four to play.
        let threes_win = theirs < Rank::Foul && !self.rule().has_fouls(us);
        let mut found = None;
        for first in self.at_least(if threes_win { Rank::DoubleThree } else { Rank::FourThree }, us).iter() {
            match self.rank(first, us) {
                Rank::OpenFour if self.is_legal(first) => return Some(Win { first, plies: 3 }),
                Rank::FourThree if found.is_none() && self.four_three(first, us).is_some() => {
                    found = Some(first)
                }
                Rank::DoubleThree => found = Some(first),
                _ => {}
            }
        }
        found.map(|first| Win { first, plies: 5 })
    }

    /// The four-three on a cell of that rank, if it surely wins.
    pub(super) fn four_three(&mut self, point: Point, attacker: Color) -> Option<FourThree> {
        let shapes = self.scan.shapes(point, attacker);
        let four = Direction::ALL[shapes.iter().position(|&shape| shape == Shape::Four)?];
        let three = Direction::ALL[shapes.iter().position(|shape| shape.is_three())?];
        let after_block = self.scan.shapes_after(point, four, attacker, !attacker);
        let blocks: ArrayVec<Point, 10> =
            after_block.filter_map(|(cell, shape)| (shape < Shape::Four).then_some(cell)).collect();
        if blocks.iter().any(|&block| self.rank(block, !attacker) >= Rank::Foul) {
            return None;
        }
        let legal = !self.rule().has_fouls(attacker) || self.is_legal_throughout(point, three);
        legal.then_some(FourThree { four, three, blocks })
    }

    /// Whether Black may play a four-three and then each open four, wherever White puts stones meanwhile.
    fn is_legal_throughout(&mut self, point: Point, three: Direction) -> bool {
        if verdict(&self.scan, point) != FoulVerdict::Legal {
            return false;
        }
        self.scan.place(point, Color::Black);
        let cells = straightening(&self.scan, point, three);
        let legal = cells.iter().all(|&cell| verdict(&self.scan, cell) == FoulVerdict::Legal);
        self.scan.lift(point, Color::Black);
        legal
    }
}
