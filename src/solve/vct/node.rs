//! A position that is not yet settled: its open moves, its proof number, and which move to search next.

use super::estimate::{Bias, UNRATED};
use crate::grid::Point;
use crate::solve::attack::Attack;
use crate::solve::vcf::Effort;

/// Numbers stay finite, so that the root's limit is never reached.
const GREATEST: f32 = 1e30;
/// An attack is kept until it costs this many times the next best, so that the search seldom switches.
const OVERSHOOT: f32 = 1.24;
/// Times the root of the work done, this is added to an attacker's number. Without it, a position with
/// many attacks that all fail would look easy until the last had been tried.
const TOLL: f32 = 0.022;
/// The factor on an attack's number each time that no threat is seen.
const DOUBT: f32 = 10.0;
/// As a defence: no move. The point is off every board.
pub const PASS: Point = Point::from_index(Point::COUNT - 1);

/// What is known of a position, for the attacker.
#[derive(Clone)]
pub enum Status {
    /// With the defender to move, the attack's own cell is for the parent to fill in.
    Won(Attack),
    /// Its proof number.
    Open(f32),
    /// The attacker's last move has no threat that this much effort can find.
    NoThreatSeen,
    Failed,
}

/// What a first look at a position finds.
pub enum Expansion {
    /// Moves that have yet to be searched.
    Open(Node),
    /// Its status is plain at once.
    Settled(Status),
}

/// A move that is not yet settled.
pub struct Edge {
    pub cell: Point,
    /// The proof number of the position after it, as last seen.
    pub number: f32,
    /// A lasting factor on an attack's number, which keeps the search from endless idle fours.
    pub weight: f32,
    /// The factor that the latest advice puts on that.
    bias: f32,
    delays: bool,
    /// How hard to look for an attack's threat.
    effort: Effort,
    /// The threads that are below it.
    visitors: u8,
}

impl Edge {
    #[inline(always)]
    pub fn new(cell: Point, number: f32) -> Self {
        Self { cell, number, weight: 1.0, bias: 1.0, delays: false, effort: Effort::Quick, visitors: 0 }
    }

    /// A four by the defender that leaves the threat standing, or that answers a quiet move.
    pub fn delay(cell: Point, number: f32) -> Self {
        Self { delays: true, ..Self::new(cell, number) }
    }

    fn factor(&self) -> f32 {
        self.weight * self.bias
    }

    fn cost(&self) -> f32 {
        self.number * self.factor()
    }

    /// Steers threads apart.
    fn crowding(&self) -> f32 {
        1.0 + f32::from(self.visitors)
    }
}

pub enum Side {
    Attacker {
        /// Whether the defender has a four, so that the moves are blocks.
        forced: bool,
    },
    Defender {
        /// The defences that are known to lose.
        answered: Vec<(Point, Attack)>,
        /// How many of those needed no search.
        easy: usize,
        /// The win by fours that is threatened, unless a five is.
        threat: Option<Attack>,
    },
    /// The defender, after a quiet move. One edge is the [`PASS`].
    Quiet {
        answered: Vec<(Point, Attack)>,
        /// The win that follows a pass.
        threat: Option<Attack>,
        /// On the node's number: the poorer the move looks, the greater.
        factor: f32,
    },
}

pub struct Node {
    edges: Vec<Edge>,
    side: Side,
    /// The nodes that were searched below it.
    pub work: u64,
    pub visitors: u16,
    /// The last round in which it asked for advice.
    advised_in: u8,
}

/// The outcome of a visit to a child.
pub struct Searched {
    pub cell: Point,
    pub status: Status,
    pub work: u64,
}

/// What a thread does next.
pub enum Turn {
    Leave(Status),
    Descend(Descent),
}

/// A visit to a child.
pub struct Descent {
    pub cell: Point,
    pub limit: f32,
    pub hint: Option<Attack>,
    pub effort: Effort,
    /// Whether it is a defence that makes a quiet move count.
    pub spends_quiet: bool,
}

