//! The opening rules, as a referee that takes one click at a time.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

use super::shape::{distinct_moves, shape};
use crate::game::{Error, Position};
use crate::grid::{Color, Point};

/// The fifth moves that Black offers under the RIF rule.
pub(super) const RIF_FIFTHS: usize = 2;
/// The most that White may ask for under Soosyrv-8.
pub(super) const MOST_FIFTHS: usize = 8;

/// A way to take away the first player's advantage. Each begins with three stones and a choice of colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum OpeningRule {
    /// Three stones anywhere, and the opponent picks a colour
    Swap,
    /// As Swap, but the opponent may add two stones and hand the choice back
    Swap2,
    /// A named opening and a swap; Black then offers two fifth moves, and White keeps one
    Rif,
    /// As RIF, but White asks for 1 to 8 fifth moves, and Black may swap again
    Soosyrv8,
}

impl OpeningRule {
    /// Whether the first three stones make a named opening, and the fifth is picked from several.
    pub(super) fn has_fifths(self) -> bool {
        matches!(self, Self::Rif | Self::Soosyrv8)
    }
}

/// A side of the table. Colours change hands during an opening, and these do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Who lays the first stones, and holds Black until a swap.
    First,
    /// Who picks a colour first.
    Second,
}

impl Player {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// What an opening waits for. It displays as a prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// This many more stones, of alternating colours.
    Place(usize),
    /// A colour.
    Choose,
    /// A colour, or [`Action::AddTwo`].
    ChooseOrAdd,
    /// A number of fifth moves, from 1 to this.
    Declare(usize),
    /// This many more fifth moves.
    Offer(usize),
    /// One of the fifth moves on offer.
    Keep,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(1) => write!(f, "place a stone"),
            Self::Place(count) => write!(f, "place {count} stones"),
            Self::Choose => write!(f, "choose a colour"),
            Self::ChooseOrAdd => write!(f, "choose a colour or add two stones"),
            Self::Declare(most) => write!(f, "ask for 1 to {most} fifth moves"),
            Self::Offer(1) => write!(f, "offer a fifth move"),
            Self::Offer(count) => write!(f, "offer {count} fifth moves"),
            Self::Keep => write!(f, "keep one of the fifth moves"),
        }
    }
}

/// What a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Places, offers or keeps a stone, as the step has it.
    Cell(Point),
    /// Takes a colour.
    Take(Color),
    /// Undertakes to place two stones and let the opponent choose.
    AddTwo,
    /// Asks for this many fifth moves.
    Declare(usize),
}

/// An opening in progress. To take an action back, keep a clone from before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    position: Position,
    black: Player,
    turn: Option<(Player, Step)>,
    declared: Option<usize>,
    fifths: Vec<Point>,
}

impl Opening {
    /// Begins on an empty board, or from a set opening of any three stones (under Swap2, three or five).
    pub fn new(rule: OpeningRule, position: Position) -> Result<Self, Error> {
        let turn = match (rule, position.moves().len()) {
            (_, 0) => (Player::First, Step::Place(3)),
            (OpeningRule::Swap2, 3) => (Player::Second, Step::ChooseOrAdd),
            (_, 3) => (Player::Second, Step::Choose),
            (OpeningRule::Swap2, 5) => (Player::First, Step::Choose),
            (OpeningRule::Swap2, count) => {
                return Err(invalid(format_args!("Swap2 has a choice at 0, 3 or 5 stones, not at {count}")));
            }
            (_, count) => return Err(invalid(format_args!("a set opening has 3 stones, not {count}"))),
        };
        let stones = position.moves().len();
        if position.stones(Color::White).len() != stones / 2 || position.to_move() != Color::of_ply(stones) {
            return Err(invalid("the stones of an opening must alternate, Black first"));
        }
        Ok(Self {
            rule,
            position,
            black: Player::First,
            turn: Some(turn),
            declared: None,
            fifths: Vec::new(),
        })
    }

    /// The rule in force.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far. Fifth moves that are only on offer are not among them.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Who must do what, or `None` once ordinary play goes on from [`Self::position`].
    pub fn turn(&self) -> Option<(Player, Step)> {
        self.turn
    }

    /// Who holds a colour now.
    pub fn holder(&self, color: Color) -> Player {
        [self.black, !self.black][color]
    }

    /// How many fifth moves are to be offered, once that is known.
    pub fn declared(&self) -> Option<usize> {
        self.declared
    }

