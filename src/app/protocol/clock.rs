//! The manager's clocks, and how much of them a search may use.

use std::time::Duration;

/// What managers send for "no limit", in milliseconds.
const UNLIMITED: i64 = i32::MAX as i64;

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// An `INFO` about time, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClockInfo {
    Turn(i64),
    Match(i64),
    Left(i64),
    Increment(i64),
}

/// The limits as last told, and the time used since.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    turn: Option<Duration>,
    game: Option<Duration>,
    /// The last `time_left`, if one came. It may say that there is no limit.
    told: Option<Option<Duration>>,
    increment: Duration,
    /// Time used and gained since then. They stand in for a manager that does not keep us told.
    spent: Duration,
    gained: Duration,
    has_moved: bool,
}

impl Clock {
    pub fn set(&mut self, info: ClockInfo) {
        let time = |count: i64| ms(count.clamp(0, UNLIMITED) as u64);
        match info {
            ClockInfo::Turn(count) => self.turn = Some(time(count)),
            ClockInfo::Increment(count) => self.increment = time(count),
            ClockInfo::Match(..=0 | UNLIMITED..) => (self.game, self.told) = (None, None),
            ClockInfo::Match(count) => self.game = Some(time(count)),
            ClockInfo::Left(count) => {
                self.told = Some((count < UNLIMITED).then(|| time(count)));
                self.rewind();
            }
        }
    }

    /// Forgets the time used, as at the start of a game.
    pub fn rewind(&mut self) {
        (self.spent, self.gained) = Default::default();
    }

    /// Books a move that took this long.
    pub fn charge(&mut self, time: Duration) {
        self.spent += time;
        self.gained += self.increment;
        self.has_moved = true;
    }

    pub fn increment(&self) -> Duration {
        self.increment
    }

    /// The time for this move, less a margin for the pipes and the scheduler.
    pub fn for_move(&self) -> Option<Duration> {
        let turn = self.turn?;
        let margin = (ms(4) + turn / 50).min(ms(60));
        // Gomocup freezes a new process at once, so its loading falls within the first move.
        let loading = if self.has_moved { Duration::ZERO } else { (turn / 10).min(ms(200)) };
        Some(turn.saturating_sub(margin + loading))
    }

    /// The time for the rest of the game. Some managers allow no excess at all, so a margin is held back,
    /// and enough for a busy machine to pass on each of the `moves` that may still have to be played at once.
    pub fn for_game(&self, moves: usize) -> Option<Duration> {
        let left = self.told.unwrap_or(self.game)? + self.gained;
        Some(left.saturating_sub(self.spent + ms(30 + 3 * moves as u64)))
    }

    /// How long after its request a search must end if the clocks changed while it ran.
    pub fn cutoff(&self, moves: usize) -> Option<Duration> {
        self.for_move().into_iter().chain(self.for_game(moves).map(|left| left / 2)).min()
    }
}

#[cfg(test)]
mod tests {
    use super::ClockInfo::{Increment, Left, Match, Turn};
    use super::*;

    fn clock(infos: &[ClockInfo]) -> Clock {
        let mut clock = Clock::default();
        infos.iter().for_each(|&info| clock.set(info));
        clock
    }

    #[test]
    fn the_margin_grows_with_the_limit_and_the_first_move_pays_for_loading() {
        for (limit, first, later) in [(0, 0, 0), (-7, 0, 0), (200, 172, 192), (30_000, 29_740, 29_940)] {
            let mut clock = clock(&[Turn(limit)]);
            assert_eq!(clock.for_move(), Some(ms(first)));
            clock.charge(ms(1));
            assert_eq!(clock.for_move(), Some(ms(later)));
        }
    }

    #[test]
    fn the_game_clock_runs_down_until_the_manager_corrects_it() {
        let mut clock = clock(&[Match(10_000), Increment(100)]);
        clock.charge(ms(1000));
        assert_eq!(clock.for_game(70), Some(ms(8860)));
        clock.set(Left(5100));
        assert_eq!(clock.for_game(70), Some(ms(4860)));
        clock.rewind();
        assert_eq!(clock.for_game(70), Some(ms(4860)));
    }

    #[test]
    fn every_way_to_say_unlimited_is_understood() {
        for infos in
            [&[Match(0)][..], &[Match(5000), Left(UNLIMITED)], &[Left(9), Match(0)], &[Left(i64::MAX)]]
        {
            assert_eq!(clock(infos).for_game(0), None, "{infos:?}");
        }
        assert_eq!(clock(&[Match(0), Left(-5)]).for_game(0), Some(Duration::ZERO));
    }
}
