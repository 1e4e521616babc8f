//! A proof's listed branches as a game with variations.

use std::cmp::Reverse;
use std::iter::successors;

use anyhow::{Result, ensure};

use crate::app::cli::board::spaced;
use crate::grid::{Color, Point};
use crate::record::{Move, Record, Variation};
use crate::solve::Proof;

/// A tree repeats every branch that a proof shares, and can be vastly larger.
const MAX_MOVES: usize = 1_000_000;

/// The longest defence comes first at each fork.
pub fn record(proof: &Proof) -> Result<Record> {
    let position = proof.position();
    let first = Variation { ply: 0, moves: Vec::new() };
    let mut walk = Walk { proof, lengths: proof.lengths(), line: first, done: Vec::new(), moves: 0 };
    walk.visit(0, 0)?;
    walk.done.push(walk.line);
    let stones = |color| position.stones(color).iter().map(move |point| (point, color));
    Ok(Record {
        set_up: Color::BOTH.into_iter().flat_map(stones).collect(),
        first: position.to_move(),
        moves: walk.done.remove(0).moves,
        variations: walk.done,
        comment: format!("{}: {} to play and win", Proof::FORMAT, position.to_move()),
        ..Record::new(position.rule(), position.size(), [])
    })
}

struct Walk<'a> {
    proof: &'a Proof,
    lengths: Vec<usize>,
    line: Variation,
    done: Vec<Variation>,
    moves: usize,
}

impl Walk<'_> {
    fn visit(&mut self, index: usize, ply: usize) -> Result<()> {
        self.moves += 2;
        ensure!(self.moves <= MAX_MOVES, "as SGF the proof has over a million moves: write it as JSON");
        let node = &self.proof.nodes()[index];
        let comment =
            node.otherwise.map(|next| format!("Any other move loses to {}", spaced(self.fours(next))));
        self.line.moves.push(Move { comment: comment.unwrap_or_default(), ..node.cell.into() });
        let mut replies: Vec<_> = node.replies.iter().collect();
        replies.sort_by_key(|&(_, &next)| Reverse(self.lengths[next]));
        for (order, (&defence, &next)) in replies.into_iter().enumerate() {
            if order > 0 {
                self.done
                    .push(std::mem::replace(&mut self.line, Variation { ply: ply + 1, moves: Vec::new() }));
            }
            self.line.moves.push(defence.into());
            self.visit(next, ply + 2)?;
        }
        Ok(())
    }

    /// The attacker's moves in a win by fours.
    fn fours(&self, first: usize) -> impl Iterator<Item = Point> {
        let nodes = self.proof.nodes();
        successors(Some(&nodes[first]), |node| node.replies.values().next().map(|&next| &nodes[next]))
            .map(|node| node.cell)
    }
}
