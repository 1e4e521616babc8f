//! The sets of openings that are built into the program.

use super::{is_new, parse_openings};
use crate::game::{Error, Position, Rule};
use crate::grid::Size;

const NAMED: &str = include_str!("../../openings/named.txt");

/// The balanced openings for a rule and a size, if we have any. Balance does not carry over to another board.
pub fn balanced_openings(rule: Rule, size: Size) -> Option<Vec<Position>> {
    let text = match (rule, size.width(), size.height()) {
        (Rule::Freestyle, 15, 15) => include_str!("../../openings/freestyle15.txt"),
        (Rule::Freestyle, 20, 20) => include_str!("../../openings/freestyle20.txt"),
        (Rule::Standard, 15, 15) => include_str!("../../openings/standard15.txt"),
        (Rule::Renju, 15, 15) => include_str!("../../openings/renju15.txt"),
        (Rule::Caro | Rule::Caro6, 15, 15) => include_str!("../../openings/caro15.txt"),
        _ => return None,
    };
    parse_openings(text, rule, size).ok()
}

/// The 26 named openings of renju, around the centre of any board.
pub fn named_openings(rule: Rule, size: Size) -> Result<Vec<Position>, Error> {
    parse_openings(NAMED, rule, size)
}

/// The code and name of the opening that the first three moves make, however turned or mirrored.
pub fn opening_name(position: &Position) -> Option<&'static str> {
    let (rule, size) = (position.rule(), position.size());
    let played = Position::from_points(rule, size, position.moves().get(..3)?).ok()?;
    let is_played = |named: &Position| ![&played, named].into_iter().all(is_new());
    names().nth(named_openings(rule, size).ok()?.iter().position(is_played)?)
}

/// Each opening's comment in the file.
fn names() -> impl Iterator<Item = &'static str> {
    NAMED.lines().filter_map(|line| Some(line.split_once(" # ")?.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_balanced_set_has_200_distinct_openings() {
        for (rule, side) in Rule::ALL.map(|rule| (rule, 15)).into_iter().chain([(Rule::Freestyle, 20)]) {
            let openings = balanced_openings(rule, Size::new(side, side).unwrap()).unwrap();
            assert!(openings.len() >= 200 && openings.iter().all(is_new()), "{rule} {side}");
        }
    }

    /// Black in the centre, White beside it and Black within two cells make 26 positions, up to symmetry.
    #[test]
    fn the_named_openings_are_all_that_renju_allows() {
        let openings = named_openings(Rule::Renju, Size::default()).unwrap();
        assert!(openings.len() == 26 && openings.iter().all(is_new()));
        for opening in openings {
            let reach: Vec<_> =
                opening.moves().iter().map(|p| p.distance(Size::default().centre())).collect();
            assert!(matches!(reach[..], [0, 1, 1 | 2]), "{:?}", opening.moves());
        }
    }
}