impl Node {
    /// The node, or its status if it has no open move.
    pub fn unless_settled(edges: Vec<Edge>, side: Side) -> Expansion {
        let mut node = Self { edges, side, work: 0, visitors: 0, advised_in: 0 };
        node.exhausted().map_or(Expansion::Open(node), Expansion::Settled)
    }

    /// Whether a win of its own adds to the proof. An attacker's only points to its best move's.
    pub fn holds_proof(&self) -> bool {
        !matches!(self.side, Side::Attacker { .. })
    }

    /// About the memory that it holds, with its part of the proof.
    pub fn bytes(&self) -> usize {
        let proof = match &self.side {
            Side::Attacker { .. } => 0,
            Side::Defender { answered, threat, .. } | Side::Quiet { answered, threat, .. } => {
                let wins = answered.iter().map(|reply| &reply.1).chain(threat);
                wins.map(Attack::bytes).sum::<usize>() + 160 * self.edges.len()
            }
        };
        size_of::<Self>() + self.edges.capacity() * size_of::<Edge>() + proof
    }

    /// Takes in what a visit found, and returns the node's own status if that settles it.
    pub fn record(&mut self, Searched { cell, status, work }: Searched) -> Option<Status> {
        // Another thread may have settled the node, dropped it and made it anew, without this visitor.
        self.visitors = self.visitors.saturating_sub(1);
        self.work += work;
        // Another thread may have settled the move meanwhile.
        let index = self.edges.iter().position(|edge| edge.cell == cell)?;
        let edge = &mut self.edges[index];
        edge.visitors = edge.visitors.wrapping_sub(1);
        match (status, &mut self.side) {
            (Status::Open(number), _) => {
                edge.number = number;
                return None;
            }
            (Status::NoThreatSeen, _) => {
                edge.number *= DOUBT;
                edge.effort = if edge.effort == Effort::Quick { Effort::Careful } else { Effort::Thorough };
                return None;
            }
            (Status::Won(win), Side::Attacker { .. }) => return Some(Status::Won(Attack { cell, ..win })),
            (Status::Failed, Side::Attacker { .. }) => {}
            (Status::Failed, _) => return Some(Status::Failed),
            (Status::Won(win), Side::Quiet { threat, .. }) if cell == PASS => *threat = Some(win),
            (Status::Won(win), Side::Defender { answered, .. } | Side::Quiet { answered, .. }) => {
                answered.push((cell, win));
            }
        }
        self.edges.swap_remove(index);
        self.exhausted()
    }

    fn exhausted(&mut self) -> Option<Status> {
        self.edges.is_empty().then(|| match &mut self.side {
            Side::Attacker { .. } => Status::Failed,
            Side::Defender { answered, threat, .. } => {
                Status::Won(Attack::new(Point::default(), std::mem::take(answered), threat.take()))
            }
            // With every defence listed, the proof needs no answer for the others.
            Side::Quiet { answered, .. } => {
                Status::Won(Attack::new(Point::default(), std::mem::take(answered), None))
            }
        })
    }

    /// Lets an attacker with a choice ask for advice, once in each round.
    pub fn take_advice(&mut self, round: u8, ask: impl FnOnce() -> Option<Bias>) {
        if self.advised_in == round || !matches!(self.side, Side::Attacker { forced: false }) {
            return;
        }
        self.advised_in = round;
        let bias = ask();
        self.edges.iter_mut().for_each(|edge| edge.bias = bias.map_or(1.0, |bias| bias.on_others));
        if let Some(Bias { cell, on_cell, .. }) = bias {
            // The move may be too weak a shape to have been listed.
            let index = self.edges.iter().position(|edge| edge.cell == cell).unwrap_or_else(|| {
                self.edges.push(Edge::new(cell, UNRATED));
                self.edges.len() - 1
            });
            let edge = &mut self.edges[index];
            edge.bias = on_cell / edge.weight.max(1.0);
        }
    }

