//! RenLib's `.bdt`: one game a line, as `event=[black,white,result,moves,fifth move,swap,comment]`.
//!
//! A move is two hex digits, the column and then the row from 1, and `00` is a pass.

use super::Games;
use super::title::{Titled, is_comment};
use crate::game::{Error, Outcome, Rule, parse_moves};
use crate::grid::{Color, Point, Size};
use crate::record::{MoveList, ReadOptions, Record};

const FORM: &str = "a game such as 2001,1=[black,white,+,8899,,,]";

pub fn starts(line: &str) -> bool {
    line.contains("=[")
}

pub fn read(text: Titled<'_>, options: ReadOptions) -> Games<'_> {
    let lines = text.lines().filter(|line| !is_comment(line));
    Box::new(lines.map(move |(number, line)| game(line, options).map_err(|error| error.in_line(number))))
}

fn game(line: &str, options: ReadOptions) -> Result<Record, Error> {
    let parts = line.split_once("=[").and_then(|(event, rest)| Some((event, rest.rsplit_once(']')?.0)));
    let (event, fields) = parts.ok_or_else(|| Error::syntax(line, FORM))?;
    let mut fields = fields.splitn(7, ',').map(str::trim);
    let [Some(black), Some(white), Some(result), Some(digits), fifth, swaps, comment] =
        [(); 7].map(|()| fields.next())
    else {
        return Err(Error::syntax(line, FORM));
    };
    let result = match result {
        "+" => Some(Outcome::Win(Color::Black)),
        "-" => Some(Outcome::Win(Color::White)),
        "=" => Some(Outcome::Draw),
        "" | "?" | "*" => None,
        // A comma in a name moves every field, and what stands in the place of the moves may still be hex.
        _ => return Err(Error::syntax(result, "a result: +, - or =")),
    };
    let board = MoveList::new(options.rule.unwrap_or(Rule::Renju), Size::default());
    let mut record = Record {
        players: [black, white].map(String::from),
        people: [black, white].map(|name| !name.is_empty()),
        result,
        event: event.trim_matches([',', ' ']).into(),
        ..Record::from_moves(&MoveList { moves: moves(digits)?, ..board })
    };
    record.opening.swaps = swaps.unwrap_or_default().into();
    record.root_mut().add_comment(comment.unwrap_or_default());
    let fifth = fifth.unwrap_or_default();
    match parse_moves(fifth) {
        // These columns are lettered without an I.
        Ok(cells) => {
            record.opening.offers =
                cells.iter().map(|cell| Point::at(cell.x() - usize::from(cell.x() > 8), cell.y())).collect()
        }
        Err(_) => record.root_mut().add_property("OF", fifth),
    }
    record.checked()
}

fn moves(digits: &str) -> Result<Vec<Option<Point>>, Error> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16).map(|digit| digit as usize);
    let cell = |(index, pair): (usize, &[u8])| match (digit(&pair[0]), pair.get(1).and_then(digit)) {
        (Some(0), Some(0)) => Ok(None),
        (Some(x @ 1..), Some(y @ 1..)) => Ok(Some(Point::at(x - 1, y - 1))),
        _ => {
            Err(Error::syntax(&String::from_utf8_lossy(pair), "two hex digits from 11 to FF").in_move(index))
        }
    };
    digits.as_bytes().chunks(2).enumerate().map(cell).collect()
}
