//! Warm engines, lent for one search at a time and run on threads of their own.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::timeout;

use super::Refusal;
use crate::engine::{Engine, Stop};
use crate::game::{Error, Rule};

/// How long a request waits for an engine before it is refused.
const PATIENCE: Duration = Duration::from_secs(5);

/// The rule and the level for which an engine is warm.
type Duty = (Rule, u8);
type Idle = Arc<Mutex<Vec<(Duty, Engine)>>>;

pub struct Pool {
    size: usize,
    threads: usize,
    hash_bytes: Option<usize>,
    permits: Arc<Semaphore>,
    idle: Idle,
}

/// The right to one engine.
pub struct Lease {
    duty: Duty,
    engine: Engine,
    idle: Idle,
    permit: OwnedSemaphorePermit,
}

/// A search under way. Dropping it stops the search.
pub struct Search<T> {
    thread: JoinHandle<Result<T, Error>>,
    stop: Stop,
}

impl Pool {
    pub fn new(size: usize, threads: usize, hash_bytes: Option<usize>) -> Self {
        Self { size, threads, hash_bytes, permits: Arc::new(Semaphore::new(size)), idle: Idle::default() }
    }

    pub async fn lease(&self, rule: Rule, level: u8) -> Result<Lease, Refusal> {
        let Ok(Ok(permit)) = timeout(PATIENCE, Arc::clone(&self.permits).acquire_owned()).await else {
            return Err(Refusal::unavailable(format_args!(
                "the limit of {} searches at once is reached",
                self.size
            )));
        };
        let duty = (rule, level);
        let mut idle = self.idle.lock().expect("nothing panics with the lock");
        // What an engine learned at one level would make a lower one too strong, so another is made.
        let warm = idle.iter().rposition(|(warm, _)| *warm == duty).map(|index| idle.remove(index).1);
        if idle.len() + self.size - self.permits.available_permits() > self.size {
            idle.remove(0);
        }
        let mut engine = warm.unwrap_or_default();
        engine.set_level(level)?;
        engine.set_threads(self.threads)?;
        engine.set_hash_size(self.hash_bytes);
        engine.set_seed(None);
        Ok(Lease { duty, engine, idle: Arc::clone(&self.idle), permit })
    }
}

impl Lease {
    pub fn start<T: Send + 'static>(
        self,
        job: impl FnOnce(&mut Engine, &Stop) -> Result<T, Error> + Send + 'static,
    ) -> Search<T> {
        let (Self { duty, mut engine, idle, permit }, stop) = (self, Stop::default());
        let signal = stop.clone();
        let thread = spawn_blocking(move || {
            let result = job(&mut engine, &signal);
            idle.lock().expect("nothing panics with the lock").push((duty, engine));
            drop(permit);
            result
        });
        Search { thread, stop }
    }
}

impl<T> Search<T> {
    pub async fn result(mut self) -> Result<T, Refusal> {
        Ok((&mut self.thread).await.map_err(Refusal::unavailable)??)
    }
}

impl<T> Drop for Search<T> {
    fn drop(&mut self) {
        self.stop.raise();
    }
}
