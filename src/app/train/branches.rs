//! Short games from positions inside a search's tree.
//!
//! A search asks the network mostly about positions after poor moves, which a good game never reaches. A network
//! that has learned only from games misjudges those.

use super::player::{Seat, Thought};
use crate::evaluate::{fading, score};
use crate::game::Position;
use crate::grid::Point;
use crate::record::{SelfPlayBranch, SelfPlayTurn};

/// A game branches only while its score is within this. Beyond it, a better value seldom changes the result.
pub const UNDECIDED: i32 = 400;
/// The most in one game. It keeps long draws from taking the time, and a game's record within its 65,535 words.
pub const MOST: usize = 400;
/// The moves that are searched. The second gives the first its hindsight.
const TURNS: usize = 2;

/// Plays on from the end of the path. A branch that the rules refuse is none, as is one that no fit would learn from.
pub fn play(seat: &mut Seat<'_>, from: &Position, path: Vec<Point>) -> Option<SelfPlayBranch> {
    let (mut position, mut turns) = (from.clone(), Vec::new());
    path.iter().try_for_each(|&point| position.play(point).map(drop)).ok()?;
    if fading::has_begun(position.rule(), position.size(), position.moves().len()) {
        return None;
    }
    while turns.len() < TURNS && position.outcome().is_none() {
        let Thought { best, rivals, .. } = seat.think(&position);
        turns.push(SelfPlayTurn { played: best.point, best, rivals });
        if score::is_forced(best.score) || position.play(best.point).is_err() {
            break;
        }
    }
    Some(SelfPlayBranch { ply: from.moves().len(), path: path.into(), turns: turns.into() })
}
