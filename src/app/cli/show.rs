//! `tengen show`: describes a position.

use std::fmt;
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::board::{Drawing, spaced};
use super::input::InputArgs;
use crate::game::printable;
use crate::game::{Outcome, PASS, Position, Rule};
use crate::grid::{Color, Point, Size};
use crate::record::Record;

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    input: InputArgs,
}

impl Show {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        self.input.answer_each(|question| Ok(Description::new(question.position, &question.record)))
    }
}

/// Its keys are those of a JSON position, so it can be the input of another command.
#[derive(Serialize)]
struct Description {
    size: Size,
    rule: Rule,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    black: Vec<Point>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    white: Vec<Point>,
    moves: Vec<String>,
    to_move: Color,
    result: String,
    forbidden: Vec<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<[String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recorded_result: Option<String>,
    #[serde(skip)]
    position: Position,
    #[serde(skip)]
    last_move: Option<Point>,
}

impl Description {
    fn new(position: Position, record: &Record) -> Self {
        let line = record.main_line();
        let set_up =
            |color| line.stones.iter().filter(|stone| stone.1 == color).map(|stone| stone.0).collect();
        let name = |point: Option<Point>| point.map_or(PASS.into(), |point| point.to_string());
        Self {
            size: position.size(),
            rule: position.rule(),
            black: set_up(Color::Black),
            white: set_up(Color::White),
            moves: line.moves.iter().copied().map(name).collect(),
            to_move: position.to_move(),
            result: position.outcome().map_or("unfinished".into(), |outcome| outcome.to_string()),
            forbidden: position.forbidden(),
            players: record.players.iter().any(|name| !name.is_empty()).then(|| record.players.clone()),
            recorded_result: record.result.map(|outcome| outcome.to_string()),
            last_move: line.moves.last().copied().flatten(),
            position,
        }
    }

    fn state(&self) -> String {
        match self.position.outcome() {
            None => format!("{} ({}) to move", self.to_move, ['X', 'O'][self.to_move]),
            Some(Outcome::Draw) => "drawn".into(),
            Some(Outcome::Win(winner)) => {
                let by_foul = self.position.winning_line().is_empty();
                format!("{winner} has won{}", if by_foul { " by black's foul" } else { "" })
            }
        }
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Drawing::new(&self.position).mark(self.forbidden.clone(), '!').frame(self.last_move).fmt(f)?;
        writeln!(f, "{} {}, {}", self.rule, self.size, self.state())?;
        if let Some([black, white]) = &self.players {
            writeln!(f, "players: {} (X), {} (O)", printable(black), printable(white))?;
        }
        if let Some(result) = &self.recorded_result {
            writeln!(f, "recorded result: {result}")?;
        }
        if !self.moves.is_empty() {
            writeln!(f, "moves: {}", spaced(&self.moves))?;
        }
        for (point, foul) in
            self.forbidden.iter().filter_map(|&point| Some((point, self.position.foul(point)?)))
        {
            writeln!(f, "forbidden (!): {point}, {foul}")?;
        }
        Ok(())
    }
}
