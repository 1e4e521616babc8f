//! Counts a round's processor time into its record, and saves that often enough for a kill to lose little.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::record::RoundRecord;
use crate::app::atomic_file::save;

const SAVE_EVERY: Duration = Duration::from_secs(10);

pub struct Meter {
    path: PathBuf,
    state: Mutex<State>,
}

struct State {
    record: RoundRecord,
    saved: Instant,
    /// The process's time that is already counted.
    counted: Duration,
}

impl Meter {
    /// Saves the record at once, which tells other machines that the round is open.
    pub fn start(record: RoundRecord, path: PathBuf) -> Result<Self> {
        let meter =
            Self { path, state: Mutex::new(State { record, saved: Instant::now(), counted: cpu_time() }) };
        meter.save(&mut meter.state())?;
        Ok(meter)
    }

    pub fn update<R>(&self, change: impl FnOnce(&mut RoundRecord) -> R) -> R {
        change(&mut self.state().record)
    }

    /// Saves the record if that is due. The work goes on if it fails, and [`Self::stop`] reports a lasting cause.
    pub fn tick(&self) {
        let mut state = self.state();
        if state.saved.elapsed() >= SAVE_EVERY {
            let _ = self.save(&mut state);
        }
    }

    pub fn stop(&self) -> Result<RoundRecord> {
        let mut state = self.state();
        self.save(&mut state)?;
        Ok(state.record.clone())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save(&self, state: &mut State) -> Result<()> {
        let now = cpu_time().max(state.counted);
        state.record.cpu_seconds += (now - state.counted).as_secs_f64();
        (state.saved, state.counted) = (Instant::now(), now);
        save(&self.path, &state.record.to_bytes()?)
    }
}

/// The time that all threads of this process have had so far.
fn cpu_time() -> Duration {
    let (mut system, pid) = (System::new(), Pid::from_u32(std::process::id()));
    let cpu = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, cpu);
    Duration::from_millis(system.process(pid).map_or(0, |process| process.accumulated_cpu_time()))
}
