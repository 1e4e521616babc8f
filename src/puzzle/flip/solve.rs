//! A shortest win, by breadth-first search.

use std::collections::{HashSet, VecDeque};

use super::State;

impl State {
    /// The cells to pick for a shortest win, or `None` if there is no win. Of several, the first in
    /// numerical order. A state that is already won needs no moves.
    pub fn solve(self) -> Option<Vec<usize>> {
        let mut seen = HashSet::from([self]);
        let mut frontier = VecDeque::from([(self, Vec::new())]);
        while let Some((state, path)) = frontier.pop_front() {
            if state.is_won() {
                return Some(path);
            }
            for cell in state.moves() {
                let next = state.flipped(cell);
                if seen.insert(next) {
                    frontier.push_back((next, [&path[..], &[cell]].concat()));
                }
            }
        }
        None
    }
}
