//! The date by this machine's clock.

use std::time::{SystemTime, UNIX_EPOCH};

use crate::backend::calendar::HOUR_MS;
use crate::backend::table::Date;

pub fn now() -> Date {
    date_of(SystemTime::now()) + skipped_hours().unwrap_or(0) * HOUR_MS
}

/// Tests move the date on by writing hours into a file. A release build has no such door.
fn skipped_hours() -> Option<u64> {
    let path = cfg!(debug_assertions).then(|| std::env::var_os("TENGEN_SKIPPED_HOURS"))??;
    std::fs::read_to_string(path).ok()?.parse().ok()
}

pub fn date_of(time: SystemTime) -> Date {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as Date
}
