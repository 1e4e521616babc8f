//! A position: the stones, whose turn it is, and whether the game has ended.

use super::foul::{Foul, foul};
use super::stones::Stones;
use super::{Ending, Error, Outcome, Rule, parse_moves};
use crate::grid::{Bitboard, Color, Direction, Point, Size, Symmetry};

/// A board under a rule, with a side to move.
///
/// It prints as a diagram, and serializes as the JSON object that the command line takes. Two positions are
/// equal only if their stones came in the same order; [`Self::key`] is the same for any order.
///
/// ```
/// use tengen::{Color, Foul, Position, Rule, Size};
///
/// let mut position = Position::from_moves(Rule::Renju, Size::default(), "f10 a1 g10 c1 h8 e1 h9")?;
/// position.play("g1".parse()?)?;
/// assert_eq!(position.to_move(), Color::Black);
/// assert_eq!(position.foul("h10".parse()?), Some(Foul::DoubleThree));
/// # Ok::<(), tengen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rule: Rule,
    stones: Stones,
    to_move: Color,
    moves: Vec<Point>,
    outcome: Option<Outcome>,
}

impl Position {
    /// An empty board with Black to move.
    pub fn new(rule: Rule, size: Size) -> Self {
        let stones = Stones { size, live: [Bitboard::EMPTY; 2], dead: Bitboard::EMPTY };
        Self { rule, stones, to_move: Color::Black, moves: Vec::new(), outcome: None }
    }

    /// Plays a move list such as `h8i9j10`, `H8 I9`, `h8,i9` or `7,7 8,8`, Black first.
    pub fn from_moves(rule: Rule, size: Size, moves: &str) -> Result<Self, Error> {
        Self::from_points(rule, size, &parse_moves(moves)?)
    }

    /// Sets up stones in any numbers. The position may already hold a winning line.
    pub fn from_stones(
        rule: Rule,
        size: Size,
        stones: impl IntoIterator<Item = (Point, Color)>,
        to_move: Color,
    ) -> Result<Self, Error> {
        Self::set_up(rule, size, stones.into_iter().map(|(point, color)| (point, Some(color))), to_move)
    }

    /// Plays these moves, Black first.
    pub fn from_points(rule: Rule, size: Size, moves: &[Point]) -> Result<Self, Error> {
        let mut position = Self::new(rule, size);
        for (index, &point) in moves.iter().enumerate() {
            position.play(point).map_err(|error| error.in_move(index))?;
        }
        Ok(position)
    }

    /// As [`Self::from_stones`]; a stone without a colour is a dead one of a continuous game.
    pub(crate) fn set_up(
        rule: Rule,
        size: Size,
        stones: impl IntoIterator<Item = (Point, Option<Color>)>,
        to_move: Color,
    ) -> Result<Self, Error> {
        let mut position = Self { to_move, ..Self::new(rule, size) };
        for (point, color) in stones {
            position.check_empty(point)?;
            match color {
                Some(color) => {
                    position.stones.live[color].insert(point);
                    position.moves.push(point);
                }
                None => position.stones.dead.insert(point),
            }
        }
        position.outcome = position.judge();
        Ok(position)
    }

    /// Plays for the side to move. A renju foul is played too, and loses, as in a tournament.
    pub fn play(&mut self, point: Point) -> Result<(), Error> {
        if self.outcome.is_some() {
            return Err(Error::GameOver);
        }
        self.check_empty(point)?;
        let color = self.to_move;
        self.outcome = if self.wins(point, color) {
            Some(Outcome::Win(color))
        } else if self.rule.has_fouls(color) && self.foul(point).is_some() {
            Some(Outcome::Win(!color))
        } else {
            (self.stone_count() + 1 == self.size().cells()).then_some(Outcome::Draw)
        };
        self.stones.live[color].insert(point);
        self.moves.push(point);
        self.to_move = !color;
        Ok(())
    }

    /// Hands the turn to the other side without a stone. A second pass takes the first back.
    pub fn pass(&mut self) -> Result<(), Error> {
        if self.outcome.is_some() {
            return Err(Error::GameOver);
        }
        self.to_move = !self.to_move;
        Ok(())
    }

    /// Plays or passes as a game file does, even after the end: people overlook fouls and fives.
    pub(crate) fn play_on(&mut self, point: Option<Point>) -> Result<(), Error> {
        let Some(point) = point else {
            self.to_move = !self.to_move;
            return Ok(());
        };
        self.check_empty(point)?;
        let had_ended = self.outcome.take().is_some();
        self.play(point)?;
        if had_ended {
            self.outcome = self.judge().or(self.outcome);
        }
        Ok(())
    }

