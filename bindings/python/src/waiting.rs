//! Long work, without the GIL. It runs on a thread of its own, while the caller's looks out for Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use tengen::Stop;

/// A search recurses deeply, and Python's own threads may have small stacks.
const STACK_BYTES: usize = 16 << 20;
const TICK: Duration = Duration::from_millis(10);

/// What the caller wants done while it waits: a function that takes JSON, and a `threading.Event`.
#[derive(Default, FromPyObject)]
pub struct Watch(Option<Py<PyAny>>, Option<Py<PyAny>>);

impl Watch {
    /// An exception, from a signal or from the function, stops the work and is raised once that has ended.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Stop, &dyn Fn(String)) -> T + Send,
    ) -> PyResult<T> {
        let stop = &Stop::default();
        self.attend(py, None, stop)?;
        py.detach(|| {
            let (sender, news) = mpsc::channel();
            let tell = move |json| drop(self.0.is_some().then(|| sender.send(json)));
            thread::scope(|scope| {
                let worker = deep_thread().spawn_scoped(scope, move || work(stop, &tell))?;
                let watched = loop {
                    let item = news.recv_timeout(TICK);
                    if item == Err(RecvTimeoutError::Disconnected) {
                        break Ok(());
                    } else if let Err(error) = Python::attach(|py| self.attend(py, item.ok(), stop)) {
                        stop.raise();
                        break Err(error);
                    }
                };
                let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
                watched.map(|()| result)
            })
        })
    }

    fn attend(&self, py: Python<'_>, news: Option<String>, stop: &Stop) -> PyResult<()> {
        let Self(progress, event) = self;
        py.check_signals()?;
        if let Some((progress, json)) = progress.as_ref().zip(news) {
            progress.call1(py, (json,))?;
        }
        if let Some(event) = event
            && event.call_method0(py, "is_set")?.is_truthy(py)?
        {
            stop.raise();
        }
        Ok(())
    }
}

pub fn deep_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Waiting for the lock with the GIL held would be a deadlock, so a second use is refused.
pub fn sole_use<'a, T>(lock: &'a Mutex<T>, what: &str) -> PyResult<MutexGuard<'a, T>> {
    match lock.try_lock() {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(guard)) => Ok(guard.into_inner()),
        Err(TryLockError::WouldBlock) => {
            Err(PyRuntimeError::new_err(format!("this {what} is at work already: give each thread its own")))
        }
    }
}
