//! Multi-PV, or several best lines at once: the workers share out the root moves, one iteration at a time.

use std::sync::{Mutex, PoisonError};

use super::root::RootMove;
use super::worker::Worker;
use crate::evaluate::score::INFINITE;
use crate::platform::simd::Simd;

/// The moves still to be searched in one iteration, and the best scores so far.
pub struct Queue<'a> {
    moves: std::iter::Enumerate<std::slice::IterMut<'a, RootMove>>,
    /// One for each line wanted, best first. A move must beat the last.
    scores: &'a mut [i32],
}

impl<'a> Queue<'a> {
    pub fn new(moves: &'a mut [RootMove], scores: &'a mut [i32]) -> Mutex<Self> {
        moves.iter_mut().for_each(|root| root.leads = false);
        scores.fill(-INFINITE);
        Mutex::new(Self { moves: moves.iter_mut().enumerate(), scores })
    }

    /// The next move, how late it comes, and the score to beat.
    fn take(&mut self) -> Option<(&'a mut RootMove, i32, i32)> {
        let (index, root) = self.moves.next()?;
        let alpha = self.scores[self.scores.len() - 1];
        let tried = if alpha == -INFINITE { 0 } else { (index + 1).saturating_sub(self.scores.len()) };
        Some((root, tried as i32, alpha))
    }

    fn record(&mut self, score: i32) {
        let place = self.scores.partition_point(|&other| other >= score);
        if place < self.scores.len() {
            self.scores[place..].rotate_right(1);
            self.scores[place] = score;
        }
    }
}

impl<S: Simd> Worker<'_, S> {
    /// Searches moves from the queue until it is empty.
    pub fn serve(&mut self, queue: &Mutex<Queue<'_>>, depth: u32) {
        self.iteration = depth;
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || lock().take();
        while let Some((root, tried, alpha)) = take() {
            let Some(score) = self.search_root_move(root, alpha, INFINITE, tried) else { return };
            lock().record(score);
        }
    }
}
