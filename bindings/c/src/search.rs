//! A search: its limits, its stop signal and its thread.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::panic::resume_unwind;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tengen::{Limits, Stop};

use crate::engine::TengenEngine;
use crate::position::{TengenPosition, read};
use crate::report::TengenReport;
use crate::status::{Failure, TengenStatus, give, guard, needed};

const STACK_BYTES: usize = 16 << 20;
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// When a search ends: at the first limit that is reached. A field of 0 sets none, and with none it takes a second.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TengenLimits {
    /// With nodes or depth a search starts from a cleared engine, so that on one thread its answer repeats.
    /// Below level 10 or three stones that also takes a seed.
    nodes: u64,
    depth: u32,
    time_ms: u32,
    /// What a game clock shows, and what it gains after each move.
    clock_ms: u32,
    increment_ms: u32,
    /// How many of the best moves to report.
    lines: u32,
    /// Leaves nothing to chance, and searches even a forced move for the whole time.
    is_analysis: bool,
}

impl From<TengenLimits> for Limits {
    fn from(given: TengenLimits) -> Self {
        let ms = |count: u32| Duration::from_millis(count.into());
        let mut limits = Self::default().with_lines(given.lines as usize);
        if given.nodes > 0 {
            limits = limits.with_nodes(given.nodes);
        }
        if given.depth > 0 {
            limits = limits.with_depth(given.depth);
        }
        if given.clock_ms > 0 {
            limits = limits.with_clock(ms(given.clock_ms), ms(given.increment_ms));
        }
        if given.time_ms > 0 {
            limits = limits.with_time(ms(given.time_ms));
        } else if !given.counts_work() && given.clock_ms == 0 {
            limits = limits.with_time(DEFAULT_TIME);
        }
        if given.is_analysis { limits.for_analysis() } else { limits }
    }
}

impl TengenLimits {
    /// A depth means nothing to the solver, and must not keep the default time away.
    pub fn for_solver(self) -> Self {
        Self { nodes: self.nodes, time_ms: self.time_ms, ..Self::default() }
    }

    fn counts_work(self) -> bool {
        self.nodes > 0 || self.depth > 0
    }
}

/// Ends a search from any thread. Once raised it stays so.
pub struct TengenStop(Stop);

/// Hears of each finished iteration, on the thread that called the search. The report lasts until it returns.
/// It may raise the stop, but must not use the engine, change the position, throw or jump out.
pub type TengenProgress = Option<unsafe extern "C" fn(report: *const TengenReport, context: *mut c_void)>;

#[unsafe(no_mangle)]
pub extern "C" fn tengen_stop_new(out: Option<&mut MaybeUninit<Box<TengenStop>>>) -> TengenStatus {
    give(out, || Ok(Box::new(TengenStop(Stop::default()))))
}

#[unsafe(no_mangle)]
pub extern "C" fn tengen_stop_raise(stop: Option<&TengenStop>) -> TengenStatus {
    guard(|| needed(stop, "stop").map(|stop| stop.0.raise()))
}

#[unsafe(no_mangle)]
pub extern "C" fn tengen_stop_free(stop: Option<Box<TengenStop>>) {
    drop(stop);
}

/// Chooses a move. A stopped search gives its best so far. `limits`, `stop`, `progress` and `context` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tengen_search(
    engine: Option<&mut TengenEngine>,
    position: Option<&TengenPosition>,
    limits: Option<&TengenLimits>,
    stop: Option<&TengenStop>,
    progress: TengenProgress,
    context: *mut c_void,
    out: Option<&mut MaybeUninit<Box<TengenReport>>>,
) -> TengenStatus {
    give(out, || {
        let (position, (engine, limits, stop)) = (read(position)?, prepare(engine, limits, stop)?);
        let (sender, reports) = mpsc::channel();
        let search =
            move || engine.search(position, &limits, &stop, |report| drop(sender.send(report.clone())));
        let report = on_own_stack(search, || {
            let Some(progress) = progress else { return };
            for report in reports {
                // SAFETY: the caller vouches for the function and its context, and the report outlives the call.
                unsafe { progress(&TengenReport::new(report), context) };
            }
        })?;
        Ok(Box::new(TengenReport::new(report?)))
    })
}

/// Fills in what is null, and clears the engine if the answer should repeat.
pub fn prepare<'a>(
    engine: Option<&'a mut TengenEngine>,
    limits: Option<&TengenLimits>,
    stop: Option<&TengenStop>,
) -> Result<(&'a mut tengen::Engine, Limits, Stop), Failure> {
    let (TengenEngine { engine, has_seed }, limits) =
        (needed(engine, "engine")?, limits.copied().unwrap_or_default());
    if limits.counts_work() || *has_seed {
        engine.clear();
    }
    Ok((engine, limits.into(), stop.map(|stop| stop.0.clone()).unwrap_or_default()))
}

/// Runs `work` on a thread with a deep stack, and `meanwhile` on this one. An app's threads may have only 512 KiB.
pub fn on_own_stack<T: Send>(
    work: impl FnOnce() -> T + Send,
    meanwhile: impl FnOnce(),
) -> Result<T, Failure> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let worker = worker
            .map_err(|error| Failure(TengenStatus::Internal, format!("cannot start a thread: {error}")))?;
        meanwhile();
        Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}
