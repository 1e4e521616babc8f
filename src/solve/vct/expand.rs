//! The moves of a new position. Attacks may be left out at the risk of a missed win; a defence never is.

use super::estimate::{DELAY, HINTED, UNRATED};
use super::node::{Edge, Expansion, Node, Side, Status};
use super::{Breadth, Prover};
use crate::grid::{Bitboard, Point};
use crate::platform::simd::Simd;
use crate::solve::attack::Attack;
use crate::solve::replay::{add_zone, holds, trim};
use crate::solve::vcf::Effort;
use crate::sort::{Rank, Threat};

impl<S: Simd> Prover<'_, S> {
    /// The node for the board's position, or its status if that is plain at once.
    #[inline(never)]
    pub(super) fn expand(&mut self, hint: Option<&Attack>, effort: Effort) -> Expansion {
        self.board.simd().enter(
            #[inline(always)]
            || {
                if self.board.to_move() == self.attacker {
                    self.attacks(hint, effort)
                } else {
                    self.defences(hint, effort)
                }
            },
        )
    }

    #[inline(always)]
    fn attacks(&mut self, hint: Option<&Attack>, effort: Effort) -> Expansion {
        if let Some(win) = self.vcf.find(&mut self.board, effort) {
            return Expansion::Settled(Status::Won(trim(&mut self.board, &win)));
        }
        let board = &mut self.board;
        let (threat, replies) = board.replies();
        let mut cells = match (threat, self.breadth) {
            (Threat::None, Breadth::Likely) => board.at_least(Rank::Spare, self.attacker),
            (Threat::None, Breadth::Full) => board.empty(),
            _ => replies,
        };
        // No weaker move can be a foul.
        for cell in (cells & board.at_least(Rank::DoubleThree, self.attacker)).iter() {
            if !board.is_legal(cell) {
                cells.remove(cell);
            }
        }
        let forced = threat == Threat::Five;
        Node::unless_settled(self.rate_attacks(cells, forced, hint), Side::Attacker { forced })
    }

    #[inline(always)]
    fn defences(&mut self, hint: Option<&Attack>, effort: Effort) -> Expansion {
        let defender = !self.attacker;
        if self.board.best(defender) == Rank::Five {
            return Expansion::Settled(Status::Failed);
        }
        let (threat, cells) = if self.board.best(self.attacker) == Rank::Five {
            (None, self.board.blocks())
        } else {
            match self.threat(effort) {
                Err(failure) if self.quiet_moves == 0 => return Expansion::Settled(failure),
                // The defender may have a win by fours that comes first.
                _ if self.vcf.find(&mut self.board, Effort::Quick).is_some() => {
                    return Expansion::Settled(Status::Failed);
                }
                Ok((threat, zone)) => (Some(threat), zone),
                Err(_) => return self.after_quiet_move(),
            }
        };
        self.try_defences(cells, threat, hint)
    }

    /// A quiet move has no zone, so every legal move is a defence.
    #[inline(always)]
    fn after_quiet_move(&mut self) -> Expansion {
        let legal = self.board.empty().iter().filter(|&cell| self.board.is_legal(cell)).collect();
        let (edges, factor) = self.rate_quiet_move(legal);
        Node::unless_settled(edges, Side::Quiet { answered: Vec::new(), threat: None, factor })
    }

    /// Drops the defences that leave the threat standing, and settles those that lose to other fours.
    #[inline(always)]
    fn try_defences(&mut self, cells: Bitboard, threat: Option<Attack>, hint: Option<&Attack>) -> Expansion {
        let (mut edges, mut answered) = (Vec::new(), Vec::new());
        for cell in cells.iter() {
            if !self.board.is_legal(cell) {
                continue;
            }
            self.vcf.counter.count();
            self.board.make(cell);
            if !threat.as_ref().is_some_and(|threat| holds(&mut self.board, threat)) {
                match self.vcf.find(&mut self.board, Effort::Quick) {
                    Some(win) => answered.push((cell, win)),
                    None => edges.push(self.defence(cell, threat.as_ref(), hint)),
                }
            }
            self.board.undo();
        }
        Node::unless_settled(edges, Side::Defender { easy: answered.len(), answered, threat })
    }

    /// The win by fours that would follow a pass, and the cells on which a stone could break it.
    /// If none is found, the error says whether more effort might find one.
    #[inline(always)]
    fn threat(&mut self, effort: Effort) -> Result<(Attack, Bitboard), Status> {
        let effort = match self.breadth {
            Breadth::Full => Effort::Exact,
            // A threat that is missed would use up a quiet move.
            Breadth::Likely if self.quiet_moves > 0 => effort.max(Effort::Careful),
            Breadth::Likely => effort,
        };
        let mut zone = Bitboard::EMPTY;
        self.board.pass();
        let mut threat = self.vcf.find(&mut self.board, effort);
        if let Some(threat) = &mut threat {
            if effort > Effort::Quick {
                *threat = trim(&mut self.board, threat);
            }
            add_zone(&mut self.board, threat, &mut zone);
        }
        self.board.pass();
        match threat {
            Some(threat) => Ok((threat, zone & self.board.empty())),
            None if effort >= Effort::Thorough || self.vcf.was_exact() => Err(Status::Failed),
            None => Err(Status::NoThreatSeen),
        }
    }

    /// The edge for the defence that has just been made.
    #[inline(always)]
    fn defence(&mut self, cell: Point, threat: Option<&Attack>, hint: Option<&Attack>) -> Edge {
        let is_four = self.board.best(!self.attacker) == Rank::Five;
        if is_four && threat.is_some_and(|threat| self.survives_block(threat)) {
            Edge::delay(cell, DELAY)
        } else if hint.is_some_and(|hint| hint.reply(cell).is_some()) {
            Edge::new(cell, HINTED)
        } else {
            Edge::new(cell, if is_four { UNRATED } else { self.estimate() })
        }
    }

    /// Whether the threat would still stand once the defender's four was blocked.
    fn survives_block(&mut self, threat: &Attack) -> bool {
        let Some(block) = self.board.blocks().iter().next() else { return false };
        self.board.make(block);
        self.board.pass();
        let survives = holds(&mut self.board, threat);
        self.board.pass();
        self.board.undo();
        survives
    }
}
