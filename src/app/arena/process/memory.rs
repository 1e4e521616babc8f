//! How much memory an engine holds, with any processes that it started.

use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

pub struct MemoryGauge {
    system: System,
    /// The engine, then its descendants.
    family: Vec<Pid>,
    born: Instant,
    next_census: Duration,
}

impl MemoryGauge {
    pub fn new(pid: u32) -> Self {
        let (family, next_census) = (vec![Pid::from_u32(pid)], Duration::from_millis(100));
        Self { system: System::new(), family, born: Instant::now(), next_census }
    }

    /// The resident bytes now.
    pub fn read(&mut self) -> u64 {
        // Finding descendants means listing every process of the machine, so it is done ever more rarely.
        if self.born.elapsed() >= self.next_census {
            self.next_census = 2 * self.born.elapsed();
            self.find_family();
        }
        let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&self.family), true, memory);
        self.family.iter().filter_map(|&pid| self.system.process(pid)).map(|process| process.memory()).sum()
    }

    fn find_family(&mut self) {
        let mut machine = System::new();
        let parents = ProcessRefreshKind::nothing().without_tasks();
        machine.refresh_processes_specifics(ProcessesToUpdate::All, true, parents);
        self.family.truncate(1);
        let mut next = 0;
        while let Some(&parent) = self.family.get(next) {
            for (&pid, process) in machine.processes() {
                if process.parent() == Some(parent) && !self.family.contains(&pid) {
                    self.family.push(pid);
                }
            }
            next += 1;
        }
    }
}
