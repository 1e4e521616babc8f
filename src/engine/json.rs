//! Reports and solutions as the JSON that scripts get, from the command line and from the server alike.

use serde::{Serialize, Serializer};

use super::{Line, Report, Solution};
use crate::grid::Point;
use crate::solve::Verdict;

#[derive(Serialize)]
struct ReportJson<'a> {
    #[serde(flatten)]
    best: Option<&'a Line>,
    depth: u32,
    nodes: u64,
    time_ms: u64,
    lines: &'a [Line],
}

#[derive(Serialize)]
struct LineJson<'a> {
    #[serde(rename = "move")]
    cell: Option<Point>,
    point: Option<[usize; 2]>,
    score: i32,
    mate: Option<i32>,
    win_rate: f64,
    pv: &'a [Point],
}

#[derive(Serialize)]
struct SolutionJson {
    result: &'static str,
    line: Vec<Point>,
    nodes: u64,
    time_ms: u64,
}

/// The object that `tengen best --json` prints.
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let Self { lines, depth, nodes, time, .. } = self;
        let time_ms = time.as_millis() as u64;
        ReportJson { best: lines.first(), depth: *depth, nodes: *nodes, time_ms, lines }.serialize(output)
    }
}

/// One of the `lines` that `tengen best --json` prints.
impl Serialize for Line {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let cell = self.pv.first().copied();
        let json = LineJson {
            cell,
            point: cell.map(|cell| [cell.x(), cell.y()]),
            score: self.score.value(),
            mate: self.score.mate(),
            win_rate: (self.score.win_rate() * 1e4).round() / 1e4,
            pv: &self.pv,
        };
        json.serialize(output)
    }
}

/// The object that `tengen solve --json` prints.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let (result, line) = match &self.verdict {
            Verdict::Win(proof) => ("win", proof.line()),
            Verdict::None => ("none", Vec::new()),
            Verdict::Unknown => ("unknown", Vec::new()),
        };
        let time_ms = (self.time.as_secs_f64() * 1e3).round() as u64;
        SolutionJson { result, line, nodes: self.nodes, time_ms }.serialize(output)
    }
}
