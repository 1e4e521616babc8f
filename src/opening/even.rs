//! Moves that bring a position near a wanted score.

use super::judge::{Judge, Rated, after, first};
use crate::engine::{Engine, Limits, Score, Stop};
use crate::game::{Error, Position};
use crate::grid::{Color, Point};

/// How many of the best first moves are tried with every reply.
const BEAM: usize = 4;

/// The next `count` moves that leave the side now to move with a score nearest to `target`, and that score if
/// there was time to find it. There are fewer moves if they end the game.
///
/// All the searches together keep within the limits, whose barred moves apply to the first move. A list of
/// allowed moves is not heeded.
pub fn even_out(
    engine: &mut Engine,
    position: &Position,
    count: usize,
    target: i32,
    limits: &Limits,
    stop: &Stop,
) -> Result<(Vec<Point>, Option<Score>), Error> {
    let judge = &mut Judge::new(engine, limits, stop);
    let side = position.to_move();
    let mut beam: Vec<Rated<Position>> = vec![(position.clone(), None)];
    for ply in 0..count {
        let barred = if ply == 0 { &limits.barred[..] } else { &[] };
        let mut candidates = Vec::new();
        for (base, _) in beam.iter().take(BEAM) {
            candidates.extend(
                moves(base, barred).filter_map(|(reach, point)| Some((reach, after(base, point).ok()?))),
            );
        }
        if candidates.is_empty() {
            break;
        }
        // If time runs short, the moves near the stones have been seen.
        candidates.sort_by_key(|&(reach, _)| reach);
        let share = judge.left() / (2.0 * (count - ply) as f64 - 1.0);
        beam = nearest(judge, candidates.into_iter().map(|(_, next)| next), side, target, share)?;
    }
    let (best, score) = first(beam)?;
    Ok((best.moves()[position.moves().len()..].to_vec(), score.map(Score)))
}

/// Orders positions by how near their score for `side` is to `target`.
pub(super) fn nearest(
    judge: &mut Judge,
    positions: impl IntoIterator<Item = Position>,
    side: Color,
    target: i32,
    share: f64,
) -> Result<Vec<Rated<Position>>, Error> {
    judge.narrow(positions, target, share, |judge, position, share| judge.score(position, side, share))
}

/// The moves to try, each with its distance from the nearest stone. As there is no pass, a barred move or
/// even a foul is tried if nothing else is left.
fn moves(position: &Position, barred: &[Point]) -> impl Iterator<Item = (usize, Point)> {
    let drawback = |point: Point| (!position.is_legal(point), barred.contains(&point));
    let empty = || position.size().points().filter(|&point| position.is_empty(point));
    let least = empty().map(drawback).min();
    let reach = |point: Point| position.moves().iter().map(|stone| stone.distance(point)).min();
    empty()
        .filter(move |&point| Some(drawback(point)) == least)
        .map(move |point| (reach(point).unwrap_or(0), point))
}
