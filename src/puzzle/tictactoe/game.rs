//! The referee of tic-tac-toe, and its notation.

use std::fmt;
use std::str::FromStr;

use super::placing::{Placing, Side};
use super::winning::Winning;
use crate::game::{Error, Outcome};
use crate::grid::{Bitboard, Color, Point};

/// A placing rule and a winning rule. It parses from their two digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mode {
    placing: Placing,
    winning: Winning,
}

impl FromStr for Mode {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let &[placing @ (b'0' | b'1'), winning @ (b'0' | b'1')] = text.trim().as_bytes() else {
            return Err(Error::syntax(text, "a mode: 00, 01, 10 or 11"));
        };
        Ok(Self {
            placing: if placing == b'0' { Placing::Stay } else { Placing::KeepFive },
            winning: if winning == b'0' { Winning::AnyLine } else { Winning::Straight },
        })
    }
}

/// A board with a side to move. It prints as a grid of `X`, `O` and `_`.
#[derive(Clone, Debug)]
pub struct TicTacToe {
    size: usize,
    mode: Mode,
    sides: [Side; 2],
    free: Bitboard,
    to_move: Color,
    line: Option<[Point; 3]>,
}

impl TicTacToe {
    /// An empty board of 3 to 9 cells a side.
    pub fn new(size: usize, mode: Mode) -> Result<Self, Error> {
        if !(3..=9).contains(&size) {
            return Err(Error::syntax(&size.to_string(), "a size from 3 to 9"));
        }
        let free = (0..size * size).map(|index| Point::at(index % size, index / size)).collect();
        Ok(Self { size, mode, sides: Default::default(), free, to_move: Color::Black, line: None })
    }

    /// Plays for the side to move.
    pub fn play(&mut self, point: Point) -> Result<(), Error> {
        let (name, size) = (cell_name(point), self.size);
        if self.outcome().is_some() {
            return Err(Error::GameOver);
        } else if point.x().max(point.y()) >= size {
            return Err(Error::Invalid(format!("{name} is off the {size}x{size} board")));
        } else if !self.free.contains(point) {
            return Err(Error::Invalid(format!("{name} is occupied")));
        }
        *self = self.after(point);
        Ok(())
    }

    /// The game after a move on a free cell.
    pub(super) fn after(&self, point: Point) -> Self {
        let mut next = Self { to_move: !self.to_move, ..self.clone() };
        let side = &mut next.sides[self.to_move];
        next.free.remove(point);
        if let Some(lifted) = side.doomed() {
            next.free.insert(lifted);
        }
        side.place(point, self.mode.placing);
        next.line = self.mode.winning.line(&side.stones, point);
        next
    }

    /// A cell on which this side would win if it were to move.
    pub(super) fn winning_cell(&self, color: Color) -> Option<Point> {
        let (mut kept, winning) = (self.sides[color].stones, self.mode.winning);
        if let Some(lifted) = self.doomed(color) {
            kept.remove(lifted);
        }
        let beside = |stone: Point| {
            winning
                .directions()
                .iter()
                .flat_map(move |&direction| [-1, 1].map(|way| stone.step(direction, way)))
        };
        kept.iter()
            .flat_map(beside)
            .find(|&cell| self.free.contains(cell) && winning.line(&kept, cell).is_some())
    }

    /// The cells along a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The empty cells.
    pub fn free(&self) -> &Bitboard {
        &self.free
    }

    /// The cells that a side holds.
    pub fn stones(&self, color: Color) -> &Bitboard {
        &self.sides[color].stones
    }

    /// The stone that this side's next move lifts.
    pub fn doomed(&self, color: Color) -> Option<Point> {
        self.sides[color].doomed()
    }

    /// The three that won.
    pub fn line(&self) -> Option<[Point; 3]> {
        self.line
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.line.map(|_| Outcome::Win(!self.to_move)).or(self.free.is_empty().then_some(Outcome::Draw))
    }

    /// The outcome as scripts get it.
    pub fn result(&self) -> &'static str {
        match self.outcome() {
            Some(Outcome::Win(winner)) => ["X_WIN", "O_WIN"][winner],
            Some(Outcome::Draw) => "DRAW",
            None => "GAMING",
        }
    }
}

/// Every line ends with a line break, the last one too.
impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, " {}", ('A'..='I').take(self.size).flat_map(|letter| [' ', letter]).collect::<String>())?;
        for y in 0..self.size {
            let owner =
                |x| Color::BOTH.into_iter().find(|&color| self.stones(color).contains(Point::at(x, y)));
            let row: String = (0..self.size).flat_map(|x| [' ', owner(x).map_or('_', sign)]).collect();
            writeln!(f, "{}{row}", y + 1)?;
        }
        Ok(())
    }
}

/// `X` or `O`.
pub fn sign(color: Color) -> char {
    ['X', 'O'][color]
}

/// A cell as `B2`.
pub fn cell_name(point: Point) -> String {
    point.to_string().to_ascii_uppercase()
}
