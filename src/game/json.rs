//! A position as a JSON object.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{Error, PASS, Position, Rule, parse_turns};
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
    pub moves: Vec<Option<Point>>,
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
            moves: moves.iter().copied().map(Some).collect(),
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
        position.play_turns(&self.moves)?;
        match self.to_move {
            Some(stated) if stated != position.to_move() => {
                Err(Error::Invalid(format!("to_move is {stated}, but the moves leave {} to move", !stated)))
            }
            _ => Ok(position),
        }
    }
}

impl Position {
    /// Plays moves and passes, and names the one that is refused.
    pub(crate) fn play_turns(&mut self, turns: &[Option<Point>]) -> Result<(), Error> {
        for (index, turn) in turns.iter().enumerate() {
            let played = if let Some(point) = *turn { self.play(point) } else { self.pass() };
            played.map_err(|error| error.in_move(index))?;
        }
        Ok(())
    }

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
        let object = with_known_keys(Value::deserialize(input)?, &PositionJson::KEYS);
        let Serialized { keys, order } = Serialized::deserialize(object).map_err(de::Error::custom)?;
        let set_up = keys.stones_set_up();
        let mut position = keys.into_position(Rule::default(), Size::default()).map_err(de::Error::custom)?;
        position.moves_mut()[..set_up].sort_by_key(|stone| order.iter().position(|other| other == stone));
        Ok(position)
    }
}

/// The object with each key that is one of the `known`, but for its case and underscores, spelt as that one is.
pub fn with_known_keys(mut value: Value, known: &[&str]) -> Value {
    let letters = |key: &str| key.replace('_', "").to_ascii_lowercase();
    if let Some(object) = value.as_object_mut() {
        for &name in known {
            let other = object
                .keys()
                .find(|key| key.len() <= 2 * name.len() && letters(key) == letters(name))
                .cloned();
            if let Some(content) =
                other.filter(|_| !object.contains_key(name)).and_then(|key| object.remove(&key))
            {
                object.insert(name.into(), content);
            }
        }
    }
    value
}

/// Moves as one string or as an array of cells, with `pass` for a pass.
fn move_list<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Option<Point>>, D::Error> {
    let turn = |cell: Value| match cell.as_str() {
        Some(word) if word.eq_ignore_ascii_case(PASS) => Ok(None),
        _ => Point::deserialize(cell).map(Some),
    };
    match Value::deserialize(input)? {
        Value::Null => Ok(Vec::new()),
        Value::String(text) => parse_turns(&text).map_err(de::Error::custom),
        cells => Vec::deserialize(cells)
            .and_then(|cells: Vec<Value>| cells.into_iter().map(turn).collect())
            .map_err(de::Error::custom),
    }
}
