//! A proof's listed branches as a game with variations.

use std::iter::successors;

use super::{Move, MoveList, NodeId, Record, Tree};
use crate::game::Error;
use crate::grid::Color;
use crate::solve::{Proof, ProofStep};

/// A tree repeats every branch that a proof shares, and can be vastly larger.
const MAX_MOVES: usize = 1_000_000;

impl Record {
    /// The tree of a proof, with the longest defence first at each fork. A comment gives the moves that answer
    /// any defence without a branch. It fails if the tree has over a million moves, and does not check the proof.
    pub fn from_proof(proof: &Proof) -> Result<Self, Error> {
        let position = proof.position();
        let stones = |color| position.stones(color).iter().map(move |point| (point, color));
        let mut record = Self::from_moves(&MoveList {
            stones: Color::BOTH.into_iter().flat_map(stones).collect(),
            white_begins: position.to_move() == Color::White,
            ..MoveList::new(position.rule(), position.size())
        });
        record.root_mut().add_comment(&format!("{}: {} to play and win", Proof::FORMAT, position.to_move()));
        let mut walk = Walk {
            tree: &mut record.tree,
            attacker: position.to_move(),
            cells: position.size().cells(),
            moves: 0,
        };
        walk.visit(proof.first_step(), NodeId::ROOT, 0)?;
        Ok(record)
    }
}

struct Walk<'a> {
    tree: &'a mut Tree,
    attacker: Color,
    cells: usize,
    moves: usize,
}

impl Walk<'_> {
    fn visit(&mut self, step: ProofStep, parent: NodeId, ply: usize) -> Result<(), Error> {
        self.moves += 2;
        if self.moves > MAX_MOVES {
            return Err(Error::TooLarge("as SGF the proof has over a million moves: write it as JSON"));
        } else if ply >= self.cells {
            return Err(Error::malformed("the proof leads in a circle"));
        }
        let attack = self.tree.push(parent, Move { color: self.attacker, point: Some(step.attack()) });
        if let Some(first) = step.otherwise() {
            let moves = successors(Some(first), |four| Some(four.defences().next()?.1)).take(self.cells);
            let text = moves
                .fold("Any other move loses to".into(), |text, four| format!("{text} {}", four.attack()));
            self.tree[attack].notes_mut().comment = text;
        }
        for (defence, next) in step.defences() {
            let reply = self.tree.push(attack, Move { color: !self.attacker, point: Some(defence) });
            self.visit(next, reply, ply + 2)?;
        }
        Ok(())
    }
}
