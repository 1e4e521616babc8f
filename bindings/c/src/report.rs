//! What a search found.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use tengen::{Error, Report};

use crate::position::{TengenPoint, TengenPoints};
use crate::status::{TengenStatus, give, needed};

/// The result of a search, or its state after an iteration.
pub struct TengenReport {
    report: Report,
    json: CString,
}

#[repr(C)]
pub struct TengenSummary {
    /// The move to play.
    best_move: TengenPoint,
    /// At least 1.
    lines: usize,
    nodes: u64,
    time_ms: u64,
    depth: u32,
    /// What `tengen best --json` prints. It lasts as long as the report.
    json: *const c_char,
}

#[repr(C)]
pub struct TengenLine {
    /// For the side to move. 0 is even.
    score: i32,
    /// The plies to a forced five, negative if the opponent makes it, or 0.
    mate: i32,
    /// From 0 to 1, a draw counting a half.
    win_rate: f64,
    /// The move, and the play that is expected to follow.
    pv: TengenPoints,
}

impl TengenReport {
    pub fn new(report: Report) -> Self {
        Self { json: CString::new(serde_json::json!(report).to_string()).unwrap_or_default(), report }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn tengen_report_summary(
    report: Option<&TengenReport>,
    out: Option<&mut MaybeUninit<TengenSummary>>,
) -> TengenStatus {
    give(out, || {
        let TengenReport { report, json } = needed(report, "report")?;
        Ok(TengenSummary {
            best_move: report.best_move().into(),
            lines: report.lines.len(),
            nodes: report.nodes,
            time_ms: report.time.as_millis() as u64,
            depth: report.depth,
            json: json.as_ptr(),
        })
    })
}

/// Line 0 is that of the move to play. The others follow, best first.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_report_line(
    report: Option<&TengenReport>,
    index: usize,
    out: Option<&mut MaybeUninit<TengenLine>>,
) -> TengenStatus {
    give(out, || {
        let lines = &needed(report, "report")?.report.lines;
        let line = lines
            .get(index)
            .ok_or_else(|| Error::Invalid(format!("line {index} is not from 0 to {}", lines.len() - 1)))?;
        Ok(TengenLine {
            score: line.score.value(),
            mate: line.score.mate().unwrap_or(0),
            win_rate: line.score.win_rate(),
            pv: line.pv.iter().copied().collect(),
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn tengen_report_free(report: Option<Box<TengenReport>>) {
    drop(report);
}
