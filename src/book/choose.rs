//! Playing from a book.

use rand::seq::IndexedRandom;

use super::error::{BookError, Result};
use super::keys::Keys;
use super::{Book, BookMove, Filter};
use crate::engine::Limits;
use crate::game::Position;
use crate::grid::Point;
use crate::platform::new_rng;

/// An analysed move is played if its score is within this of the best, which is 4% of the win rate at most.
const MARGIN: i32 = 32;
/// With less than this a move is not played on the strength of games or of a tree.
const HOPELESS: i32 = -400;

impl Book {
    /// A move to play, or none if the book has no good one. It is the first that there is of:
    ///
    /// 1. a proven win;
    /// 2. an analysed move near the best, unless the search knows of a better one that the book lacks;
    /// 3. a move that was played, each by the points that it scored;
    /// 4. a move of a tree.
    ///
    /// The choice is random, unless a seed fixes it.
    pub fn choose(
        &self,
        position: &Position,
        seed: Option<u64>,
    ) -> std::result::Result<Option<Point>, BookError> {
        self.read(|book| {
            let mut rng = new_rng(seed.map(|seed| seed ^ position.key()));
            let candidates = book.candidates(position)?;
            let chosen = candidates.choose_weighted(&mut rng, |(_, weight)| *weight).ok();
            Ok(chosen.and_then(|(points, _)| points.choose(&mut rng).copied()))
        })
    }

    /// The limits with only the book's move allowed, if it has one that they allow. A search for play then takes
    /// little time, and still gives a score and a line. Without chance the book's first choice is taken, and for
    /// several lines none.
    pub fn narrow(
        &self,
        position: &Position,
        limits: &Limits,
        seed: Option<u64>,
    ) -> std::result::Result<Option<Limits>, BookError> {
        let point = match limits.is_not_random {
            _ if limits.lines > 1 => None,
            true => self.read(|book| {
                let likeliest =
                    book.candidates(position)?.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1));
                Ok(likeliest.map(|(points, _)| points[0]))
            })?,
            false => self.choose(position, seed)?,
        };
        let is_allowed = |point: &Point| {
            !limits.barred.contains(point) && limits.allowed.as_ref().is_none_or(|all| all.contains(point))
        };
        Ok(point.filter(is_allowed).map(|point| limits.clone().with_allowed([point])))
    }

    /// Sets of equal moves, each with a weight above zero.
    fn candidates(&self, position: &Position) -> Result<Vec<(Vec<Point>, f64)>> {
        if let Some(proof) = self.proof_along_game(position)? {
            return Ok(vec![(vec![proof.first_step().attack()], 1.0)]);
        }
        // Whatever the book says, a five is played or stopped.
        let (defences, us) = (position.defences(), position.to_move());
        if defences.iter().any(|&point| position.wins(point, us)) {
            return Ok(Vec::new());
        }
        let mut moves = self.look_up(position, &Filter::default())?.moves;
        moves.retain(|known| defences.contains(&known.point));
        let score = |known: &BookMove| known.value.map(|value| value.score.value());
        let is_won =
            |known: &BookMove| known.value.is_some_and(|value| value.is_proven) && score(known) > Some(0);
        let (best, quickest) = (
            moves.iter().filter_map(score).max(),
            moves.iter().filter(|known| is_won(known)).filter_map(score).max(),
        );
        let keys = Keys::of(position);
        let own = self.analysis(keys.id())?.and_then(|analysis| analysis.score);
        let has_games = moves.iter().any(|known| known.counts.games > 0);
        let weight = |known: &BookMove| match (score(known), best.filter(|&best| best > HOPELESS)) {
            (score, _) if quickest.is_some() => f64::from(is_won(known) && score == quickest),
            (score, Some(best)) => {
                score.map_or(0.0, |score| f64::from(score + MARGIN + 1 - best.max(own.unwrap_or(best))))
            }
            (Some(_), None) => 0.0,
            (None, None) if has_games => known.counts.points(us),
            // A cell that has only a label is no move of a tree.
            (None, None) => {
                f64::from(self.analysis(keys.after(Some(known.point)).id()).is_ok_and(|row| row.is_some()))
            }
        };
        let weighted =
            moves.iter().map(|known| ([&[known.point], &known.equivalent[..]].concat(), weight(known)));
        Ok(weighted.filter(|(_, weight)| *weight > 0.0).collect())
    }
}
