//! A bounded search for a win by fours alone (VCF), cheap enough to run at every leaf.

use crate::grid::{Bitboard, Point};
use crate::platform::simd::Simd;
use crate::sort::{Board, Rank, Stencil};

/// Unrelated fours commute and explode the tree, so each must share a line with the one before.
const FOLLOW_UPS: Stencil = Stencil::new(0, 4);

/// One attempt. It may miss a win, and never claims one that is not there.
pub struct Fours {
    /// The nodes searched so far.
    pub nodes: u32,
    limit: u32,
}

impl Fours {
    /// An attempt that gives up after about this many stones.
    pub fn new(limit: u32) -> Self {
        Self { nodes: 0, limit }
    }

    /// The first move and the plies to five, for a side to move that faces no four and has no quick win.
    #[inline(always)]
    pub fn win<S: Simd>(&mut self, board: &mut Board<S>) -> Option<(Point, i32)> {
        let us = board.to_move();
        // A four that builds no second line leads nowhere, unless its block can be a foul.
        let least = if board.rule().has_fouls(!us) { Rank::Four } else { Rank::FourPlus };
        if board.best(us) < least {
            return None;
        }
        self.attack(board, board.at_least(least, us), least)
    }

    fn attack<S: Simd>(
        &mut self,
        board: &mut Board<S>,
        fours: Bitboard,
        least: Rank,
    ) -> Option<(Point, i32)> {
        board.simd().enter(
            #[inline(always)]
            || {
                for four in fours.iter() {
                    if self.nodes >= self.limit {
                        break;
                    }
                    if !board.is_legal(four) {
                        continue;
                    }
                    self.nodes += 1;
                    board.make(four);
                    let plies = self.defend(board, four, least);
                    board.undo();
                    if let Some(plies) = plies {
                        return Some((four, plies + 1));
                    }
                }
                None
            },
        )
    }

    /// The most plies that any block of the four holds out for, if all lose.
    #[inline(always)]
    fn defend<S: Simd>(&mut self, board: &mut Board<S>, four: Point, least: Rank) -> Option<i32> {
        let defender = board.to_move();
        if board.best(defender) == Rank::Five {
            return None;
        }
        let mut longest = 2;
        for block in board.blocks().iter() {
            if !board.is_legal(block) {
                continue;
            }
            self.nodes += 1;
            board.make(block);
            let plies = self.resume(board, four, least);
            board.undo();
            longest = longest.max(plies? + 1);
        }
        Some(longest)
    }

    #[inline(always)]
    fn resume<S: Simd>(&mut self, board: &mut Board<S>, last_four: Point, least: Rank) -> Option<i32> {
        let us = board.to_move();
        if let Some(win) = board.quick_win() {
            return Some(win.plies);
        }
        let fours = if board.best(!us) == Rank::Five {
            // The block made a four. The attack goes on only if our answer is a four too.
            board.at_least(Rank::Four, us) & board.blocks()
        } else {
            board.at_least(least, us) & FOLLOW_UPS.at(last_four)
        };
        if fours.is_empty() { None } else { self.attack(board, fours, least).map(|(_, plies)| plies) }
    }
}
