//! Stepping through a proof, one attack and one defence at a time.

use std::cmp::Reverse;

use super::Proof;
use crate::grid::Point;

/// One move of the attacker in a [`Proof`], and what follows each defence to it.
///
/// ```
/// use tengen::{Engine, Limits, Position, Rule, Size, Verdict, WinKind};
///
/// let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8 a1 i8 a15 j9 o1 j10 o15")?;
/// let solution = Engine::new().solve(&position, WinKind::Vct, &Limits::default())?;
/// let Verdict::Win(proof) = solution.verdict else { panic!("Black wins") };
///
/// let first = proof.first_step();
/// for (defence, next) in first.defences() {
///     println!("after {} {defence}, play {}", first.attack(), next.attack());
/// }
/// assert!(first.answer("a8".parse()?).is_some());
/// # Ok::<(), tengen::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ProofStep<'a> {
    proof: &'a Proof,
    node: usize,
}

impl<'a> ProofStep<'a> {
    /// The attacker's move.
    pub fn attack(self) -> Point {
        self.proof.nodes()[self.node].cell
    }

    /// The defences that have an answer of their own, with the one that holds out longest first.
    pub fn defences(self) -> impl Iterator<Item = (Point, Self)> + use<'a> {
        let replies = &self.proof.nodes()[self.node].replies;
        let mut defences: Vec<_> =
            replies.iter().map(|(&cell, &node)| (cell, Self { node, ..self })).collect();
        defences.sort_by_key(|(_, next)| Reverse(next.length()));
        defences.into_iter()
    }

    /// The win that answers every other defence: by fours, unless the attack is a quiet move. A four has none: any other move allows a five.
    pub fn otherwise(self) -> Option<Self> {
        self.proof.nodes()[self.node].otherwise.map(|node| Self { node, ..self })
    }

    /// The answer to any defence. In a proof that [holds](Proof::check), `None` means that the attacker has made a
    /// five or can make one at once, or that the defence is a foul.
    pub fn answer(self, defence: Point) -> Option<Self> {
        let listed = self.proof.nodes()[self.node].replies.get(&defence);
        listed.map(|&node| Self { node, ..self }).or(self.otherwise())
    }

    /// The most steps from here to the end of the proof, this one included.
    pub fn length(self) -> usize {
        self.proof.length(self.node)
    }
}

impl Proof {
    /// The winning move, from which the whole proof can be walked. [Check](Self::check) a proof from a file
    /// first: a damaged one can lead in a circle.
    pub fn first_step(&self) -> ProofStep<'_> {
        ProofStep { proof: self, node: 0 }
    }

    /// The moves of both sides against the longest defence, up to a five or a four that cannot be met.
    pub fn line(&self) -> Vec<Point> {
        let (mut position, mut step) = (self.position().clone(), self.first_step());
        while position.play(step.attack()).is_ok() {
            let listed = step.defences().find(|&(defence, _)| position.is_legal(defence));
            // If every defence that matters is a foul, the defender can only play elsewhere.
            match listed.or_else(|| position.legal_moves().next().zip(step.otherwise())) {
                Some((defence, next)) if position.play(defence).is_ok() => step = next,
                _ => break,
            }
        }
        position.moves()[self.position().moves().len()..].to_vec()
    }
}
