//! Dates, and how long things are kept.

use std::time::{Duration, UNIX_EPOCH};

use super::table::{Date, Table};

pub const HOUR_MS: u64 = 3_600_000;
const DAY_MS: u64 = 24 * HOUR_MS;
/// How long a table with a game on it is kept after the last thing that happened there.
pub const KEPT_DAYS: u64 = 90;
/// The last that has four digits to its year.
const LAST_DATE: Date = 253_402_300_799_999;

/// As in `2027-01-31`, in UTC.
pub fn day(date: Date) -> String {
    humantime::format_rfc3339(UNIX_EPOCH + Duration::from_millis(date.min(LAST_DATE))).to_string()[..10]
        .into()
}

/// The date before which a table is not deleted. One at which nobody has moved holds nothing to keep.
pub fn kept_until(table: &Table) -> Date {
    let has_game = table.games().any(|played| played.has_begun() || played.ending.is_some());
    table.touched.saturating_add(if has_game { KEPT_DAYS * DAY_MS } else { HOUR_MS })
}
