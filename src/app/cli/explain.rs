//! `tengen explain`: the pipeline's view of a position, with no search.

use std::fmt;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::board::{Drawing, spaced};
use super::input::InputArgs;
use crate::{Color, Engine, Error, Point, Position, Rank, Score, Threat, Threats};

/// A mark for the mover's threats from each rank up, and one for the opponent's.
const MARKS: [(Rank, [char; 2]); 4] = [
    (Rank::Three, ['T', 't']),
    (Rank::Four, ['F', 'f']),
    (Rank::OpenFour, ['U', 'u']),
    (Rank::Five, ['W', 'w']),
];
const LEGEND: &str =
    "T three, F four, U unstoppable four, W win; small letters are the opponent's; ! is a foul";

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    input: InputArgs,
    /// Describe this many of the best cells
    #[arg(long, value_name = "N", default_value_t = 5)]
    cells: usize,
}

impl Explain {
    pub fn run(self) -> Result<ExitCode> {
        let mut engine = Engine::new();
        self.input.answer_each(|question| Ok(View::new(question.position, &mut engine, self.cells)?))
    }
}

#[derive(Serialize)]
struct View {
    to_move: Color,
    score: i32,
    win_rate: f64,
    threat: Option<&'static str>,
    defences: Vec<Point>,
    forbidden: Vec<Point>,
    cells: Vec<Cell>,
    #[serde(skip)]
    marks: Vec<(Point, char)>,
    #[serde(skip)]
    position: Position,
}

#[derive(Serialize)]
struct Cell {
    cell: Point,
    /// The probability that the policy gives to the move.
    policy: f64,
    black: Prospect,
    white: Prospect,
}

/// What one colour would make on a cell.
#[derive(Serialize)]
struct Prospect {
    shapes: [String; 4],
    rank: String,
    score: i32,
}

impl View {
    fn new(position: Position, engine: &mut Engine, count: usize) -> Result<Self, Error> {
        let (threats, evaluation) = (Threats::new(&position)?, engine.evaluate(&position)?);
        let (us, score) = (position.to_move(), threats.forced_score().unwrap_or(evaluation.score));
        let prospect = |point: Point, color: Color| Prospect {
            shapes: threats.shapes(point, color).map(|shape| shape.to_string()),
            rank: threats.rank(point, color).to_string(),
            score: threats.classic_score(point, color),
        };
        let considered = evaluation.policy.iter().filter(|prior| prior.probability > 0.0);
        let cells = considered.take(count).map(|prior| Cell {
            cell: prior.point,
            policy: prior.probability,
            black: prospect(prior.point, Color::Black),
            white: prospect(prior.point, Color::White),
        });

        let mut marks = Vec::new();
        for (rank, [ours, theirs]) in MARKS {
            for (color, mark) in [(!us, theirs), (us, ours)] {
                let marked = position.size().points().filter(|&point| threats.rank(point, color) >= rank);
                marks.extend(marked.map(|point| (point, mark)));
            }
        }
        let threat = match threats.threat() {
            Threat::None => None,
            Threat::FourThree => Some("four-three"),
            Threat::OpenFour => Some("open four"),
            Threat::Five => Some("five"),
        };
        let (win_rate, forbidden, cells) = (score.win_rate(), position.forbidden(), cells.collect());
        let (score, defences) = (score.value(), threats.defences().to_vec());
        Ok(Self { to_move: us, score, win_rate, threat, defences, forbidden, cells, marks, position })
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let drawing =
            self.marks.iter().fold(Drawing::new(&self.position), |d, &(point, mark)| d.mark([point], mark));
        writeln!(f, "{}{LEGEND}\n", drawing.mark(self.forbidden.clone(), '!'))?;
        let (score, rate) = (Score(self.score), 100.0 * self.win_rate);
        writeln!(
            f,
            "{} ({}) to move: score {score}, win rate {rate:.1}%",
            self.to_move,
            ['X', 'O'][self.to_move]
        )?;
        if let Some(threat) = self.threat {
            let defences = if self.defences.is_empty() { "none".into() } else { spaced(&self.defences) };
            writeln!(f, "threat: {threat}; defences: {defences}")?;
        }
        let row = |start: [&str; 3], shapes: [&str; 4], rank: &str, score: &str| {
            let ([cell, policy, color], [a, b, c, d]) = (start, shapes);
            format!("{cell:5}{policy:>6}  {color:7}{a:14}{b:14}{c:14}{d:14}{rank:16}{score:>6}")
        };
        writeln!(
            f,
            "\n{}",
            row(["cell", "policy", "for"], ["row", "column", "falling", "rising"], "rank", "score")
        )?;
        for cell in &self.cells {
            let (name, policy) = (cell.cell.to_string(), format!("{:.1}%", 100.0 * cell.policy));
            for (start, made) in [([&name, &policy, "black"], &cell.black), (["", "", "white"], &cell.white)]
            {
                let shapes = made.shapes.each_ref().map(String::as_str);
                writeln!(f, "{}", row(start, shapes, &made.rank, &made.score.to_string()))?;
            }
        }
        Ok(())
    }
}
