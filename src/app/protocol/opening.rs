//! The opening rules as managers speak them: Gomocup's `SWAP2BOARD`, and Yixin-Board's numbered steps.
//!
//! Each request describes the whole opening so far, so nothing is remembered between two of them.

use super::board_state::BoardState;
use super::wire;
use crate::game::{Error, Position};
use crate::grid::{Color, Point};
use crate::opening::{Action, Decision, Opening, OpeningRule, distinct_moves};

/// A request for one decision.
#[derive(Debug, PartialEq)]
pub enum Question {
    Swap2Board(Vec<Point>),
    /// `yxswap2step1` to `3`, by the number of stones that should be on the board.
    Swap2(usize),
    Soosyrv(Soosyrv, Vec<Point>),
}

/// `yxsoosorvstep1` to `6`, two of them with the number of fifth moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Soosyrv {
    Open,
    FirstSwap,
    Fourth,
    SecondSwap(usize),
    Fifths(usize),
    Keep,
}

impl Question {
    /// The stones that stand when it is asked, given those that the session holds.
    pub fn game(&self, held: &BoardState) -> Result<BoardState, Error> {
        let moves: &[Point] = match self {
            Self::Swap2(0) => &[],
            Self::Swap2(_) => return Ok(held.clone()),
            // The fifth moves on offer follow the four stones.
            Self::Soosyrv(Soosyrv::Keep, cells) => &cells[..cells.len().min(4)],
            Self::Swap2Board(cells) | Self::Soosyrv(_, cells) => cells,
        };
        BoardState::from_moves(held.size(), moves)
    }

    /// The opening at the point where the engine is to decide.
    pub fn opening(&self, position: &Position) -> Result<Opening, Error> {
        match *self {
            Self::Swap2Board(_) => Opening::new(OpeningRule::Swap2, position.clone()),
            Self::Swap2(stones) => Opening::new(OpeningRule::Swap2, expect_stones(position, stones)?.clone()),
            Self::Soosyrv(step, ref cells) => step.opening(position, cells),
        }
    }

    /// The stones that the decision adds to the game, and the lines that tell of it.
    pub fn reply(&self, decision: &Decision) -> (Vec<Point>, Vec<String>) {
        let mut stones = decision.cells();
        let (family, lines) = match *self {
            Self::Swap2Board(_) => {
                stones.extend(decision.next_move);
                let line = if stones.is_empty() { "SWAP".into() } else { wire::cells(&stones) };
                return (stones, vec![line]);
            }
            Self::Swap2(before) if stones.is_empty() => ("SWAP2", swap(before / 2, decision, Color::Black)),
            Self::Swap2(before) => ("SWAP2", numbered(before + 1, &stones)),
            Self::Soosyrv(step, _) => ("SOOSORV", step.lines(decision)),
        };
        if matches!(self, Self::Soosyrv(Soosyrv::Fifths(2..), _)) {
            stones.clear();
        }
        (stones, lines.iter().map(|line| format!("MESSAGE {family} {line}")).collect())
    }
}

impl Soosyrv {
    /// Replays the steps before this one. Who took which colour in them makes no difference.
    fn opening(self, position: &Position, cells: &[Point]) -> Result<Opening, Error> {
        let (stones, earlier_actions) = match self {
            Self::Open => (0, 0),
            Self::FirstSwap => (3, 0),
            Self::Fourth => (3, 1),
            Self::SecondSwap(_) => (4, 3),
            Self::Fifths(_) => (4, 4),
            Self::Keep => (4, usize::MAX),
        };
        let moves = expect_stones(position, stones)?.moves();
        let offered = cells.get(4..).unwrap_or_default();
        offered.iter().try_for_each(|&point| position.check_empty(point))?;
        // The GUI lets a person offer equal moves, and a refusal would leave it waiting.
        let fifths = distinct_moves(position, offered.iter().copied());
        let count =
            if let Self::SecondSwap(count) | Self::Fifths(count) = self { count } else { fifths.len() };

        let (set, fourth) = moves.split_at(stones.min(3));
        let set = Position::from_points(position.rule(), position.size(), set)?;
        let mut opening = Opening::new(OpeningRule::Soosyrv8, set)?;
        let actions =
            [Action::Take(Color::White)].into_iter().chain(fourth.iter().copied().map(Action::Cell));
        let actions = actions.chain([Action::Declare(count), Action::Take(Color::Black)]);
        let actions = actions.chain(fifths.into_iter().map(Action::Cell));
        actions.take(earlier_actions).try_for_each(|action| opening.apply(action))?;
        Ok(opening)
    }

    fn lines(self, decision: &Decision) -> Vec<String> {
        let cells = decision.cells();
        let each = |word: &str| cells.iter().map(|&point| placed(word, point)).collect::<Vec<_>>();
        match (self, decision.actions.as_slice()) {
            (Self::FirstSwap, _) => swap(1, decision, Color::Black),
            (Self::Fourth, &[Action::Cell(point), Action::Declare(count)]) => {
                vec![format!("{} {count}", placed("MOVE4", point))]
            }
            (Self::SecondSwap(_), _) => swap(2, decision, Color::White),
            // REFRESH makes the GUI draw the stones that follow as offers.
            (Self::Fifths(_), _) => {
                [vec!["MOVE5 REFRESH".into()], each("MOVE5"), vec!["MOVE5 DONE".into()]].concat()
            }
            (Self::Keep, _) => each("MOVE5C"),
            _ => numbered(1, &cells),
        }
    }
}

fn expect_stones(position: &Position, wanted: usize) -> Result<&Position, Error> {
    match position.moves().len() {
        count if count == wanted => Ok(position),
        count => Err(Error::Invalid(format!("this step needs {wanted} stones, not {count}"))),
    }
}

/// The answer to the first or second chance to swap, where YES means taking `color`.
fn swap(chance: usize, decision: &Decision, color: Color) -> Vec<String> {
    vec![format!("SWAP{chance} {}", if decision.actions == [Action::Take(color)] { "YES" } else { "NO" })]
}

fn numbered(first: usize, stones: &[Point]) -> Vec<String> {
    (first..).zip(stones).map(|(number, &point)| placed(&format!("MOVE{number}"), point)).collect()
}

/// Here alone a space parts the coordinates.
fn placed(word: &str, point: Point) -> String {
    format!("{word} {} {}", point.x(), point.y())
}
