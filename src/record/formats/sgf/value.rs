//! Cells, colours, marks and sizes as SGF spells them.

use crate::game::Error;
use crate::grid::{Color, Point, Size};
use crate::record::Mark;

pub const MARKS: [(&str, Mark); 4] =
    [("CR", Mark::Circle), ("SQ", Mark::Square), ("TR", Mark::Triangle), ("MA", Mark::Cross)];
pub const SET_UP: [(&str, Option<Color>); 3] =
    [("AB", Some(Color::Black)), ("AW", Some(Color::White)), ("AE", None)];
pub const COLORS: [&str; 2] = ["B", "W"];

pub fn cell(value: &str, size: Size) -> Result<Point, Error> {
    let index = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a').map(usize::from);
    let point = match *value.trim().as_bytes() {
        [x, y] => index(x).zip(index(y)).and_then(|(x, y)| Point::new(x, y)),
        _ => None,
    };
    let point = point.ok_or_else(|| Error::syntax(value, "a cell such as hh"))?;
    if size.contains(point) { Ok(point) } else { Err(Error::OffBoard(point, size)) }
}

/// One cell, or a rectangle such as `aa:cc`.
pub fn cells(value: &str, size: Size) -> Result<impl Iterator<Item = Point> + use<>, Error> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = (cell(from, size)?, cell(to, size)?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    Ok(span(from.y(), to.y()).flat_map(move |y| span(from.x(), to.x()).map(move |x| Point::at(x, y))))
}

pub fn letters(point: Point) -> String {
    [point.x(), point.y()].into_iter().map(|index| char::from(b'a' + index as u8)).collect()
}

pub fn size(value: &str) -> Result<Size, Error> {
    value.replace(':', "x").parse()
}

pub fn color(value: &str) -> Option<Color> {
    match value.trim().to_ascii_lowercase().as_str() {
        "b" | "black" | "1" => Some(Color::Black),
        "w" | "white" | "2" => Some(Color::White),
        _ => None,
    }
}
