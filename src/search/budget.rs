//! How long a search may go on.

use std::time::{Duration, Instant};

/// The longest that a forced move is planned to take.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(100);

/// The limits of one search. Hard ones cut an iteration short; soft ones only keep the next from starting.
#[derive(Clone, Debug)]
pub struct Budget {
    /// When the request came.
    pub start: Instant,
    /// The hard limit of time.
    pub time: Option<Duration>,
    /// The soft limit of time for a move of ordinary difficulty.
    pub planned: Option<Duration>,
    /// The hard limit of nodes.
    pub nodes: u64,
    /// The soft limit of nodes.
    pub planned_nodes: u64,
    /// The last iteration.
    pub depth: u32,
    /// Whether only the move matters, so that the search may end soon after that is plain.
    pub spare_time: bool,
}

impl Budget {
    /// The deepest iteration of any search.
    pub const MAX_DEPTH: u32 = 100;

    /// No limit, counted from now.
    pub fn unlimited() -> Self {
        let (start, depth) = (Instant::now(), Self::MAX_DEPTH);
        Self {
            start,
            time: None,
            planned: None,
            nodes: u64::MAX,
            planned_nodes: u64::MAX,
            depth,
            spare_time: false,
        }
    }

    /// Adds a game clock. Games are decided early, so each move gets a fixed share of what is left.
    #[must_use]
    pub fn with_clock(self, remaining: Duration, increment: Duration) -> Self {
        let most = (remaining / 6).saturating_add(increment).min(remaining / 2);
        let share = (remaining / 24).saturating_add(increment / 2);
        match self.time {
            // Time saved under a tighter move limit could never be spent.
            Some(time) if time <= share => self,
            time => {
                Self { time: Some(time.map_or(most, |time| time.min(most))), planned: Some(share), ..self }
            }
        }
    }

    /// Whether to start no further iteration. `difficulty` scales the planned time.
    pub(super) fn is_spent(&self, depth: u32, nodes: u64, difficulty: f64) -> bool {
        let late =
            |planned: Duration| self.start.elapsed().as_secs_f64() >= planned.as_secs_f64() * difficulty;
        depth >= self.depth || nodes >= self.planned_nodes || self.planned.is_some_and(late)
    }

    /// The soft limit of time for a forced move.
    pub(super) fn forced_move_time(&self) -> Duration {
        self.planned.or(self.time).map_or(Duration::ZERO, |time| (time / 4).min(FORCED_MOVE_TIME))
    }

    pub(super) fn is_overdrawn(&self, nodes: u64) -> bool {
        nodes >= self.nodes || self.time.is_some_and(|time| self.start.elapsed() >= time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tighter_clock_binds() {
        let seconds = Duration::from_secs;
        let per_move = Budget { time: Some(seconds(5)), ..Budget::unlimited() };
        let ample = per_move.clone().with_clock(seconds(1000), seconds(0));
        assert_eq!((ample.time, ample.planned), (Some(seconds(5)), None));
        let short = per_move.with_clock(seconds(6), seconds(0));
        assert_eq!(short.time, Some(seconds(1)));
        // The increment comes after the move, so it cannot be spent in advance.
        assert_eq!(Budget::unlimited().with_clock(seconds(2), Duration::MAX).time, Some(seconds(1)));
    }

    #[test]
    fn a_forced_move_gets_a_small_part_of_the_time() {
        let ms = Duration::from_millis;
        let per_move = |time| Budget { time: Some(ms(time)), ..Budget::unlimited() };
        assert_eq!(per_move(200).forced_move_time(), ms(50));
        assert_eq!(per_move(30_000).forced_move_time(), FORCED_MOVE_TIME);
        assert_eq!(per_move(30_000).with_clock(ms(960), ms(0)).forced_move_time(), ms(10));
        assert_eq!(Budget::unlimited().forced_move_time(), ms(0));
    }
}
