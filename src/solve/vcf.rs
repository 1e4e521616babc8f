//! The search for a win by fours alone (VCF): depth first, with a memory of failures.
//!
//! Unrelated fours commute, so `n` of them make `2^n` positions. A four that does not build on the one
//! before is a *jump*. Jumps are tried last, and a search that must be quick allows few or none.

use super::attack::Attack;
use super::counter::NodeCounter;
use super::keys::KeyMap;
use crate::grid::{Bitboard, Direction, Point};
use crate::platform::simd::Simd;
use crate::scan::Shape;
use crate::sort::{Board, Rank};

/// As a number of jumps: no limit.
const ANY: u8 = u8::MAX;
/// An entry, the map's spare room, and the old map while it grows.
const BYTES_PER_FAILURE: usize = 64;

/// How hard to look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    Quick,
    Careful,
    Thorough,
    /// It misses no win, unless it is halted.
    Exact,
}

/// A four to try. The order of the fields is the order of trial.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Four {
    jumps: bool,
    weakness: u8,
    cell: Point,
}

pub struct Vcf<'a> {
    pub counter: NodeCounter<'a>,
    /// The most jumps with which each position has failed.
    failures: KeyMap<u8>,
    most_failures: usize,
    /// The fours of every node on the path.
    stack: Vec<Four>,
    /// How often a move was left out. A failure during which this stays the same is exact.
    omissions: u64,
    /// The node at which to give up.
    last_node: u64,
}

impl<'a> Vcf<'a> {
    pub fn new(counter: NodeCounter<'a>, bytes: usize) -> Self {
        let (failures, most_failures) = (KeyMap::default(), bytes / BYTES_PER_FAILURE);
        Self { counter, failures, most_failures, stack: Vec::new(), omissions: 0, last_node: 0 }
    }

    /// A win for the side to move, if this much effort finds one.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, board: &mut Board<S>, effort: Effort) -> Option<Attack> {
        let (jumps, nodes) = match effort {
            Effort::Quick => (0, 40),
            Effort::Careful => (1, 100),
            Effort::Thorough => (ANY, 1000),
            Effort::Exact => (ANY, u64::MAX),
        };
        (self.omissions, self.last_node) = (0, self.counter.nodes.saturating_add(nodes));
        self.attack(board, None, jumps)
    }

    /// Whether the last search left no move out, so that more effort would find no more.
    pub fn was_exact(&self) -> bool {
        self.omissions == 0
    }

    #[inline(always)]
    fn attack<S: Simd>(
        &mut self,
        board: &mut Board<S>,
        previous: Option<Point>,
        jumps: u8,
    ) -> Option<Attack> {
        let best = board.best(board.to_move());
        if best < Rank::Four {
            return None;
        }
        if jumps == 0 && best < least_useful(board) {
            self.omissions += 1;
            return None;
        }
        self.search(board, previous, jumps)
    }

    fn search<S: Simd>(
        &mut self,
        board: &mut Board<S>,
        previous: Option<Point>,
        jumps: u8,
    ) -> Option<Attack> {
        board.simd().enter(
            #[inline(always)]
            || {
                let us = board.to_move();
                if board.best(us) == Rank::Five {
                    return board.at_least(Rank::Five, us).iter().next().map(Attack::last);
                }
                // If the block made a four, the attack goes on only by a four that blocks in turn.
                let forced = board.best(!us) == Rank::Five;
                let allowed = if forced { board.blocks() } else { board.empty() };
                if board.best(us) == Rank::OpenFour {
                    for cell in (board.at_least(Rank::OpenFour, us) & allowed).iter() {
                        if board.is_legal(cell) {
                            return Some(Attack::last(cell));
                        }
                    }
                }
                if self.has_failed(board.key(), jumps) {
                    return None;
                }
                let first = self.stack.len();
                let omissions = self.omissions;
                self.list(
                    board,
                    board.at_least(Rank::Four, us) & allowed,
                    previous.filter(|_| !forced),
                    jumps,
                );
                if self.stack.len() == first {
                    return None;
                }
                let win = self.try_fours(board, first, jumps);
                self.stack.truncate(first);
                if win.is_none() {
                    self.remember(board.key(), if self.omissions == omissions { ANY } else { jumps });
                }
                win
            },
        )
    }

    /// Pushes the fours that are worth trying, best first.
    #[inline(always)]
    fn list<S: Simd>(&mut self, board: &Board<S>, fours: Bitboard, previous: Option<Point>, jumps: u8) {
        let (first, least) = (self.stack.len(), least_useful(board));
        for cell in fours.iter() {
            let rank = board.rank(cell, board.to_move());
            let follows = match previous {
                Some(previous) => {
                    rank >= Rank::FourThree || builds_on(board, cell, previous, Shape::ClosedThree)
                }
                None => true,
            };
            if jumps == 0 && (!follows || rank < least) {
                self.omissions += 1;
            } else {
                self.stack.push(Four { jumps: !follows, weakness: Rank::Five as u8 - rank as u8, cell });
            }
        }
        self.stack[first..].sort_unstable();
    }

    #[inline(always)]
    fn try_fours<S: Simd>(&mut self, board: &mut Board<S>, first: usize, jumps: u8) -> Option<Attack> {
        for index in first..self.stack.len() {
            if self.counter.nodes >= self.last_node || self.counter.shared.is_halted() {
                self.omissions += 1;
                break;
            }
            let four = self.stack[index];
            // Most fours of a long search transpose, and a look costs far less than two moves.
            let is_known = jumps == ANY
                && key_after_block(board, four.cell).is_some_and(|key| self.has_failed(key, ANY));
            if !is_known && board.is_legal(four.cell) {
                self.counter.count();
                board.make(four.cell);
                let win = self.defend(board, four.cell, jumps - u8::from(four.jumps && jumps != ANY));
                board.undo();
                if win.is_some() {
                    return win;
                }
            }
        }
        None
    }

    /// The win that starts with the four just played, if every block loses. Caro can have several.
    #[inline(always)]
    fn defend<S: Simd>(&mut self, board: &mut Board<S>, four: Point, jumps: u8) -> Option<Attack> {
        let mut replies = Vec::new();
        for block in board.blocks().iter() {
            if board.is_legal(block) {
                self.counter.count();
                board.make(block);
                let win = self.attack(board, Some(four), jumps);
                board.undo();
                let win = win?;
                replies.reserve_exact(1);
                replies.push((block, win));
            }
        }
        Some(Attack::new(four, replies, None))
    }

    #[inline(always)]
    fn has_failed(&mut self, key: u64, jumps: u8) -> bool {
        let failed = self.failures.get(&key).filter(|&&failed| failed >= jumps);
        self.omissions += u64::from(failed.is_some_and(|&failed| failed != ANY));
        failed.is_some()
    }

    fn remember(&mut self, key: u64, jumps: u8) {
        if self.failures.len() >= self.most_failures {
            self.failures.clear();
        }
        self.failures.insert(key, jumps);
    }
}

