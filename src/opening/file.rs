//! Opening files: one opening a line, as a move list or as Gomocup's offsets from the centre.

use crate::game::{Error, Position, Rule, parse_moves};
use crate::grid::{Point, Size};
use crate::record::text::lines;

/// Reads every opening of a file. Blank lines, and anything after `#`, are skipped.
pub fn parse_openings(text: &str, rule: Rule, size: Size) -> Result<Vec<Position>, Error> {
    parse_cut_openings(text, rule, size, usize::MAX)
}

/// As [`parse_openings`], with only the first moves of each line.
pub(crate) fn parse_cut_openings(
    text: &str,
    rule: Rule,
    size: Size,
    plies: usize,
) -> Result<Vec<Position>, Error> {
    let mut openings = Vec::new();
    for (number, line) in lines(text) {
        // A spreadsheet pads short rows with separators, and quotes a cell that holds commas.
        let padding = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
        let line = line.split('#').next().unwrap_or(line).trim_matches(padding);
        if !line.is_empty() {
            openings.push(parse_opening(line, rule, size, plies).map_err(|error| error.in_line(number))?);
        }
    }
    Ok(openings)
}

fn parse_opening(line: &str, rule: Rule, size: Size, plies: usize) -> Result<Position, Error> {
    let moves =
        if line.starts_with(char::is_alphabetic) { parse_moves(line) } else { parse_offsets(line, size) }?;
    let position = Position::from_points(rule, size, &moves[..moves.len().min(plies)])?;
    if position.outcome().is_some() { Err(Error::GameOver) } else { Ok(position) }
}

/// Numbers with only a space between them, as in `7,7 8,8`, are refused: they could be cells or offsets.
fn parse_offsets(line: &str, size: Size) -> Result<Vec<Point>, Error> {
    const EXPECTED: &str = "an opening: write offsets as `0,0, 1,-1` or cells as `h8i7`";
    let numbers: Result<Vec<isize>, _> = line.split(',').map(|number| number.trim().parse()).collect();
    let numbers = numbers.ok().filter(|n| n.len() % 2 == 0).ok_or_else(|| Error::syntax(line, EXPECTED))?;
    let centre = size.centre();
    let cell = |(index, pair): (usize, &[isize])| {
        let (dx, dy) = (pair[0], pair[1]);
        let coordinates = centre.x().checked_add_signed(dx).zip(centre.y().checked_add_signed(dy));
        let point = coordinates.and_then(|(x, y)| Point::new(x, y)).filter(|&point| size.contains(point));
        point.ok_or_else(|| {
            Error::Malformed(format!("offset {dx},{dy} is off the {size} board")).in_move(index)
        })
    };
    numbers.chunks(2).enumerate().map(cell).collect()
}

/// An opening as `h8i7`.
pub fn as_moves(opening: &Position) -> String {
    opening.moves().iter().map(Point::to_string).collect()
}

/// An opening as `0,0, 1,-1`.
pub fn as_offsets(opening: &Position) -> String {
    let centre = opening.size().centre();
    let offset = |p: &Point| {
        format!("{},{}", p.x() as isize - centre.x() as isize, p.y() as isize - centre.y() as isize)
    };
    opening.moves().iter().map(offset).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str, size: &str) -> Result<Vec<Position>, Error> {
        parse_openings(text, Rule::Freestyle, size.parse().unwrap())
    }

    #[test]
    fn both_notations_agree_and_round_trip() {
        let text = "# a title\r\n\r\n0,0, 1,-1, -10,7\r\n0,0,1,-1,-10,7,,\rK8 l7 a15 # a name\n\"k8,l7,a15\"";
        let openings = parse(text, "20x15").unwrap();
        assert_eq!(openings.iter().map(as_moves).collect::<Vec<_>>(), ["k8l7a15"; 4]);
        assert_eq!(as_offsets(&openings[0]), "0,0, 1,-1, -10,7");
    }

    #[test]
    fn a_bad_line_is_named() {
        for (line, cause) in [
            ("0,0, 8,0", "move 2: offset 8,0 is off the 15x15 board"),
            ("0,0, 1", "is not an opening"),
            ("7,7 6,6", "is not an opening"),
            ("h8h8", "move 2: h8 is occupied"),
            ("a1a2b1b2c1c2d1d2e1", "the game is over"),
        ] {
            let error = parse(&format!("h8\r\n\r\n{line}"), "15").unwrap_err().to_string();
            assert!(error.starts_with("line 3: ") && error.contains(cause), "{error}");
        }
    }
}
