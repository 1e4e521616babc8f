//! The library as the author of a GUI or a bot uses it.

mod analysis;
mod insight;
mod positions;
mod records;

use tengen::{Point, Position, Rule, Size};

fn position(rule: Rule, moves: &str) -> Position {
    Position::from_moves(rule, Size::default(), moves).unwrap()
}

fn cell(name: &str) -> Point {
    name.parse().unwrap()
}

fn cells(names: &str) -> Vec<Point> {
    names.split_whitespace().map(cell).collect()
}