/// The key after a four and its block, if that block is plainly legal and the only one.
#[inline(always)]
fn key_after_block<S: Simd>(board: &mut Board<S>, four: Point) -> Option<u64> {
    let (attacker, rule) = (board.to_move(), board.rule());
    if rule.has_flanks() {
        return None;
    }
    let line = board.scan().shapes(four, attacker).iter().position(|&shape| shape == Shape::Four)?;
    let is_five = |&(_, shape): &(Point, Shape)| shape == Shape::Five;
    let (block, _) =
        board.scan().shapes_after(four, Direction::ALL[line], attacker, attacker).find(is_five)?;
    if rule.has_fouls(!attacker) && board.rank(block, !attacker) >= Rank::DoubleThree {
        return None;
    }
    let after_four = board.key_after(four);
    board.pass();
    let change = board.key() ^ board.key_after(block);
    board.pass();
    Some(after_four ^ change)
}

/// Nothing builds on a bare four, so without a jump it is of use only if its block may be a foul.
#[inline(always)]
fn least_useful<S: Simd>(board: &Board<S>) -> Rank {
    let defender = !board.to_move();
    let may_foul = board.rule().has_fouls(defender) && board.best(defender) >= Rank::DoubleThree;
    if may_foul { Rank::Four } else { Rank::FourPlus }
}

/// Whether a stone on `cell` would make the shape `least` or more in a line with the one on `previous`.
#[inline(always)]
pub fn builds_on<S: Simd>(board: &Board<S>, cell: Point, previous: Point, least: Shape) -> bool {
    let (dx, dy) = (cell.x() as isize - previous.x() as isize, cell.y() as isize - previous.y() as isize);
    let direction = match (dx, dy) {
        (_, 0) => Direction::Row,
        (0, _) => Direction::Column,
        _ if dx == dy => Direction::Falling,
        _ if dx == -dy => Direction::Rising,
        _ => return false,
    };
    cell.distance(previous) <= 4 && board.scan().shapes(cell, board.to_move())[direction as usize] >= least
}
