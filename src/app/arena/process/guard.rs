//! Ends an engine and its descendants when we let go of them, even if we are killed outright.

use std::io;
use std::process::{Child, Command};

/// A shell that leads the engine's process group and kills the group when its input ends.
///
/// We hold the other end of that pipe, and the system closes it however we die. No signal handler could
/// promise as much.
#[cfg(unix)]
pub struct ProcessGuard(Child);

#[cfg(unix)]
impl ProcessGuard {
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]).process_group(0);
        let guard = Self(shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        Ok((command.process_group(guard.0.id().cast_signed()).spawn()?, guard))
    }
}

#[cfg(unix)]
impl Drop for ProcessGuard {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}

/// A job, whose processes Windows ends when its last handle closes.
#[cfg(windows)]
pub struct ProcessGuard {
    _job: win32job::Job,
}

#[cfg(windows)]
impl ProcessGuard {
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        // Ctrl-C must not reach the engine, or it would be recorded as a crash.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
            let _ = child.kill();
            return Err(error.into());
        }
        Ok((child, Self { _job: job }))
    }
}