    /// Lifts the last stone and gives the turn to its owner, which also takes back any pass since.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        self.to_move = self.stone(point)?;
        self.stones.live[self.to_move].remove(point);
        // In a game that goes on, only a run that ended at this stone can have become a win.
        let wins = |cell| self.stone(cell).is_some_and(|color| self.wins(cell, color));
        let uncovers = |direction| wins(point.step(direction, -1)) || wins(point.step(direction, 1));
        if self.outcome.is_some() || Direction::ALL.into_iter().any(uncovers) {
            self.outcome = self.judge();
        }
        Some(point)
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.stones.size
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The stones in the order in which they were played or set up.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// For putting set-up stones in another order.
    pub(super) fn moves_mut(&mut self) -> &mut [Point] {
        &mut self.moves
    }

    /// The colour of the stone on a cell.
    pub fn stone(&self, point: Point) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.stones.live[color].contains(point))
    }

    /// The stones of one colour, row by row.
    pub fn stones_of(&self, color: Color) -> impl Iterator<Item = Point> + use<> {
        self.stones.live[color].iter()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Why the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        if self.outcome? == Outcome::Draw {
            return Some(Ending::FullBoard);
        } else if !self.winning_line().is_empty() {
            return Some(Ending::Line);
        }
        let (&last, mut before) = (self.moves.last()?, self.stones);
        before.live[Color::Black].remove(last);
        foul(&before, last).map(Ending::Foul)
    }

    /// Every move that the side to move can make without a foul, row by row. A finished game has none.
    pub fn legal_moves(&self) -> impl Iterator<Item = Point> {
        self.size().points().filter(|&point| self.is_legal(point))
    }

    /// The foul that Black would commit on this cell, whoever is to move. Only renju has any.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        (self.rule == Rule::Renju && self.is_empty(point)).then(|| foul(&self.stones, point)).flatten()
    }

    /// Every cell that is forbidden to Black, row by row.
    pub fn forbidden(&self) -> Vec<Point> {
        self.size().points().filter(|&point| self.foul(point).is_some()).collect()
    }

    /// Whether the point is on the board and holds no stone, live or dead.
    pub(crate) fn is_empty(&self, point: Point) -> bool {
        self.stones.is_empty(point)
    }

    /// Whether the game goes on, and the side to move may play here without a foul.
    pub fn is_legal(&self, point: Point) -> bool {
        let is_foul = || self.rule.has_fouls(self.to_move) && self.foul(point).is_some();
        self.outcome.is_none() && self.is_empty(point) && !is_foul()
    }

    /// Whether a stone of `color` on `point` is, or would be, part of a winning line.
    pub(crate) fn wins(&self, point: Point, color: Color) -> bool {
        self.stones.wins(point, color, self.rule)
    }

    /// The stones that won the game, from one end to the other. A draw and a foul have none.
    pub fn winning_line(&self) -> Vec<Point> {
        let Some(Outcome::Win(winner)) = self.outcome else { return Vec::new() };
        let mut stones = self.moves.iter().rev().filter(|&&point| self.stone(point) == Some(winner));
        let Some((direction, run)) =
            stones.find_map(|&point| self.stones.winning_run(point, winner, self.rule))
        else {
            return Vec::new();
        };
        std::iter::successors(Some(run.ends[0]), |point| Some(point.step(direction, 1)))
            .skip(1)
            .take(run.length)
            .collect()
    }

    /// The same game on a board that is turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let moves = self.moves.iter().map(|&point| symmetry.apply(point, self.size())).collect();
        Self { stones: self.stones.transformed(symmetry), moves, ..*self }
    }

    /// The symmetries that leave every stone on one of its own colour. The identity comes first.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all(self.size()).filter(|&symmetry| self.stones.transformed(symmetry) == self.stones)
    }

    pub(crate) fn stones(&self, color: Color) -> Bitboard {
        self.stones.live[color]
    }

    pub(crate) fn all_stones(&self) -> Stones {
        self.stones
    }

    pub(crate) fn dead_stones(&self) -> Bitboard {
        self.stones.dead
    }

    fn stone_count(&self) -> usize {
        self.moves.len() + self.stones.dead.len()
    }

    pub(crate) fn check_empty(&self, point: Point) -> Result<(), Error> {
        if !self.size().contains(point) {
            return Err(Error::OffBoard(point, self.size()));
        }
        if self.is_empty(point) { Ok(()) } else { Err(Error::Occupied(point)) }
    }

    /// The outcome by the stones alone. If both sides have a line, the side that just moved wins.
    fn judge(&self) -> Option<Outcome> {
        let has_line = |&color: &Color| self.stones.live[color].iter().any(|point| self.wins(point, color));
        let winner = [!self.to_move, self.to_move].into_iter().find(has_line);
        winner.map(Outcome::Win).or((self.stone_count() == self.size().cells()).then_some(Outcome::Draw))
    }
}
