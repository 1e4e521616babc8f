//! Builds a record's main line and variations from a tree that is walked depth first.

use super::{Move, Record, Variation};
use crate::game::Error;

/// Twice the cells of the largest board leaves room for a pass after every stone.
const MAX_LINE: usize = 1000;
/// Bounds the memory that variations take.
const MAX_KEPT: usize = 50_000_000;

pub struct Tree {
    pub record: Record,
    keeps_variations: bool,
    kept: usize,
    /// The moves from the root to where the walk stands.
    ply: usize,
    /// The length of the latest line. A move at a lower ply starts a variation.
    end: usize,
    branched: bool,
}

impl Tree {
    pub fn new(record: Record, keeps_variations: bool) -> Self {
        Self { record, keeps_variations, kept: 0, ply: 0, end: 0, branched: false }
    }

    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Whether the next move would extend the main line.
    pub fn on_main_line(&self) -> bool {
        !self.branched && self.ply == self.end
    }

    /// Returns to an ancestor.
    pub fn back_to(&mut self, ply: usize) {
        self.ply = ply;
    }

    pub fn push(&mut self, turn: Move) -> Result<(), Error> {
        if let Some(point) = turn.point.filter(|&point| !self.record.size.contains(point)) {
            return Err(Error::OffBoard(point, self.record.size));
        }
        if self.ply == MAX_LINE {
            return Err(Error::TooLarge("there are more than 1,000 moves in one line"));
        } else if self.kept == MAX_KEPT {
            return Err(Error::TooLarge("there are more than 50 million moves in one game"));
        }
        if self.ply < self.end {
            self.branched = true;
            if self.keeps_variations {
                self.record.variations.push(Variation { ply: self.ply, moves: Vec::with_capacity(1) });
            }
        }
        self.ply += 1;
        self.end = self.ply;
        if let Some(line) = self.line() {
            line.push(turn);
            self.kept += 1;
        }
        Ok(())
    }

    /// Adds to the comment on the move just pushed or, at the root, on the game.
    pub fn comment(&mut self, text: &str) {
        let comment = match self.ply {
            0 => Some(&mut self.record.comment),
            ply if ply == self.end => {
                self.line().and_then(|line| line.last_mut()).map(|turn| &mut turn.comment)
            }
            _ => None,
        };
        if let Some(comment) = comment.filter(|_| !text.is_empty()) {
            comment.extend((!comment.is_empty()).then_some('\n'));
            comment.push_str(text);
        }
    }

    /// The latest line, if it is kept.
    fn line(&mut self) -> Option<&mut Vec<Move>> {
        if self.branched {
            self.record.variations.last_mut().map(|variation| &mut variation.moves)
        } else {
            Some(&mut self.record.moves)
        }
    }
}
