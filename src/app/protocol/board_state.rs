//! The game as the manager has described it.

use super::wire::{self, Field};
use crate::game::{Error, Position, Rule};
use crate::grid::{Color, Point, Size};

/// Stones and a side to move. It knows no rule, because the rule can change in mid-game, and the manager
/// is the referee: if it lets a foul pass, play goes on.
#[derive(Clone)]
pub struct BoardState {
    size: Size,
    /// A stone without a colour is dead.
    stones: Vec<(Point, Option<Color>)>,
    to_move: Color,
    /// How many stones Black is ahead when it is Black's turn. In an ordinary game, none.
    handicap: isize,
}

impl BoardState {
    pub fn new(size: Size) -> Self {
        Self { size, stones: Vec::new(), to_move: Color::Black, handicap: 0 }
    }

    /// The position of a `BOARD`, which tells whose each stone is but not the colours.
    pub fn from_fields(size: Size, stones: &[(Point, Field)]) -> Result<Self, Error> {
        let count = |wanted| stones.iter().filter(|&&(_, field)| field == wanted).count();
        let own = match count(Field::Dead) {
            0 if count(Field::Own) < count(Field::Opponent) => Color::White,
            0 => Color::Black,
            _ => Color::of_ply(stones.len()),
        };
        let mut game = Self { to_move: own, ..Self::new(size) };
        for (index, &(point, field)) in stones.iter().enumerate() {
            let color = match field {
                Field::Own => Some(own),
                Field::Opponent => Some(!own),
                Field::Dead => None,
            };
            game.put(point, color).map_err(|error| error.in_move(index))?;
        }
        game.handicap = game.black_lead() - isize::from(own == Color::White);
        Ok(game)
    }

    /// A game of these moves, Black first.
    pub fn from_moves(size: Size, moves: &[Point]) -> Result<Self, Error> {
        let mut game = Self::new(size);
        for (index, &point) in moves.iter().enumerate() {
            game.play(point).map_err(|error| error.in_move(index))?;
        }
        Ok(game)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_empty(&self) -> bool {
        self.stones.is_empty()
    }

    /// The most moves that the side to move can still make.
    pub fn moves_left(&self) -> usize {
        (self.size.cells() - self.stones.len()).div_ceil(2)
    }

    pub fn position(&self, rule: Rule) -> Result<Position, Error> {
        Position::set_up(rule, self.size, self.stones.iter().copied(), self.to_move)
    }

    pub fn play(&mut self, point: Point) -> Result<(), Error> {
        self.put(point, Some(self.to_move))?;
        self.to_move = !self.to_move;
        Ok(())
    }

    /// Lifts any one stone. The turn goes by the counts, so the order of several does not matter.
    pub fn take_back(&mut self, point: Point) -> Result<(), Error> {
        let vacant = || Error::Invalid(format!("there is no stone on {}", wire::cell(point)));
        let index = self.find(point)?.ok_or_else(vacant)?;
        self.stones.remove(index);
        self.to_move = if self.black_lead() > self.handicap { Color::White } else { Color::Black };
        Ok(())
    }

    /// Turns the stones of every winning line dead, as a continuous game does.
    pub fn retire_lines(&mut self, rule: Rule) -> Result<(), Error> {
        let (position, lead) = (self.position(rule)?, self.black_lead());
        for (point, color) in &mut self.stones {
            color.take_if(|color| position.wins(*point, *color));
        }
        self.handicap += self.black_lead() - lead;
        Ok(())
    }

    fn put(&mut self, point: Point, color: Option<Color>) -> Result<(), Error> {
        if self.find(point)?.is_some() {
            return Err(Error::Occupied(point));
        }
        self.stones.push((point, color));
        Ok(())
    }

    fn find(&self, point: Point) -> Result<Option<usize>, Error> {
        if !self.size.contains(point) {
            return Err(Error::OffBoard(point, self.size));
        }
        Ok(self.stones.iter().position(|&(other, _)| other == point))
    }

    fn black_lead(&self) -> isize {
        self.stones.iter().filter_map(|&(_, color)| color).map(|color| [1, -1][color]).sum()
    }
}
