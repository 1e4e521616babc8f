//! A position as a JSON object.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{Error, Position, Rule, parse_moves};
use crate::grid::{Color, Point, Size};

/// The keys that describe a position. All are optional, and unknown ones are ignored.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, expecting = "a JSON object that describes a position")]
pub struct PositionJson {
    rule: Option<Rule>,
    size: Option<Size>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    black: Vec<Point>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    white: Vec<Point>,
    to_move: Option<Color>,
    #[serde(deserialize_with = "move_list")]
    moves: Vec<Point>,
}

impl PositionJson {
    /// Every key of the object.
    pub const KEYS: [&str; 6] = ["rule", "size", "black", "white", "to_move", "moves"];

    /// The position as its first `set_up` stones, and moves after them.
    fn split(position: &Position, set_up: usize) -> Self {
        let (stones, moves) = position.moves().split_at(set_up);
        let of =
            |color| stones.iter().copied().filter(|&point| position.stone(point) == Some(color)).collect();
        Self {
            rule: Some(position.rule()),
            size: Some(position.size()),
            black: of(Color::Black),
            white: of(Color::White),
            to_move: Some(position.to_move()),
            moves: moves.to_vec(),
        }
    }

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

impl Position {
    /// The fewest stones that must count as set up for the rest to be moves that lead here. A pass, or two stones
    /// of one colour in a row, makes set-up stones of those before it.
    pub(crate) fn stones_set_up(&self) -> usize {
        let essence = |position: &Self| (position.all_stones().live, position.outcome());
        let leads_here = |&count: &usize| {
            let rebuilt = PositionJson::split(self, count).into_position(self.rule(), self.size());
            rebuilt.is_ok_and(|rebuilt| essence(&rebuilt) == essence(self))
        };
        (0..self.moves().len()).find(leads_here).unwrap_or(self.moves().len())
    }
}

/// What [`Position`] serializes as. The command line ignores `order`, which only [`Position::moves`] shows.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a JSON object that describes a position")]
struct Serialized {
    #[serde(flatten)]
    keys: PositionJson,
    /// The order in which the stones were set up, unless all of Black's came first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    order: Vec<Point>,
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let set_up = &self.moves()[..self.stones_set_up()];
        let keys = PositionJson::split(self, set_up.len());
        let order = if set_up.starts_with(&keys.black) { Vec::new() } else { set_up.to_vec() };
        Serialized { keys, order }.serialize(output)
    }
}

/// A missing `rule` is freestyle, and a missing `size` is 15.
impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Serialized { keys, order } = Serialized::deserialize(input)?;
        let set_up = keys.stones_set_up();
        let mut position = keys.into_position(Rule::default(), Size::default()).map_err(de::Error::custom)?;
        position.moves_mut()[..set_up].sort_by_key(|stone| order.iter().position(|other| other == stone));
        Ok(position)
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
