//! A search's report as the JSON that scripts get, from the command line and from the server alike.

use serde::Serialize;

use crate::engine::{Line, Report};
use crate::grid::Point;

#[derive(Serialize)]
pub struct Answer {
    #[serde(flatten)]
    pub best: Candidate,
    pub depth: u32,
    pub nodes: u64,
    pub time_ms: u64,
    pub lines: Vec<Candidate>,
}

#[derive(Serialize)]
pub struct Candidate {
    #[serde(rename = "move")]
    pub cell: Point,
    pub point: [usize; 2],
    pub score: i32,
    pub mate: Option<i32>,
    pub win_rate: f64,
    pub pv: Vec<Point>,
}

impl Candidate {
    fn new(line: &Line) -> Self {
        let cell = line.pv[0];
        Self {
            cell,
            point: [cell.x(), cell.y()],
            score: line.score.value(),
            mate: line.score.mate(),
            win_rate: (line.score.win_rate() * 1e4).round() / 1e4,
            pv: line.pv.clone(),
        }
    }
}

impl Answer {
    pub fn new(report: &Report) -> Self {
        Self {
            best: Candidate::new(&report.lines[0]),
            depth: report.depth,
            nodes: report.nodes,
            time_ms: report.time.as_millis() as u64,
            lines: report.lines.iter().map(Candidate::new).collect(),
        }
    }
}
