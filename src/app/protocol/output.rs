//! Lines of output, and the reports of a search.

use std::fmt::Display;
use std::io::{self, Write};

use super::wire;
use crate::engine::{Line, Report, Score};
use crate::grid::{Point, Size};

/// The flags of `show_detail`.
const REALTIME: u8 = 1;
const ANALYSIS: u8 = 2;

/// Lines beyond this many are drawn on the GUI's board, but would flood its log.
const LOGGED_LINES: usize = 32;

/// Writes whole lines, and remembers a failure for the session to find between commands.
pub struct Output<W> {
    writer: W,
    failure: Option<io::Error>,
}

/// How a search is reported.
#[derive(Clone, Copy)]
pub struct Style {
    /// The flags of `show_detail`.
    pub detail: u8,
    /// The board, if cells are to be named as Yixin-Board labels them.
    pub yixin_board: Option<Size>,
}

impl<W: Write> Output<W> {
    pub fn new(writer: W) -> Self {
        Self { writer, failure: None }
    }

    /// One write for the whole line, because some managers do not join the pieces of one.
    /// Quoted input can never start a second line.
    pub fn line(&mut self, text: impl Display) {
        let line = text.to_string().replace(char::is_control, " ") + "\n";
        if let Err(error) = self.writer.write_all(line.as_bytes()).and_then(|()| self.writer.flush()) {
            self.failure = Some(error);
        }
    }

    pub fn message(&mut self, text: impl Display) {
        self.line(format_args!("MESSAGE {text}"));
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Fails if a line could not be written.
    pub fn check(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// The best line comes last, because pygomo-lib takes the last message for the move's own.
    pub fn report(&mut self, report: &Report, style: Style) {
        if style.detail & ANALYSIS != 0 {
            report.lines.iter().enumerate().for_each(|(index, line)| self.analysis(report, index, line));
        }
        if style.detail & REALTIME != 0 {
            self.overlay(report, style);
        }
        let (nodes, ms) = (report.nodes, report.time.as_millis());
        let speed = u128::from(nodes) * 1000 / report.time.as_micros().max(1000);
        for (index, line) in report.lines.iter().enumerate().take(LOGGED_LINES).rev() {
            let rank = if report.lines.len() > 1 { format!(" multipv {}", index + 1) } else { String::new() };
            self.message(format_args!(
                "depth {}-{}{rank} ev {} n {nodes} n/ms {speed} tm {ms} pv {}",
                report.depth,
                report.selective_depth,
                line.score,
                labels(&line.pv, style)
            ));
        }
    }

    /// The score that balancing has reached.
    pub fn balance(&mut self, stones: &[Point], score: Score, style: Style) {
        self.message(format_args!("balance ev {score} pv {}", labels(stones, style)));
    }

    /// The marks that Yixin-Board draws on cells, and what its `bestline` command prints.
    fn overlay(&mut self, report: &Report, style: Style) {
        self.message("REALTIME REFRESH");
        for line in &report.lines {
            let loses = line.score.mate().is_some_and(|plies| plies < 0);
            // The GUI marks a cell as done only if it was marked as being searched.
            for mark in if loses { &["LOSE"][..] } else { &["POS", "DONE"] } {
                self.message(format_args!("REALTIME {mark} {}", wire::cell(line.pv[0])));
            }
        }
        self.message(format_args!("REALTIME BEST {}", wire::cell(report.best_move())));
        self.message(format_args!("REALTIME VAL {}", report.score().value()));
        self.message(format_args!("REALTIME PV {}", labels(&report.lines[0].pv, style)));
    }

    /// The block from which Yixin-Board draws one line of analysis.
    fn analysis(&mut self, report: &Report, index: usize, line: &Line) {
        self.line(format_args!("INFO PV {index}"));
        self.line(format_args!("INFO NUMPV {}", report.lines.len()));
        self.line(format_args!("INFO DEPTH {}", report.depth));
        self.line(format_args!("INFO EVAL {}", line.score));
        self.line(format_args!("INFO WINRATE {:.3}", line.score.win_rate()));
        self.line(format_args!("INFO BESTLINE {}", wire::cells(&line.pv)));
        self.line("INFO PV DONE");
    }
}

/// Yixin-Board sends the row first, and numbers rows from the bottom.
fn labels(points: &[Point], style: Style) -> String {
    let shown = |p: Point| style.yixin_board.map_or(p, |size| Point::at(p.y(), size.width() - 1 - p.x()));
    points.iter().map(|&point| shown(point).to_string().to_uppercase()).collect::<Vec<_>>().join(" ")
}
