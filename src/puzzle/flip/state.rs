//! The puzzle's states and moves.

use std::fmt;
use std::str::FromStr;

use crate::game::Error;
use crate::grid::{Bitboard, Point};

const CELLS: usize = 9;

/// The cells that each move flips.
const FLIPS: [&[usize]; CELLS] = [
    &[0, 1, 3, 4],
    &[0, 1, 2],
    &[1, 2, 4, 5],
    &[0, 3, 6],
    &[1, 3, 4, 5, 7],
    &[2, 5, 8],
    &[3, 4, 6, 7],
    &[6, 7, 8],
    &[4, 5, 7, 8],
];

/// The nine signs. It prints as `----+----`, and parses from that or from `000010000`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    plus: Bitboard,
}

impl State {
    /// Where the puzzle begins: only the centre shows `+`.
    pub fn start() -> Self {
        Self { plus: cells([4]) }
    }

    /// Whether every cell but the centre shows `+`.
    pub fn is_won(self) -> bool {
        self.plus == cells([0, 1, 2, 3, 5, 6, 7, 8])
    }

    /// The cells that show `+`, which are the legal moves. The lost state has none.
    pub fn moves(self) -> impl Iterator<Item = usize> {
        self.plus.iter().map(|point| 3 * point.y() + point.x())
    }

    /// The state after picking a cell, which must show `+`.
    pub fn play(self, cell: usize) -> Result<Self, Error> {
        if !self.moves().any(|legal| legal == cell) {
            return Err(Error::Invalid(format!("{cell} is not a cell that shows + in {self}")));
        }
        Ok(self.flipped(cell))
    }

    pub(super) fn flipped(self, cell: usize) -> Self {
        Self { plus: self.plus ^ cells(FLIPS[cell].iter().copied()) }
    }
}

fn point(cell: usize) -> Point {
    Point::at(cell % 3, cell / 3)
}

fn cells(numbers: impl IntoIterator<Item = usize>) -> Bitboard {
    numbers.into_iter().map(point).collect()
}

impl FromStr for State {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let signs: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        if signs.len() != CELLS || !signs.iter().all(|&sign| "+-10".contains(sign)) {
            return Err(Error::syntax(text, "a flip state: nine of + and -, or of 1 and 0"));
        }
        Ok(Self { plus: cells((0..CELLS).filter(|&cell| matches!(signs[cell], '+' | '1'))) })
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |cell| if self.plus.contains(point(cell)) { '+' } else { '-' };
        f.pad(&(0..CELLS).map(sign).collect::<String>())
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
