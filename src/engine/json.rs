//! Reports and solutions as the JSON that scripts get, from the command line and from the server alike.

use serde::{Serialize, Serializer};

use super::{Line, Report, Solution};
use crate::grid::Point;
use crate::solve::Verdict;

#[derive(Serialize)]
struct ReportJson<'a> {
    #[serde(flatten)]
    best: Option<&'a LineJson<'a>>,
    depth: u32,
    nodes: u64,
    time_ms: u64,
    lines: &'a [LineJson<'a>],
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
    #[serde(skip_serializing_if = "Option::is_none")]
    equivalent: Option<&'a [Point]>,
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
        let lines: Vec<_> = self.lines.iter().map(|line| LineJson::new(line, self.is_distinct)).collect();
        let (depth, nodes, time_ms) = (self.depth, self.nodes, self.time.as_millis() as u64);
        ReportJson { best: lines.first(), depth, nodes, time_ms, lines: &lines }.serialize(output)
    }
}

impl<'a> LineJson<'a> {
    fn new(line: &'a Line, is_distinct: bool) -> Self {
        let cell = line.pv.first().copied();
        Self {
            cell,
            point: cell.map(|cell| [cell.x(), cell.y()]),
            score: line.score.value(),
            mate: line.score.mate(),
            win_rate: (line.score.win_rate() * 1e4).round() / 1e4,
            pv: &line.pv,
            equivalent: is_distinct.then_some(&line.equivalent),
        }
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
