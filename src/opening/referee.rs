//! The referee of every opening rule. It takes one click at a time.

use super::rules::{MOST_FIFTHS, RIF_FIFTHS, TARAGUCHI_FIFTHS, YAMAGUCHI_FIFTHS};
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
    /// Begins on an empty board, or from a set opening of any three stones. Under Swap2 that may be five, and under
    /// Swap1 it is one.
    pub fn new(rule: OpeningRule, position: Position) -> Result<Self, Error> {
        let refuse = |why: String| Err(Error::BadOpening(why));
        match (rule, position.moves().len()) {
            (_, 0) | (OpeningRule::Swap1, 1) | (OpeningRule::Swap2, 3 | 5) => {}
            (OpeningRule::Swap1, count) => {
                return refuse(format!("Swap1 has a choice at 1 stone, not at {count}"));
            }
            (OpeningRule::Swap2, count) => {
                return refuse(format!("Swap2 has a choice at 0, 3 or 5 stones, not at {count}"));
            }
            (_, 3) => {}
            (_, count) => return refuse(format!("a set opening has 3 stones, not {count}")),
        }
        let size = position.size();
        if !size.points().any(|point| rule.zone(2).contains(&point.distance(size.centre()))) {
            return refuse(format!("the {size} board is too small for {rule}"));
        }
        let stones = position.moves().len();
        if position.stones(Color::White).len() != stones / 2 || position.to_move() != Color::of_ply(stones) {
            return Err(Error::BadOpening("the stones of an opening must alternate, Black first".into()));
        }
        let notes = OpeningNotes { rule: rule.to_string(), ..OpeningNotes::default() };
        let mut opening = Self {
            rule,
            position,
            black: Player::First,
            turn: None,
            declared: None,
            fifths: Vec::new(),
            notes,
        };
        opening.turn = opening.after_stones();
        Ok(opening)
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
                if left > 1 { Some((player, Step::Place(left - 1))) } else { self.after_stones() }
            }
            (Step::Choose | Step::ChooseOrAdd | Step::ChooseOrOffer, Action::Take(color)) => {
                self.notes.swaps.push(if self.holder(color) == player { '-' } else { 'R' });
                self.black = [player, !player][color];
                self.after_choice()
            }
            (Step::ChooseOrAdd, Action::AddTwo) => {
                self.notes.swaps.push('-');
                Some((player, Step::Place(2)))
            }
            (Step::ChooseOrOffer, Action::OfferTen) => {
                self.notes.swaps.push('-');
                self.declared = Some(TARAGUCHI_FIFTHS);
                self.offer()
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

    /// What follows the stones so far, once a player has laid all that were due.
    fn after_stones(&mut self) -> Option<(Player, Step)> {
        use OpeningRule::*;
        let next = self.holder(self.position.to_move());
        Some(match (self.rule, self.position.moves().len()) {
            (Swap1 | Taraguchi10, 0) | (Pro | LongPro, ..3) => (next, Step::Place(1)),
            (Pro | LongPro, _) => return None,
            (_, 0) => (next, Step::Place(3)),
            (Swap2, 3) => (Player::Second, Step::ChooseOrAdd),
            (Swap2, _) => (Player::First, Step::Choose),
            (Yamaguchi, 3) => (Player::First, Step::Declare(YAMAGUCHI_FIFTHS)),
            (Taraguchi10, 4) => (next, Step::ChooseOrOffer),
            (Soosyrv8, 4) => (!next, Step::Declare(self.distinct_fifths().min(MOST_FIFTHS))),
            (Rif | Yamaguchi, 4) => {
                self.declared.get_or_insert(RIF_FIFTHS);
                return self.offer();
            }
            _ => (next, Step::Choose),
        })
    }

    fn after_choice(&mut self) -> Option<(Player, Step)> {
        let place = Some((self.holder(self.position.to_move()), Step::Place(1)));
        match (self.rule, self.position.moves().len()) {
            (OpeningRule::Taraguchi10, ..5) => place,
            (rule, 3) if rule.has_fifths() => place,
            (OpeningRule::Soosyrv8, _) => self.offer(),
            _ => None,
        }
    }

    fn offer(&mut self) -> Option<(Player, Step)> {
        // A tiny board may not have so many.
        self.declared = self.declared.map(|count| count.min(self.distinct_fifths()));
        Some((self.black, Step::Offer(self.declared?)))
    }

    fn distinct_fifths(&self) -> usize {
        distinct_moves(&self.position, self.position.size().points()).len()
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

    fn check_zone(&self, point: Point) -> Result<(), Error> {
        let (zone, centre) = (self.rule.zone(self.position.moves().len()), self.position.size().centre());
        match point.distance(centre) {
            lines if lines > *zone.end() => Err(Error::OutsideZone { centre, reach: *zone.end() }),
            lines if lines < *zone.start() => Err(Error::InsideZone { centre, lines: *zone.start() }),
            _ => Ok(()),
        }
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