    /// Picks the move to search, unless the node's number has reached `limit`.
    pub fn next(&mut self, limit: f32, hint: Option<&Attack>) -> Turn {
        let (number, index, child_limit) = match self.side {
            Side::Attacker { .. } => self.cheapest_attack(limit),
            Side::Defender { .. } => self.hardest_defence(limit),
            Side::Quiet { factor, .. } => {
                let (sum, index, child_limit) = self.hardest_defence(limit / factor);
                (sum * factor, index, child_limit)
            }
        };
        let number = number.clamp(1.0 / GREATEST, GREATEST);
        if number >= limit {
            return Turn::Leave(Status::Open(number));
        }
        let hint = self.hint_for(&self.edges[index], hint);
        let edge = &mut self.edges[index];
        edge.visitors = edge.visitors.wrapping_add(1);
        self.visitors += 1;
        let limit = child_limit.max(edge.number);
        let spends_quiet = matches!(self.side, Side::Quiet { .. }) && !edge.delays;
        Turn::Descend(Descent { cell: edge.cell, limit, hint, effort: edge.effort, spends_quiet })
    }

    /// The node's number, the move to search, and the limit for that move.
    fn cheapest_attack(&self, limit: f32) -> (f32, usize, f32) {
        let (mut least, mut best, mut second, mut chosen) = (f32::INFINITY, f32::INFINITY, f32::INFINITY, 0);
        for (index, edge) in self.edges.iter().enumerate() {
            // Crowding only adds to a cost, so most edges can change none of the three.
            if edge.cost() >= second {
                continue;
            }
            let crowded = edge.cost() * edge.crowding();
            least = least.min(edge.cost());
            second = second.min(best.max(crowded));
            if crowded < best {
                (best, chosen) = (crowded, index);
            }
        }
        let toll = TOLL * (self.work as f32).sqrt();
        (least + toll, chosen, (limit - toll).min(second * OVERSHOOT) / self.edges[chosen].factor())
    }

    /// Every defence must be beaten, so the one most likely to hold is tried first.
    fn hardest_defence(&self, limit: f32) -> (f32, usize, f32) {
        let (mut sum, mut most, mut chosen) = (0.0, 0.0, 0);
        for (index, edge) in self.edges.iter().enumerate() {
            sum += edge.number;
            // If even a pass holds, the quiet move has failed. If not, its win is a hint for the rest.
            let urgency =
                if edge.cell == PASS { f32::INFINITY } else { edge.number / edge.crowding().powi(4) };
            if urgency > most {
                (most, chosen) = (urgency, index);
            }
        }
        (sum, chosen, limit - (sum - self.edges[chosen].number))
    }

    /// A win that is likely to work again after this move.
    fn hint_for(&self, edge: &Edge, hint: Option<&Attack>) -> Option<Attack> {
        match &self.side {
            Side::Attacker { forced } => hint.filter(|hint| *forced || hint.cell == edge.cell).cloned(),
            // After the block the same defences come up again, and the pass.
            Side::Quiet { threat, answered, .. } if edge.delays => {
                let replies = answered.iter().cloned().chain(threat.clone().map(|win| (PASS, win)));
                Some(Attack::new(edge.cell, replies.collect(), None))
            }
            Side::Quiet { threat, .. } => {
                hint.and_then(|hint| hint.reply(edge.cell)).or(threat.as_ref()).cloned()
            }
            Side::Defender { answered, easy, .. } => {
                hint.and_then(|hint| hint.reply(edge.cell)).cloned().or_else(|| {
                    if edge.delays {
                        // After the block the same defences come up again.
                        Some(Attack::new(edge.cell, answered.clone(), None))
                    } else {
                        // What beat the last defence often beats the next.
                        answered[*easy..].last().map(|reply| reply.1.clone())
                    }
                })
            }
        }
    }
}
