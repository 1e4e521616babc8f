//! Proving that one move wins, by an answer to each defence. The move need not threaten anything.

use std::collections::BTreeMap;

use super::{Engine, Limits, Solution, Stop};
use crate::game::{Error, Outcome, Position};
use crate::grid::Point;
use crate::solve::{Proof, ProofBuilder, ProofNode, Verdict, WinKind};

/// Wins that held in positions like the next one, the latest first. Most defences leave a win as it was.
#[derive(Clone, Default)]
pub(crate) struct Hints(Vec<Proof>);

impl Hints {
    /// More would cost more in failed checks than they save.
    const KEPT: usize = 4;

    /// One of them, checked in this position.
    pub fn find(&self, position: &Position) -> Option<Proof> {
        self.0.iter().map(|hint| hint.applied_to(position)).find(|proof| proof.check().is_ok())
    }

    pub fn add(&mut self, proof: &Proof) {
        self.0.retain(|hint| hint.nodes() != proof.nodes());
        self.0.insert(0, proof.clone());
        self.0.truncate(Self::KEPT);
    }
}

impl Position {
    /// The legal moves that do not leave the opponent a five to play.
    pub(crate) fn defences(&self) -> Vec<Point> {
        let fives: Vec<_> = self
            .size()
            .points()
            .filter(|&cell| self.is_empty(cell) && self.wins(cell, !self.to_move()))
            .collect();
        let holds = |&point: &Point| {
            let after = self.all_stones().with(point, self.to_move());
            let is_five = |&five: &Point| five != point && after.wins(five, !self.to_move(), self.rule());
            self.wins(point, self.to_move()) || !fives.iter().any(is_five)
        };
        self.legal_moves().filter(holds).collect()
    }
}

impl Engine {
    /// Whether this move wins by force: whether each defence to it leaves a win by threats. So it may be a quiet move.
    /// The limits are for all the defences together, and a win's proof has been checked.
    pub fn solve_move(
        &mut self,
        position: &Position,
        point: Point,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Verdict, Error> {
        let (mut after, hard) = (position.clone(), limits.budget(stop).hard);
        after.play(point)?;
        if after.outcome().is_some_and(|outcome| outcome != Outcome::Win(position.to_move())) {
            return Ok(Verdict::None);
        }
        // The defences that are likely to hold come first, to end the work soon.
        let mut defences = after.defences();
        if !defences.is_empty() {
            let priors = self.evaluate(&after)?.policy;
            defences.sort_by_key(|&defence| priors.iter().position(|prior| prior.point == defence));
        }
        let (mut builder, mut replies, mut hints, mut nodes) =
            (ProofBuilder::default(), BTreeMap::new(), Hints::default(), 0);
        for defence in defences {
            let mut next = after.clone();
            next.play(defence)?;
            let left = Limits {
                time: hard.time.map(|time| time.saturating_sub(hard.start.elapsed())),
                nodes: hard.nodes.map(|most| most.saturating_sub(nodes)),
                ..Limits::default()
            };
            let proof = match hints.find(&next) {
                _ if next.outcome().is_some() => return Ok(Verdict::None),
                _ if hard.are_reached(nodes) => return Ok(Verdict::Unknown),
                Some(proof) => proof,
                None => match self
                    .solve_plainly(&next, &left, stop)
                    .inspect(|solution| nodes += solution.nodes)?
                    .verdict
                {
                    Verdict::Win(proof) => *proof,
                    other => return Ok(other),
                },
            };
            hints.add(&proof);
            replies.extend(builder.graft(&proof, 0).map(|answer| (defence, answer)));
        }
        let first = builder.add(ProofNode::quiet(point, replies));
        let proof = builder.finish(position, first);
        proof.check().map(|()| Verdict::Win(Box::new(proof)))
    }

    /// A win by fours if there is one, as the plainer to show, and otherwise one by threats.
    pub(crate) fn solve_plainly(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Solution, Error> {
        let brief = Limits {
            time: limits.time.map(|time| time / 4),
            nodes: limits.nodes.map(|nodes| nodes / 4),
            ..Limits::default()
        };
        let by_fours = self.solve_until(position, WinKind::Vcf, &brief, stop)?;
        if matches!(by_fours.verdict, Verdict::Win(_)) {
            return Ok(by_fours);
        }
        let rest =
            Limits { time: limits.time.map(|time| time.saturating_sub(by_fours.time)), ..limits.clone() };
        let by_threats = self.solve_until(position, WinKind::Vct, &rest, stop)?;
        Ok(Solution {
            nodes: by_fours.nodes + by_threats.nodes,
            time: by_fours.time + by_threats.time,
            ..by_threats
        })
    }
}
