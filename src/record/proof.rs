//! A proof's listed branches as a game with variations.

use std::iter::successors;

use super::{Move, Record, Variation};
use crate::game::Error;
use crate::grid::Color;
use crate::solve::{Proof, ProofStep};

/// A tree repeats every branch that a proof shares, and can be vastly larger.
const MAX_MOVES: usize = 1_000_000;

impl Record {
    /// The tree of a proof, with the longest defence first at each fork. A comment gives the fours that answer
    /// any defence without a branch. It fails if the tree has over a million moves, and does not check the proof.
    pub fn from_proof(proof: &Proof) -> Result<Self, Error> {
        let position = proof.position();
        let mut walk = Walk { line: Variation { ply: 0, moves: Vec::new() }, done: Vec::new(), moves: 0 };
        walk.visit(proof.first_step(), 0, position.size().cells())?;
        walk.done.push(walk.line);
        let stones = |color| position.stones(color).iter().map(move |point| (point, color));
        Ok(Self {
            set_up: Color::BOTH.into_iter().flat_map(stones).collect(),
            first: position.to_move(),
            moves: walk.done.remove(0).moves,
            variations: walk.done,
            comment: format!("{}: {} to play and win", Proof::FORMAT, position.to_move()),
            ..Self::new(position.rule(), position.size(), [])
        })
    }
}

struct Walk {
    line: Variation,
    done: Vec<Variation>,
    moves: usize,
}

impl Walk {
    fn visit(&mut self, step: ProofStep, ply: usize, cells: usize) -> Result<(), Error> {
        self.moves += 2;
        if self.moves > MAX_MOVES {
            return Err(Error::TooLarge("as SGF the proof has over a million moves: write it as JSON"));
        } else if ply >= cells {
            return Err(Error::malformed("the proof leads in a circle"));
        }
        let comment = step.otherwise().map(|first| {
            let fours = successors(Some(first), |four| Some(four.defences().next()?.1)).take(cells);
            fours.fold("Any other move loses to".into(), |text, four| format!("{text} {}", four.attack()))
        });
        self.line.moves.push(Move { comment: comment.unwrap_or_default(), ..step.attack().into() });
        for (order, (defence, next)) in step.defences().enumerate() {
            if order > 0 {
                let branch = Variation { ply: ply + 1, moves: Vec::new() };
                self.done.push(std::mem::replace(&mut self.line, branch));
            }
            self.line.moves.push(defence.into());
            self.visit(next, ply + 2, cells)?;
        }
        Ok(())
    }
}
