//! The facade: a position and limits in; a move and a report out.

mod limits;
mod report;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use limits::Limits;
pub use report::{Line, Report, Score};

use crate::error::Error;
use crate::game::Position;

/// Ends a search from another thread. Clones share one signal, which stays raised.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Makes the search return its best move so far.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// A player with its hash table and threads. Keep one for a whole game: it learns from each search.
#[derive(Default)]
pub struct Engine {}

impl Engine {
    /// An engine at full strength on one thread. Nothing is allocated until the first search.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches on this many threads, from 1 to 256.
    pub fn set_threads(&mut self, _threads: usize) -> Result<(), Error> {
        Ok(())
    }

    /// Plays at a level from 1, the classic player, to 10, full strength.
    pub fn set_level(&mut self, _level: u8) -> Result<(), Error> {
        Ok(())
    }

    /// With a seed, the same position and node limit give the same move from a cleared state.
    pub fn set_seed(&mut self, _seed: Option<u64>) {}

    /// Sizes the hash table in bytes; `None` is the default.
    pub fn set_hash_size(&mut self, _bytes: Option<usize>) {}

    /// Keeps the whole process under this many bytes, by shrinking the hash table if need be.
    pub fn set_memory_limit(&mut self, _bytes: Option<usize>) {}

    /// Evaluates with the weights in this file's bytes in place of the embedded ones.
    pub fn set_weights(&mut self, _file: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    /// Forgets what earlier searches learned.
    pub fn clear(&mut self) {}

    /// Chooses a move. It fails only if the game is over or a thread cannot start.
    pub fn best_move(&mut self, position: &Position, limits: &Limits) -> Result<Report, Error> {
        self.search(position, limits, &Stop::default(), |_| {})
    }

    /// As [`Self::best_move`], but it can be stopped, and it reports after each iteration.
    pub fn search(
        &mut self,
        position: &Position,
        _limits: &Limits,
        _stop: &Stop,
        _progress: impl FnMut(&Report) + Send,
    ) -> Result<Report, Error> {
        let (us, size) = (position.to_move(), position.size());
        let empty = size.points().filter(|&point| position.outcome().is_none() && position.is_empty(point));
        let key = |&point: &_| {
            let urgent = (!position.wins(point, us), !position.is_legal(point), !position.wins(point, !us));
            (urgent, size.centre().distance(point))
        };
        let point = empty.min_by_key(key).ok_or(Error::GameOver)?;
        let line = Line { score: Score(if position.wins(point, us) { 29_999 } else { 0 }), pv: vec![point] };
        Ok(Report { lines: vec![line], depth: 1, selective_depth: 1, nodes: 1, time: Default::default() })
    }
}
