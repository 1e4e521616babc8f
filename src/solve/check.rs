//! Replays a proof against every legal defence. It knows the plain rules of `game` and nothing of the
//! searches: no shape, rank or Zobrist key.

use std::collections::HashSet;
use std::fmt::Display;

use super::proof::{Node, Proof};
use crate::game::{Error, Rule, Stones, foul};
use crate::grid::{Bitboard, Color, Direction, Point};

impl Proof {
    /// Replays the proof by the plain rules, against every legal defence. An error names the node and the
    /// moves that lead to the gap.
    pub fn check(&self) -> Result<(), Error> {
        let position = self.position();
        if position.outcome().is_some() {
            return Err(Error::GameOver);
        }
        let (rule, attacker, stones) = (position.rule(), position.to_move(), position.all_stones());
        let room = stones.size.points().filter(|&point| stones.is_empty(point)).count();
        let mut replay =
            Replay { nodes: self.nodes(), rule, attacker, room, path: Vec::new(), held: HashSet::new() };
        let fives = |color| replay.fives(&stones, color, stones.size.points());
        let (ours, theirs) = (fives(attacker), fives(!attacker));
        replay.attack(&stones, 0, false, &ours, &theirs)
    }
}

struct Replay<'a> {
    nodes: &'a [Node],
    rule: Rule,
    attacker: Color,
    /// The empty cells at the start.
    room: usize,
    path: Vec<Point>,
    /// The threats that have been checked, by node and stones.
    held: HashSet<(usize, [Bitboard; 2])>,
}

impl Replay<'_> {
    /// Plays a node's move. `ours` and `theirs` hold every cell on which each side has a five to play.
    fn attack(
        &mut self,
        stones: &Stones,
        index: usize,
        fours_only: bool,
        ours: &[Point],
        theirs: &[Point],
    ) -> Result<(), Error> {
        let (cell, attacker) = (self.nodes[index].cell, self.attacker);
        if !stones.is_empty(cell) {
            return Err(self.gap(index, format_args!("{cell} is not an empty cell")));
        }
        if stones.wins(cell, attacker, self.rule) {
            return Ok(());
        }
        if self.is_foul(stones, cell, attacker) {
            return Err(self.gap(index, format_args!("{cell} is a foul")));
        }
        let stones = stones.with(cell, attacker);
        self.path.push(cell);
        if let Some(five) = self.fives(&stones, !attacker, theirs.iter().copied()).first() {
            return Err(self.gap(index, format_args!("{} wins at {five}", !attacker)));
        }
        if self.path.len() == self.room {
            return Err(self.gap(index, "the board is full"));
        }
        let mut fives = self.new_fives(&stones, cell, attacker);
        fives.extend(ours);
        if !fives.is_empty() {
            for defence in self.possible_blocks(fives[0]) {
                self.defend(&stones, index, fours_only, &fives, defence)?;
            }
        } else if fours_only {
            return Err(
                self.gap(index, format_args!("{cell} is not a four, as it must be after \"otherwise\""))
            );
        } else if self.held.insert((index, stones.live)) {
            for defence in stones.size.points() {
                self.defend(&stones, index, false, &[], defence)?;
            }
        }
        self.path.pop();
        Ok(())
    }

    /// Tries one defence to a node's move, which has left the attacker these `fives` to play.
    fn defend(
        &mut self,
        stones: &Stones,
        index: usize,
        fours_only: bool,
        fives: &[Point],
        defence: Point,
    ) -> Result<(), Error> {
        let (node, defender) = (&self.nodes[index], !self.attacker);
        if !stones.is_empty(defence) {
            return Ok(());
        }
        let after = stones.with(defence, defender);
        let leaves_five = fives.iter().any(|&five| self.is_five(&after, five, self.attacker));
        if leaves_five || self.is_foul(stones, defence, defender) {
            return Ok(());
        }
        let listed = node.replies.get(&defence).copied();
        let Some(next) = listed.or(node.otherwise) else {
            return Err(self.gap(index, format_args!("there is no answer to {defence}")));
        };
        self.path.push(defence);
        let theirs = self.new_fives(&after, defence, defender);
        self.attack(&after, next, fours_only || (listed.is_none() && !node.is_quiet), &[], &theirs)?;
        self.path.pop();
        Ok(())
    }

    /// A five is stopped on its own cell or, in caro, at one of its ends.
    fn possible_blocks(&self, five: Point) -> impl Iterator<Item = Point> + use<> {
        let steps = if self.rule.has_flanks() { 1..6 } else { 0..0 };
        let around = steps.flat_map(|steps| [-steps, steps]);
        around
            .flat_map(move |steps| Direction::ALL.map(|direction| five.step(direction, steps)))
            .chain([five])
    }

    /// The fives that the stone on `cell` has made possible. Each lies at an end of one of its runs.
    fn new_fives(&self, stones: &Stones, cell: Point, color: Color) -> Vec<Point> {
        let ends = Direction::ALL.map(|direction| stones.run(cell, direction, color).ends);
        self.fives(stones, color, ends.as_flattened().iter().copied())
    }

    fn fives(&self, stones: &Stones, color: Color, among: impl Iterator<Item = Point>) -> Vec<Point> {
        among.filter(|&cell| self.is_five(stones, cell, color)).collect()
    }

    fn is_five(&self, stones: &Stones, cell: Point, color: Color) -> bool {
        stones.is_empty(cell) && stones.wins(cell, color, self.rule)
    }

    fn is_foul(&self, stones: &Stones, cell: Point, color: Color) -> bool {
        self.rule.has_fouls(color) && foul(stones, cell).is_some()
    }

    fn gap(&self, index: usize, cause: impl Display) -> Error {
        let moves: String = self.path.iter().map(|cell| format!(" {cell}")).collect();
        let after = if moves.is_empty() { "" } else { ", after" };
        Error::Invalid(format!("the proof fails at node {index}{after}{moves}: {cause}"))
    }
}
