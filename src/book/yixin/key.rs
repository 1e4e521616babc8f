//! A position's key: the rule, the width, the height, and `x` and `y` of Black's stones and then White's.

use crate::game::{Position, Rule};
use crate::grid::{Color, Point, Size, Symmetry};

/// By their numbers in a key. The format has no caro.
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

/// The least of the keys that a position has when it is turned and mirrored.
pub struct Key {
    pub bytes: Vec<u8>,
    /// Those that give it. There are several if the position is symmetric.
    symmetries: Vec<Symmetry>,
    size: Size,
}

impl Key {
    /// None for caro, and for stones that the sides cannot have played in turn.
    pub fn of(position: &Position) -> Option<Self> {
        let (rule, size, count) = (
            RULES.iter().position(|&rule| rule == position.rule())?,
            position.size(),
            position.moves().len(),
        );
        if position.stones(Color::White).len() != count / 2 || position.to_move() != Color::of_ply(count) {
            return None;
        }
        let image = |symmetry: Symmetry| {
            let mut bytes = vec![rule as u8, size.width() as u8, size.height() as u8];
            for color in Color::BOTH {
                let stones = position.stones_of(color).map(|stone| symmetry.apply(stone, size));
                let mut cells: Vec<_> = stones.map(|stone| [stone.x() as u8, stone.y() as u8]).collect();
                cells.sort_unstable();
                bytes.extend(cells.as_flattened());
            }
            (bytes, symmetry)
        };
        let images: Vec<_> = Symmetry::all(size).map(image).collect();
        let bytes = images.iter().map(|(bytes, _)| bytes).min()?.clone();
        let symmetries =
            images.into_iter().filter(|(image, _)| *image == bytes).map(|(_, symmetry)| symmetry).collect();
        Some(Self { bytes, symmetries, size })
    }

    /// The position of a key, in the key's orientation.
    pub fn position(bytes: &[u8]) -> Option<Position> {
        let &[rule, width, height, ref cells @ ..] = bytes else { return None };
        let (cells, []) = cells.as_chunks::<2>() else { return None };
        let stone = |(index, &[x, y]): (usize, &[u8; 2])| {
            Some((
                Point::new(x.into(), y.into())?,
                Color::BOTH[usize::from(index >= cells.len().div_ceil(2))],
            ))
        };
        let stones: Vec<_> = cells.iter().enumerate().map(stone).collect::<Option<_>>()?;
        let size = Size::new(width.into(), height.into())?;
        Position::from_stones(*RULES.get(usize::from(rule))?, size, stones, Color::of_ply(cells.len())).ok()
    }

    /// Where a move's board text is kept: on the first of its images in the key's orientation, by rows.
    pub fn cell(&self, point: Point) -> Point {
        let images = self.symmetries.iter().map(|symmetry| symmetry.apply(point, self.size));
        images.min_by_key(|image| (image.y(), image.x())).unwrap_or(point)
    }
}
