//! The referee of every opening rule. It takes one click at a time.

use super::rules::{MOST_FIFTHS, RIF_FIFTHS};
use super::shape::{distinct_moves, shape};
use super::{Action, OpeningRule, Player, Step};
use crate::game::{Error, Position};
use crate::grid::{Color, Point};
use crate::record::OpeningNotes;

/// An opening in progress. To take an action back, keep a clone from before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    position: Position,
    black: Player,
    turn: Option<(Player, Step)>,
    declared: Option<usize>,
    fifths: Vec<Point>,
    notes: OpeningNotes,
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
                return Err(Error::BadOpening(format!(
                    "Swap2 has a choice at 0, 3 or 5 stones, not at {count}"
                )));
            }
            (_, count) => return Err(Error::BadOpening(format!("a set opening has 3 stones, not {count}"))),
        };
        let stones = position.moves().len();
        if position.stones(Color::White).len() != stones / 2 || position.to_move() != Color::of_ply(stones) {
            return Err(Error::BadOpening("the stones of an opening must alternate, Black first".into()));
        }
        Ok(Self {
            rule,
            position,
            black: Player::First,
            turn: Some(turn),
            declared: None,
            fifths: Vec::new(),
            notes: OpeningNotes { rule: rule.to_string(), ..OpeningNotes::default() },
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

    /// The rule, the swaps so far and the fifth moves that were turned down, for a game's record.
    pub fn notes(&self) -> OpeningNotes {
        self.notes.clone()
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
                self.notes.swaps.push(if self.holder(color) == player { '-' } else { 'R' });
                self.black = [player, !player][color];
                self.after_choice()
            }
            (Step::ChooseOrAdd, Action::AddTwo) => {
                self.notes.swaps.push('-');
                Some((player, Step::Place(2)))
            }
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
                self.notes.offers = self.fifths.drain(..).filter(|&other| other != point).collect();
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
            Some((_, Step::Keep)) => Err(Error::NotOnOffer(point)),
            _ => Err(self.out_of_turn()),
        }
    }

    /// The centre, the 3x3 square around it and the 5x5 one: these give the 26 named openings.
    fn check_zone(&self, point: Point) -> Result<(), Error> {
        let (reach, centre) = (self.position.moves().len(), self.position.size().centre());
        let is_outside = self.rule.has_fifths() && reach < 3 && point.distance(centre) > reach;
        if is_outside { Err(Error::OutsideZone { centre, reach }) } else { Ok(()) }
    }

    fn check_unlike_fifths(&self, point: Point) -> Result<(), Error> {
        let own = shape(&self.position, point);
        match self.fifths.iter().find(|&&other| shape(&self.position, other) == own) {
            Some(&other) if other == point => Err(Error::AlreadyOffered(point)),
            Some(&other) => Err(Error::SymmetricOffer(point, other)),
            None => Ok(()),
        }
    }

    fn out_of_turn(&self) -> Error {
        match self.turn {
            Some((_, step)) => Error::WrongStep(step.to_string()),
            None => Error::OpeningOver,
        }
    }
}
