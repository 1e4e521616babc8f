//! Work on several threads, whose results come out in the order of the tasks.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::{io, thread};

use anyhow::Result;

use crate::platform::threads::STACK_BYTES;

/// How many results for each thread may wait behind a slow task before the reading pauses.
const BACKLOG: usize = 64;

/// `produce` hands over tasks, one thread for each of the `states` does the `work`, and `consume` gets each result
/// as soon as those before it are out. So a script may wait for an answer before it sends the next task.
///
/// Once `consume` has failed, handing over a task fails with an `io::Error`, and the first error is returned.
pub fn in_order<State: Send, Task: Send, Done: Send, Produced>(
    states: Vec<State>,
    produce: impl FnOnce(&mut dyn FnMut(Task) -> Result<()>) -> Result<Produced>,
    work: impl Fn(&mut State, Task) -> Done + Sync,
    mut consume: impl FnMut(Done) -> Result<()> + Send,
) -> Result<Produced> {
    let (to_workers, tasks) = sync_channel::<(Task, SyncSender<Done>)>(0);
    let (to_consumer, results) = sync_channel::<Receiver<Done>>(BACKLOG * states.len());
    // Only the workers hold the receiver, so a task cannot be left waiting if they all panic.
    let workers = std::iter::repeat_n(Arc::new(Mutex::new(tasks)), states.len()).zip(states);
    thread::scope(|scope| {
        for (tasks, mut state) in workers {
            let (next_task, work) =
                (move || tasks.lock().unwrap_or_else(PoisonError::into_inner).recv(), &work);
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                while let Ok((task, done)) = next_task() {
                    drop(done.send(work(&mut state, task)));
                }
            })?;
        }
        let consumer = thread::Builder::new().spawn_scoped(scope, move || {
            results.into_iter().try_for_each(|result| consume(result.recv()?))
        })?;
        // The closure owns both senders, so the threads end when it is dropped.
        let produced = produce(&mut move |task| {
            let (done, result) = sync_channel(1);
            let is_taken = to_consumer.send(result).is_ok() && to_workers.send((task, done)).is_ok();
            if is_taken { Ok(()) } else { Err(io::Error::from(io::ErrorKind::BrokenPipe).into()) }
        });
        consumer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(produced)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn tasks_run_at_once_and_results_keep_their_order() {
        // The first task cannot end until the third has begun, by when the second is done.
        let (barrier, mut results) = (Barrier::new(2), Vec::new());
        let work = |(): &mut (), task: u32| {
            if task == 0 || task == 2 {
                barrier.wait();
            }
            task
        };
        let consume = |done| {
            results.push(done);
            Ok(())
        };
        in_order(vec![(); 2], |submit| (0..500).try_for_each(submit), work, consume).unwrap();
        assert!(results.into_iter().eq(0..500));
    }

    #[test]
    fn a_failing_output_ends_an_endless_input() {
        let ended = in_order(
            vec![(); 3],
            |submit| (0..).try_for_each(submit),
            |(), task: u64| task,
            |_| anyhow::bail!("full"),
        );
        assert_eq!(ended.unwrap_err().to_string(), "full");
    }
}
