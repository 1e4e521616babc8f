//! How positions and cells are named in the file.

use arrayvec::ArrayVec;

use crate::game::{Position, Rule, TURN_KEY, stone_key};
use crate::grid::{Color, Point, Size, Symmetry};

/// A position's canonical key, as SQLite's integers are signed.
pub type Id = i64;
/// A move in the canonical orientation.
pub type Cell = i64;

/// In place of a cell, for a game that ends, passes or is not followed further.
pub const NO_CELL: Cell = -1;
const ROW: usize = 32;
const WHITE: u8 = 128;

/// A position's key under each symmetry. The keys after a move follow from these without a look at the stones.
#[derive(Clone)]
pub struct Keys {
    by_symmetry: ArrayVec<(Symmetry, u64), 8>,
    size: Size,
    to_move: Color,
}

impl Keys {
    pub fn of(position: &Position) -> Self {
        let by_symmetry =
            Symmetry::all(position.size()).map(|symmetry| (symmetry, position.key_under(symmetry))).collect();
        Self { by_symmetry, size: position.size(), to_move: position.to_move() }
    }

    /// After a move or a pass.
    pub fn after(&self, turn: Option<Point>) -> Self {
        let mut next = Self { to_move: !self.to_move, ..self.clone() };
        for (symmetry, key) in &mut next.by_symmetry {
            *key ^=
                TURN_KEY ^ turn.map_or(0, |point| stone_key(symmetry.apply(point, self.size), self.to_move));
        }
        next
    }

    pub fn id(&self) -> Id {
        self.by_symmetry.iter().map(|&(_, key)| key).min().unwrap_or(0).cast_signed()
    }

    /// A symmetry that gives the canonical orientation.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetries().next().unwrap_or_default()
    }

    /// Moves that are equal under a symmetry of the position have one cell.
    pub fn cell(&self, point: Point) -> Cell {
        self.symmetries().map(|symmetry| cell_of(symmetry.apply(point, self.size))).min().unwrap_or(NO_CELL)
    }

    /// The moves that a cell stands for, from the top row down.
    pub fn points(&self, cell: Cell) -> Vec<Point> {
        let Some(point) = point_of(cell).filter(|&point| self.size.contains(point)) else {
            return Vec::new();
        };
        let mut points: Vec<_> =
            self.symmetries().map(|symmetry| symmetry.inverse().apply(point, self.size)).collect();
        points.sort_by_key(|&point| cell_of(point));
        points.dedup();
        points
    }

    fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let id = self.id();
        self.by_symmetry.iter().filter(move |(_, key)| key.cast_signed() == id).map(|&(symmetry, _)| symmetry)
    }
}

pub fn cell_of(point: Point) -> Cell {
    (ROW * point.y() + point.x()) as Cell
}

pub fn point_of(cell: Cell) -> Option<Point> {
    usize::try_from(cell).ok().and_then(|cell| Point::new(cell % ROW, cell / ROW))
}

pub fn canonical(position: &Position) -> Position {
    position.transformed(position.canonical_symmetry())
}

/// The position in its canonical orientation, for the column `stones`.
pub fn pack(position: &Position) -> Vec<u8> {
    let (position, size) = (canonical(position), position.size());
    let mut bytes =
        vec![position.rule().code(), size.width() as u8, size.height() as u8, position.to_move() as u8];
    for color in Color::BOTH {
        bytes.extend(
            position
                .stones_of(color)
                .flat_map(|point| [point.x() as u8 + WHITE * color as u8, point.y() as u8]),
        );
    }
    bytes
}

pub fn unpack(bytes: &[u8]) -> Option<Position> {
    let &[rule, width, height, to_move, ref cells @ ..] = bytes else { return None };
    let stone = |&[x, y]: &[u8; 2]| {
        Some((Point::new((x % WHITE).into(), y.into())?, Color::BOTH[usize::from(x / WHITE)]))
    };
    let stones: Vec<_> = cells.as_chunks().0.iter().map(stone).collect::<Option<_>>()?;
    let (rule, size) = (Rule::from_code(rule.into())?, Size::new(width.into(), height.into())?);
    Position::from_stones(rule, size, stones, *Color::BOTH.get(usize::from(to_move))?).ok()
}
