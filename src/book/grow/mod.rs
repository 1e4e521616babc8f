//! Analysing the lines below a position that matter most to its value, and proving those that are won.
//!
//! The `graph` of analysed positions picks each next `task`, threads with an engine each carry it out, and its
//! result is backed up by minimax. All of the state is in the book, so any later run goes on from there.

mod graph;
mod select;
mod task;

use std::sync::{Mutex, mpsc};
use std::time::Duration;

use graph::Graph;
use task::{Done, Task};

use super::error::{BookError, Result, public};
use super::keys::Keys;
use super::{Book, Value};
use crate::engine::{Engine, MAX_THREADS, Stop};
use crate::game::{Error, Position};
use crate::grid::Point;
use crate::platform::{Helpers, Instant};
use crate::record::Record;

/// How often the work is saved, and progress is told.
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// With more positions than this in memory, they are dropped and read again as they are needed.
const MOST_IN_MEMORY: usize = 100_000;

/// How hard to analyse, and for how long. By default it goes on until it is stopped or the position is proven.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GrowOptions {
    /// Of each search: 100,000 by default. The solver gets as many, and more where the search sees a forced win.
    pub nodes: u64,
    /// How many positions are analysed at once, from 1 to 256. With one and no limit of time, a run repeats exactly.
    pub threads: usize,
    /// The longest that it may take.
    pub time: Option<Duration>,
    /// The most searches that it may make.
    pub searches: Option<u64>,
}

impl Default for GrowOptions {
    fn default() -> Self {
        Self { nodes: 100_000, threads: 1, time: None, searches: None }
    }
}

/// What a run has done so far. All of it is on the disk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Growth {
    /// Each has analysed a new position, or found one more move in a known one.
    pub searches: u64,
    /// How many positions it has proven.
    pub proven: u64,
    /// Of the position that is grown.
    pub value: Option<Value>,
    /// The best play from there, as far as the book has it.
    pub line: Vec<Point>,
}

impl Book {
    /// Analyses below a position until a limit is reached, `stop` is raised, or its result is proven.
    pub fn grow(
        &mut self,
        position: &Position,
        options: GrowOptions,
        stop: &Stop,
        mut progress: impl FnMut(&Growth),
    ) -> std::result::Result<Growth, BookError> {
        if position.outcome().is_some() {
            return Err(Error::GameOver.into());
        } else if !(1..=MAX_THREADS).contains(&options.threads) {
            return Err(Error::Invalid(format!(
                "{} threads is not from 1 to {MAX_THREADS}",
                options.threads
            ))
            .into());
        }
        let helpers = Helpers::new(options.threads)
            .map_err(|error| Error::Invalid(format!("cannot start a thread: {error}")))?;
        let mut engines: Vec<_> = (0..options.threads).map(|_| Engine::new()).collect();
        let ((tasks, waiting), (finished, results)) = (mpsc::channel::<Task>(), mpsc::channel());
        let (waiting, halt) = (Mutex::new(waiting), Stop::default());
        let work = |engine: &mut Engine| {
            while let Some(task) = waiting.lock().ok().and_then(|waiting| waiting.recv().ok()) {
                // The run may have ended, and then nobody listens.
                let _ = finished.send(task.run(engine, options.nodes.max(1), &halt));
            }
        };
        helpers.run(&mut engines, work, || {
            let mut run = Run {
                book: self,
                position,
                options,
                stop,
                tasks,
                results,
                began: Instant::now(),
                growth: Growth::default(),
            };
            let ended = public(|| run.lead(&mut progress));
            halt.raise();
            ended.map(|()| run.growth)
        })
    }
}

struct Run<'a> {
    book: &'a Book,
    position: &'a Position,
    options: GrowOptions,
    stop: &'a Stop,
    tasks: mpsc::Sender<Task>,
    results: mpsc::Receiver<std::result::Result<Done, Error>>,
    began: Instant,
    growth: Growth,
}

impl Run<'_> {
    fn lead(&mut self, progress: &mut impl FnMut(&Growth)) -> Result<()> {
        // With the moves that lead here, the new positions hang in the book's tree.
        self.book.change(|book| book.note_tree(&Record::from_position(self.position), usize::MAX, false))?;
        let (mut graph, mut running, mut saved) = (Graph::new(self.book), 0, Instant::now());
        let root = Keys::of(self.position).id();
        while !self.is_over() {
            if graph.len() > MOST_IN_MEMORY && running == 0 {
                self.save(&mut graph)?;
                graph = Graph::new(self.book);
            }
            graph.load(self.position)?;
            while running < self.options.threads && graph.len() <= MOST_IN_MEMORY && self.may_start(running) {
                let Some(task) = graph.next_task(root)? else { break };
                running += usize::from(self.tasks.send(task).is_ok());
            }
            if graph.is_proven(root) || (running == 0 && graph.len() <= MOST_IN_MEMORY) {
                break;
            }
            // A stop signal cannot wake us, so the wait is short.
            if let Ok(done) = self.results.recv_timeout(SAVE_EVERY / 20) {
                graph.apply(done?)?;
                (running, self.growth.searches) = (running - 1, self.growth.searches + 1);
            }
            if saved.elapsed() >= SAVE_EVERY {
                self.save(&mut graph)?;
                progress(&self.growth);
                saved = Instant::now();
            }
        }
        let (mut earlier, set_up) = (self.position.clone(), self.position.stones_set_up());
        while earlier.moves().len() > set_up && earlier.undo().is_some() && earlier.outcome().is_none() {
            let id = graph.load(&earlier)?;
            graph.refresh(id)?;
        }
        self.save(&mut graph)
    }

    fn is_over(&self) -> bool {
        self.stop.is_raised() || self.options.time.is_some_and(|time| self.began.elapsed() >= time)
    }

    fn may_start(&self, running: usize) -> bool {
        self.options.searches.is_none_or(|most| self.growth.searches + (running as u64) < most)
    }

    fn save(&mut self, graph: &mut Graph) -> Result<()> {
        self.growth.proven += graph.save()?;
        (self.growth.value, self.growth.line) = graph.best_play(self.position)?;
        Ok(())
    }
}
