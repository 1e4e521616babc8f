//! How long a search may go on.

use std::time::Duration;

use crate::solve::HardLimits;

/// The longest that a forced move is planned to take.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(100);

/// The limits of one search. Hard ones cut an iteration short; soft ones only keep the next from starting.
#[derive(Clone, Debug)]
pub struct Budget {
    /// Time, nodes and the stop signal.
    pub hard: HardLimits,
    /// The soft limit of time for a move of ordinary difficulty.
    pub planned: Option<Duration>,
    /// The soft limit of nodes.
    pub planned_nodes: u64,
    /// The last iteration.
    pub depth: u32,
    /// Whether only the move matters, so that the search may end soon after that is plain.
    pub spare_time: bool,
    /// Whether the first forced win will do, however long it is.
    pub any_win: bool,
}

impl Budget {
    /// The deepest iteration of any search.
    pub const MAX_DEPTH: u32 = 100;

    /// These hard limits, and no others.
    pub fn new(hard: HardLimits) -> Self {
        Self {
            hard,
            planned: None,
            planned_nodes: u64::MAX,
            depth: Self::MAX_DEPTH,
            spare_time: false,
            any_win: false,
        }
    }

    /// Adds a game clock. Games are decided early, so each move gets a fixed share of what is left.
    #[must_use]
    pub fn with_clock(self, remaining: Duration, increment: Duration) -> Self {
        let most = (remaining / 6).saturating_add(increment).min(remaining / 2);
        let share = (remaining / 24).saturating_add(increment / 2);
        match self.hard.time {
            // Time saved under a tighter move limit could never be spent.
            Some(time) if time <= share => self,
            time => {
                let hard = HardLimits { time: Some(time.map_or(most, |time| time.min(most))), ..self.hard };
                Self { hard, planned: Some(share), ..self }
            }
        }
    }

    /// Whether to start no further iteration. `difficulty` scales the planned time.
    pub(super) fn is_spent(&self, depth: u32, nodes: u64, difficulty: f64) -> bool {
        let late =
            |planned: Duration| self.hard.start.elapsed().as_secs_f64() >= planned.as_secs_f64() * difficulty;
        depth >= self.depth || nodes >= self.planned_nodes || self.planned.is_some_and(late)
    }

    /// The soft limit of time for a forced move.
    pub(super) fn forced_move_time(&self) -> Duration {
        self.planned.or(self.hard.time).map_or(Duration::ZERO, |time| (time / 4).min(FORCED_MOVE_TIME))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tighter_clock_binds() {
        let seconds = Duration::from_secs;
        let per_move = Budget::new(HardLimits::new(Some(seconds(5)), None));
        let ample = per_move.clone().with_clock(seconds(1000), seconds(0));
        assert_eq!((ample.hard.time, ample.planned), (Some(seconds(5)), None));
        let short = per_move.with_clock(seconds(6), seconds(0));
        assert_eq!(short.hard.time, Some(seconds(1)));
        // The increment comes after the move, so it cannot be spent in advance.
        assert_eq!(
            Budget::new(HardLimits::new(None, None)).with_clock(seconds(2), Duration::MAX).hard.time,
            Some(seconds(1))
        );
    }

    #[test]
    fn a_forced_move_gets_a_small_part_of_the_time() {
        let ms = Duration::from_millis;
        let per_move = |time| Budget::new(HardLimits::new(Some(ms(time)), None));
        assert_eq!(per_move(200).forced_move_time(), ms(50));
        assert_eq!(per_move(30_000).forced_move_time(), FORCED_MOVE_TIME);
        assert_eq!(per_move(30_000).with_clock(ms(960), ms(0)).forced_move_time(), ms(10));
        assert_eq!(Budget::new(HardLimits::new(None, None)).forced_move_time(), ms(0));
    }
}
