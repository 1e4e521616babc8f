//! Runs a search on a thread of its own while the session watches the input for a reason to stop it.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Instant;

use super::clock::Clock;
use super::command::Command;
use super::inbox::{Inbox, Received, Watch};
use super::info::Info;
use crate::engine::Stop;
use crate::game::Error;
use crate::platform::threads::STACK_BYTES;

/// Runs `search`, and stops it at the time that `stop_at` reads from the waiting commands.
///
/// The commands stay in the queue, so each still has its ordinary effect in its turn.
pub fn supervise<T: Send>(
    inbox: &Inbox,
    stop_at: impl Fn(&VecDeque<Received>) -> Option<Instant>,
    search: impl FnOnce(&Stop) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let (stop, finished) = (Stop::default(), AtomicBool::new(false));
    let run = || {
        let result = panic::catch_unwind(AssertUnwindSafe(|| search(&stop)));
        finished.store(true, Ordering::Relaxed);
        inbox.wake();
        result
    };
    thread::scope(|scope| {
        let worker =
            thread::Builder::new().name("search".into()).stack_size(STACK_BYTES).spawn_scoped(scope, run);
        let worker = worker.map_err(|error| Error::Invalid(format!("cannot start a thread: {error}")))?;
        inbox.watch(|waiting| match stop_at(waiting) {
            _ if finished.load(Ordering::Relaxed) => Watch::Finish,
            Some(time) if time <= Instant::now() => Watch::Finish,
            time => Watch::Wait(time),
        });
        stop.raise();
        worker.join().flatten().unwrap_or_else(|_| Err(Error::Invalid("the search failed".into())))
    })
}

/// When the waiting commands want the search for a move to end, if they do.
///
/// Whatever stands behind another request for a move concerns that request, except a late `END`, which ends them all.
pub fn interruption(
    waiting: &VecDeque<Received>,
    mut clock: Clock,
    started: Instant,
    moves_left: usize,
) -> Option<Instant> {
    let ours = waiting.iter().take_while(|received| !matches!(received.command, Command::Request(_)));
    let times = ours.filter_map(|received| match received.command {
        Command::Stop => Some(started),
        Command::Info(_, Ok(Info::Clock(info))) => {
            clock.set(info);
            clock.cutoff(moves_left).map(|time| started + time)
        }
        _ => None,
    });
    let is_late_end = |received: &&Received| received.command == Command::End && !received.scripted;
    times.chain(waiting.back().filter(is_late_end).map(|_| started)).min()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::app::protocol::clock::ClockInfo;
    use crate::app::protocol::command::Request;

    /// The milliseconds after which these commands end a search.
    fn ends_after<const N: usize>(commands: [Command; N], scripted: bool) -> Option<u128> {
        let at = Instant::now();
        let waiting = commands.map(|command| Received { command, at, scripted }).into();
        let mut clock = Clock::default();
        clock.charge(Duration::ZERO);
        interruption(&waiting, clock, at, 0).map(|time| (time - at).as_millis())
    }

    fn info(info: ClockInfo) -> Command {
        Command::Info(String::new(), Ok(Info::Clock(info)))
    }

    #[test]
    fn only_a_late_end_interrupts() {
        assert_eq!(ends_after([Command::Restart, Command::End], false), Some(0));
        assert_eq!(ends_after([Command::End], true), None);
        assert_eq!(ends_after([Command::Stop], true), Some(0));
    }

    #[test]
    fn only_a_late_end_interrupts_from_behind_another_request() {
        let begin = || Command::Request(Request::Begin);
        assert_eq!(ends_after([begin(), Command::Stop, info(ClockInfo::Turn(0))], false), None);
        assert_eq!(ends_after([begin(), Command::End], true), None);
        assert_eq!(ends_after([begin(), begin(), Command::End], false), Some(0));
    }

    #[test]
    fn the_tightest_new_clock_holds() {
        assert_eq!(ends_after([info(ClockInfo::Turn(200))], false), Some(192));
        assert_eq!(ends_after([info(ClockInfo::Left(1030))], false), Some(500));
        assert_eq!(ends_after([info(ClockInfo::Turn(0)), info(ClockInfo::Turn(9000))], false), Some(0));
    }
}
