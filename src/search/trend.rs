//! Time management: how the iterations so far say whether a move is easy or hard.

use super::Params;
use super::root::RootMove;
use crate::grid::Point;

/// What the earlier iterations of one search have found.
#[derive(Default)]
pub struct Trend {
    /// The last two scores, the older first.
    scores: [i32; 2],
    best: Option<Point>,
    /// The changes of the best move. Each iteration halves the count, so that old ones fade.
    changes: f64,
}

impl Trend {
    /// Notes a finished iteration, and gives a factor for the planned time. It is greater when rival moves take
    /// many nodes to refute, when the score falls, and when the best move keeps changing.
    pub fn difficulty(&mut self, moves: &[RootMove], params: &Params) -> f64 {
        let best = &moves[0];
        let rivals = 1.0 - best.nodes as f64 / moves.iter().map(|root| root.nodes).sum::<u64>().max(1) as f64;
        // A score swings with the side that has the last move, so it is held against the last but one.
        let fall = f64::from((self.scores[0] - best.score).clamp(-40, 120)) / 100.0;
        self.scores = [self.scores[1], best.score];
        let has_changed = self.best.replace(best.point).is_some_and(|earlier| earlier != best.point);
        self.changes = self.changes / 2.0 + f64::from(has_changed);

        let share = |number: i32| f64::from(number) / 64.0;
        (share(params.time_base) + share(params.time_by_rivals) * rivals)
            * (1.0 + share(params.time_by_fall) * fall)
            * (1.0 + share(params.time_by_changes) * self.changes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The difficulty after iterations with these best columns and scores, and a rival that took these nodes.
    fn difficulty(iterations: &[(usize, i32)], rival_nodes: u64) -> f64 {
        let root = |x, score, nodes| {
            let mut root = RootMove::new(Point::at(x, 0), 0);
            (root.score, root.nodes) = (score, nodes);
            root
        };
        let mut trend = Trend::default();
        let after = |&(x, score)| {
            trend.difficulty(&[root(x, score, 100), root(9, 0, rival_nodes)], &Params::default())
        };
        iterations.iter().map(after).collect::<Vec<_>>().pop().unwrap()
    }

    #[test]
    fn strong_rivals_a_falling_score_and_a_change_of_mind_each_earn_time() {
        let steady = difficulty(&[(1, 50); 3], 10);
        assert!(difficulty(&[(1, 50); 3], 300) > steady);
        assert!(difficulty(&[(1, 50), (1, 50), (1, -20)], 10) > steady);
        let (early, late) = ([(2, 50), (1, 50), (1, 50)], [(2, 50), (2, 50), (1, 50)]);
        assert!(steady < difficulty(&early, 10) && difficulty(&early, 10) < difficulty(&late, 10));
    }
}