    /// The fifth moves on offer.
    pub fn fifths(&self) -> &[Point] {
        &self.fifths
    }

    /// Every cell that [`Action::Cell`] may name now.
    pub fn cells(&self) -> Vec<Point> {
        self.position.size().points().filter(|&point| self.check_cell(point).is_ok()).collect()
    }

    /// Takes the action of the player whose turn it is. A refused one changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), Error> {
        let (player, step) = self.turn.ok_or_else(|| self.out_of_turn())?;
        if let Action::Cell(point) = action {
            self.check_cell(point)?;
        }
        self.turn = match (step, action) {
            (Step::Place(left), Action::Cell(point)) => {
                self.position.play(point)?;
                if left > 1 { Some((player, Step::Place(left - 1))) } else { self.after_stones()? }
            }
            (Step::Choose | Step::ChooseOrAdd, Action::Take(color)) => {
                self.black = [player, !player][color];
                self.after_choice()
            }
            (Step::ChooseOrAdd, Action::AddTwo) => Some((player, Step::Place(2))),
            (Step::Declare(most), Action::Declare(count)) if (1..=most).contains(&count) => {
                self.declared = Some(count);
                Some((!player, Step::Choose))
            }
            (Step::Offer(left), Action::Cell(point)) => {
                self.fifths.push(point);
                Some(if left > 1 { (player, Step::Offer(left - 1)) } else { (!player, Step::Keep) })
            }
            (Step::Keep, Action::Cell(point)) => {
                self.position.play(point)?;
                self.fifths.clear();
                None
            }
            _ => return Err(self.out_of_turn()),
        };
        Ok(())
    }

    fn after_stones(&mut self) -> Result<Option<(Player, Step)>, Error> {
        Ok(match (self.rule, self.position.moves().len()) {
            (OpeningRule::Rif, 4) => {
                self.declared = Some(RIF_FIFTHS);
                Some((self.black, Step::Offer(RIF_FIFTHS)))
            }
            (OpeningRule::Soosyrv8, 4) => {
                // A tiny board may not have eight.
                let distinct = distinct_moves(&self.position, self.position.size().points()).len();
                Some((!self.black, Step::Declare(distinct.min(MOST_FIFTHS))))
            }
            _ => Self::new(self.rule, self.position.clone())?.turn,
        })
    }

    fn after_choice(&self) -> Option<(Player, Step)> {
        match self.declared {
            Some(count) => Some((self.black, Step::Offer(count))),
            None => self.rule.has_fifths().then_some((!self.black, Step::Place(1))),
        }
    }

    fn check_cell(&self, point: Point) -> Result<(), Error> {
        self.position.check_empty(point)?;
        match self.turn {
            Some((_, Step::Place(_))) => self.check_zone(point),
            Some((_, Step::Offer(_))) => self.check_unlike_fifths(point),
            Some((_, Step::Keep)) if self.fifths.contains(&point) => Ok(()),
            Some((_, Step::Keep)) => Err(invalid(format_args!("{point} is not on offer"))),
            _ => Err(self.out_of_turn()),
        }
    }

    /// The centre, the 3x3 square around it and the 5x5 one: these give the 26 named openings.
    fn check_zone(&self, point: Point) -> Result<(), Error> {
        let (index, centre) = (self.position.moves().len(), self.position.size().centre());
        match ["on", "next to", "within two cells of"].get(index) {
            Some(zone) if self.rule.has_fifths() && point.distance(centre) > index => {
                Err(invalid(format_args!("move {} must be {zone} {centre}", index + 1)))
            }
            _ => Ok(()),
        }
    }

    fn check_unlike_fifths(&self, point: Point) -> Result<(), Error> {
        let own = shape(&self.position, point);
        match self.fifths.iter().find(|&&other| shape(&self.position, other) == own) {
            Some(&other) if other == point => Err(invalid(format_args!("{point} is on offer already"))),
            Some(other) => Err(invalid(format_args!("{point} is the same as {other} under symmetry"))),
            None => Ok(()),
        }
    }

    fn out_of_turn(&self) -> Error {
        match self.turn {
            Some((_, step)) => invalid(format_args!("the next step is to {step}")),
            None => invalid("the opening is over"),
        }
    }
}

fn invalid(cause: impl fmt::Display) -> Error {
    Error::Invalid(cause.to_string())
}
