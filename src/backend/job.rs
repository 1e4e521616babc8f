//! A request that needs an engine, which the server lends from a pool and the static site runs in a worker.

use serde_json::Value;

use crate::engine::{Engine, Level, Stop};
use crate::game::{Error, Rule};

type Work = dyn FnOnce(&mut Engine, &Stop, &dyn Fn(Value)) -> Result<Value, Error> + Send;

pub struct Job {
    pub rule: Rule,
    pub level: u8,
    work: Box<Work>,
}

impl Job {
    /// A job at full strength. The work's last argument takes its reports of progress.
    pub fn new(
        rule: Rule,
        work: impl FnOnce(&mut Engine, &Stop, &dyn Fn(Value)) -> Result<Value, Error> + Send + 'static,
    ) -> Self {
        Self { rule, level: Level::FULL.number(), work: Box::new(work) }
    }

    pub fn run(self, engine: &mut Engine, stop: &Stop, progress: &dyn Fn(Value)) -> Result<Value, Error> {
        (self.work)(engine, stop, progress)
    }
}
