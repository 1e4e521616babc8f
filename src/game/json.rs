//! A position as a JSON object.

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::{Error, Position, Rule, parse_moves};
use crate::grid::{Color, Point, Size};

/// The keys that describe a position. All are optional, and unknown ones are ignored.
#[derive(Debug, Default, Deserialize)]
#[serde(default, expecting = "a JSON object that describes a position")]
pub struct PositionJson {
    rule: Option<Rule>,
    size: Option<Size>,
    black: Vec<Point>,
    white: Vec<Point>,
    to_move: Option<Color>,
    #[serde(deserialize_with = "move_list")]
    moves: Vec<Point>,
}

impl PositionJson {
    /// How many of the position's stones come from `black` and `white`, before those of `moves`.
    pub fn stones_set_up(&self) -> usize {
        self.black.len() + self.white.len()
    }

    /// Sets up `black` and `white`, then plays `moves`. The arguments fill in missing keys.
    ///
    /// `to_move` is the side to move at the end. Without it, the moves start with White if Black has more
    /// stones set up, and otherwise with Black.
    pub fn into_position(self, rule: Rule, size: Size) -> Result<Position, Error> {
        let by_count = if self.black.len() > self.white.len() { Color::White } else { Color::Black };
        let set_up = !(self.black.is_empty() && self.white.is_empty());
        let first = match self.to_move {
            Some(last) if set_up => [last, !last][self.moves.len() % 2],
            _ => by_count,
        };
        let black = self.black.into_iter().map(|point| (point, Color::Black));
        let white = self.white.into_iter().map(|point| (point, Color::White));
        let (rule, size) = (self.rule.unwrap_or(rule), self.size.unwrap_or(size));
        if let (false, [], Some(to_move)) = (set_up, self.moves.as_slice(), self.to_move) {
            return Position::from_stones(rule, size, [], to_move);
        }
        let mut position = Position::from_stones(rule, size, black.chain(white), first)?;
        for (index, point) in self.moves.into_iter().enumerate() {
            position.play(point).map_err(|error| error.in_move(index))?;
        }
        match self.to_move {
            Some(stated) if stated != position.to_move() => {
                Err(Error::Invalid(format!("to_move is {stated}, but the moves leave {} to move", !stated)))
            }
            _ => Ok(position),
        }
    }
}

/// Moves as one string or as an array of cells.
fn move_list<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Point>, D::Error> {
    match Value::deserialize(input)? {
        Value::Null => Ok(Vec::new()),
        Value::String(text) => parse_moves(&text).map_err(de::Error::custom),
        cells => Vec::deserialize(cells).map_err(de::Error::custom),
    }
}
