//! Cells, move lists, sizes and rules as people type them and as JSON holds them.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{Error, Rule};
use crate::grid::{Color, Point, Size};

pub const PASS: &str = "pass";
const CELL: &str = "a cell such as h8 or 7,7";

/// Reads a list of cells such as `h8i9j10`, `H8 I9`, `h8,i9` or `7,7 8,8`.
pub fn parse_moves(text: &str) -> Result<Vec<Point>, Error> {
    parse_list(text, split_cell)
}

/// As [`parse_moves`], with `None` for the word `pass`.
pub fn parse_turns(text: &str) -> Result<Vec<Option<Point>>, Error> {
    parse_list(text, |rest| match rest.split_at_checked(PASS.len()) {
        Some((word, after)) if word.eq_ignore_ascii_case(PASS) => Some((None, after)),
        _ => split_cell(rest).map(|(point, after)| (Some(point), after)),
    })
}

fn parse_list<T>(text: &str, split: impl Fn(&str) -> Option<(T, &str)>) -> Result<Vec<T>, Error> {
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let Some((item, after)) = split(rest) else {
            let word = rest.split_whitespace().next().unwrap_or(rest);
            return Err(Error::syntax(word, CELL).in_move(moves.len()));
        };
        moves.push(item);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(moves)
}

/// The cell at the start of the text, and what follows it.
fn split_cell(text: &str) -> Option<(Point, &str)> {
    if let Some(rest) = text.strip_prefix(|c: char| c.is_ascii_alphabetic()) {
        let x = text.as_bytes()[0].to_ascii_lowercase() - b'a';
        let (row, rest) = split_number(rest)?;
        return Some((Point::new(x.into(), row.checked_sub(1)?)?, rest));
    }
    let (x, rest) = split_number(text)?;
    let (y, rest) = split_number(rest.trim_start().strip_prefix(',')?.trim_start())?;
    Some((Point::new(x, y)?, rest))
}

fn split_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    Some((digits.parse().ok()?, rest))
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match split_cell(text.trim()) {
            Some((point, "")) => Ok(point),
            _ => Err(Error::syntax(text, CELL)),
        }
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::BOTH.into_iter().find(|color| color.title().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| Error::syntax(text, "a colour: black or white"))
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
        sides
            .and_then(|(width, height)| Self::new(width, height))
            .ok_or_else(|| Error::syntax(text, "a size such as 15 or 20x15, with sides from 5 to 22"))
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.trim();
        let named = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(word));
        named.or_else(|| Self::from_code(word.parse().ok()?)).ok_or_else(|| {
            Error::syntax(text, "a rule: freestyle (0), standard (1), renju (4), caro6 (8) or caro (9)")
        })
    }
}

/// Reads a value from a string or a number, or a pair `[a, b]` as if typed with `joiner` between.
fn as_typed<'de, D: Deserializer<'de>, T: FromStr<Err = Error>>(
    input: D,
    joiner: &str,
) -> Result<T, D::Error> {
    let typed = |value: &Value| match value {
        Value::String(text) => text.clone(),
        // Some scripts write every number as a float, and Rust prints 7.0 as `7`.
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    };
    let text = match Value::deserialize(input)? {
        Value::Array(pair) if pair.len() == 2 => format!("{}{joiner}{}", typed(&pair[0]), typed(&pair[1])),
        other => typed(&other),
    };
    text.parse().map_err(de::Error::custom)
}

/// Written as `"h8"`; also read from `[7, 7]`.
impl Serialize for Point {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        as_typed(input, ",")
    }
}

/// Written as `15` for a square and `"20x15"` otherwise.
impl Serialize for Size {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        if self.is_square() { self.width().serialize(output) } else { output.collect_str(self) }
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        as_typed(input, "x")
    }
}

/// Written as its name; also read from its code.
impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        as_typed(input, ",")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_move_list_agrees() {
        let expected = vec![Point::at(7, 7), Point::at(8, 8), Point::at(9, 9)];
        for text in ["h8i9j10", "H8 I9 J10", "h8,i9,j10", "7,7 8,8 9,9", " h8, i9;\r\nj10\n", "7, 7 i9 9,9"] {
            assert_eq!(parse_moves(text), Ok(expected.clone()), "{text}");
        }
    }

    #[test]
    fn a_bad_move_is_named() {
        for text in ["h8 i0", "h8 i", "h8 7", "h8 é9", "h8 -1,3", "h8 i99999999999999999999999"] {
            assert!(parse_moves(text).unwrap_err().to_string().starts_with("move 2: "), "{text}");
        }
    }

    #[test]
    fn sizes_and_rules_parse_from_both_forms() {
        assert_eq!("20x15".parse(), Ok(Size::new(20, 15).unwrap()));
        assert_eq!(serde_json::from_str::<Size>("15").unwrap(), Size::default());
        assert!("4".parse::<Size>().is_err() && "23x15".parse::<Size>().is_err());
        assert_eq!(["Renju", "4"].map(str::parse), [Ok(Rule::Renju), Ok(Rule::Renju)]);
        assert!("2".parse::<Rule>().is_err());
    }
}
