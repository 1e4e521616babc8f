//! A game or one of its branches, as one run of moves from the empty board.

use std::sync::Arc;

use crate::grid::Point;
use crate::record::{SelfPlayGame, SelfPlayTurn};

#[derive(Clone)]
pub struct Line {
    pub game: Arc<SelfPlayGame>,
    branch: Option<usize>,
}

impl Line {
    /// The game's own moves.
    pub fn of(game: SelfPlayGame) -> Self {
        Self { game: Arc::new(game), branch: None }
    }

    /// The game's own moves, and then each branch.
    pub fn all(game: SelfPlayGame) -> impl Iterator<Item = Self> {
        let (branches, own) = ((0..game.branches.len()).map(Some), Self::of(game));
        std::iter::once(None).chain(branches).map(move |branch| Self { branch, ..own.clone() })
    }

    /// The moves that have no score: those of the game and then any of its own. Last come the scored turns.
    fn parts(&self) -> (&[SelfPlayTurn], &[Point], &[SelfPlayTurn]) {
        let SelfPlayGame { turns, opening, branches, .. } = &*self.game;
        match self.branch.map(|index| &branches[index]) {
            Some(branch) => (&turns[..branch.ply], &branch.path, &branch.turns),
            None => {
                let (opening, scored) = turns.split_at(turns.len().min((*opening).into()));
                (opening, &[], scored)
            }
        }
    }

    pub fn moves(&self) -> impl Iterator<Item = Point> {
        let (before, path, scored) = self.parts();
        let played = |turn: &SelfPlayTurn| turn.played;
        before.iter().map(played).chain(path.iter().copied()).chain(scored.iter().map(played))
    }

    /// The ply of the first scored turn, and the turns from there on.
    pub fn scored(&self) -> (usize, &[SelfPlayTurn]) {
        let (before, path, scored) = self.parts();
        (before.len() + path.len(), scored)
    }

    /// The scored turn at this ply.
    pub fn turn(&self, ply: usize) -> &SelfPlayTurn {
        let (first, turns) = self.scored();
        &turns[ply - first]
    }
}
