//! A game in play. `game/` and `opening/` referee it; this adds turns, clocks, undo and the ways to lose.

use super::{Seat, Setup, Start, refuse};
use crate::game::{Error, Foul, Outcome, Position};
use crate::grid::{Color, Point};
use crate::opening::{Action, Opening, Player, Step};

/// A loss that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Resigned,
    Left,
    OutOfTime,
}

/// Colours change hands in an opening, so seats and clocks belong to a [`Player`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Setup,
    /// Kept when it is over, since it knows who holds which colour.
    opening: Option<Opening>,
    position: Position,
    actions: Vec<(Player, Action)>,
    clocks: Option<[u64; 2]>,
    forfeit: Option<(Player, Forfeit)>,
}

impl Game {
    /// The moves of the set-up count as played, so they can be taken back.
    pub fn new(mut setup: Setup) -> Result<Self, Error> {
        setup.check()?;
        setup.start.record().position()?;
        setup.start = setup.start.without_passes();
        let moves = std::mem::take(&mut setup.start.moves);
        let position = setup.start.record().position()?;
        let opening = setup.opening.map(|rule| Opening::new(rule, position.clone())).transpose()?;
        let clocks = setup.clock.map(|clock| [clock.ms; 2]);
        let mut game = Self { setup, opening, position, actions: Vec::new(), clocks, forfeit: None };
        for (index, point) in moves.into_iter().flatten().enumerate() {
            game.apply(Action::Cell(point)).map_err(|error| error.in_move(index))?;
        }
        Ok(game)
    }

    /// The same game before its first move.
    pub fn restarted(&self) -> Result<Self, Error> {
        Self::new(self.setup.clone())
    }

    /// Takes the action of the player whose turn it is. A refused one changes nothing.
    pub fn act(&mut self, action: Action) -> Result<(), Error> {
        let player = self.turn().ok_or(Error::GameOver)?;
        if let Action::Cell(point) = action
            && let Some(foul) = self.position.foul(point).filter(|_| self.position.to_move() == Color::Black)
        {
            return refuse(format!("{point} is forbidden to Black: {foul}"));
        }
        self.apply(action)?;
        if let (Some(clocks), Some(clock)) = (&mut self.clocks, self.setup.clock)
            && self.opening.as_ref().and_then(Opening::turn).is_none_or(|(next, _)| next != player)
        {
            clocks[player] += clock.increment_ms;
        }
        Ok(())
    }

    /// As [`Self::act`], but a foul is played and loses, as it may in a game file.
    pub(super) fn apply(&mut self, action: Action) -> Result<(), Error> {
        let player = self.turn().ok_or(Error::GameOver)?;
        match (self.opening.as_mut().filter(|opening| opening.turn().is_some()), action) {
            (Some(opening), _) => {
                opening.apply(action)?;
                self.position = opening.position().clone();
            }
            (None, Action::Cell(point)) => self.position.play(point)?,
            (None, _) => return refuse("the next step is to place a stone"),
        }
        self.actions.push((player, action));
        Ok(())
    }

    /// Takes back one action between people. Against an engine it goes back to the person's last one.
    pub fn undo(&mut self) -> Result<(), Error> {
        let Some(kept) = self.undo_to() else {
            return refuse(if self.forfeit.is_some() {
                "the game is over"
            } else {
                "there is no move to take back"
            });
        };
        let mut earlier = Self { clocks: self.clocks, ..self.restarted()? };
        self.actions[..kept].iter().try_for_each(|&(_, action)| earlier.apply(action))?;
        *self = earlier;
        Ok(())
    }

    /// How many actions an undo would leave.
    pub fn undo_to(&self) -> Option<usize> {
        let is_own = |&(player, _): &(Player, Action)| self.seat(player) == Seat::Person;
        self.actions.iter().rposition(is_own).filter(|_| self.forfeit.is_none())
    }

    pub fn resign(&mut self, player: Player) -> Result<(), Error> {
        self.turn().ok_or(Error::GameOver)?;
        self.forfeit = Some((player, Forfeit::Resigned));
        Ok(())
    }

    /// Leaving loses a game in progress, and does nothing to any other.
    pub fn leave(&mut self, player: Player) {
        if self.is_in_progress() {
            self.forfeit = Some((player, Forfeit::Left));
        }
    }

    /// Runs the clock of the player whose turn it is.
    pub fn elapse(&mut self, ms: u64) {
        if let (Some(player), Some(clocks)) = (self.turn(), &mut self.clocks) {
            clocks[player] = clocks[player].saturating_sub(ms);
            self.forfeit = (clocks[player] == 0).then_some((player, Forfeit::OutOfTime));
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The board and every stone played on it.
    pub fn sheet(&self) -> Start {
        let played = &self.position.moves()[self.setup.start.stones.len()..];
        Start { moves: played.iter().copied().map(Some).collect(), ..self.setup.start.clone() }
    }

    /// The opening, while it lasts.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref().filter(|opening| opening.turn().is_some() && self.forfeit.is_none())
    }

    /// What the opening waits for.
    pub fn step(&self) -> Option<Step> {
        Some(self.opening()?.turn()?.1)
    }

    /// Who must act, or `None` if the game is over.
    pub fn turn(&self) -> Option<Player> {
        let in_opening = self.opening().and_then(Opening::turn).map(|(player, _)| player);
        self.outcome().is_none().then(|| in_opening.unwrap_or(self.holder(self.position.to_move())))
    }

    pub fn seat(&self, player: Player) -> Seat {
        self.setup.seats[player]
    }

    pub fn holder(&self, color: Color) -> Player {
        self.opening.as_ref().map_or(Player::BOTH[color], |opening| opening.holder(color))
    }

    pub fn color(&self, player: Player) -> Color {
        if self.holder(Color::Black) == player { Color::Black } else { Color::White }
    }

    /// The milliseconds that a player has left, if there are clocks.
    pub fn clock(&self, player: Player) -> Option<u64> {
        self.clocks.map(|clocks| clocks[player])
    }

    pub fn has_person(&self) -> bool {
        self.setup.seats.contains(&Seat::Person)
    }

    pub fn is_in_progress(&self) -> bool {
        self.turn().is_some() && !self.actions.is_empty()
    }

    pub(super) fn forfeit(&self) -> Option<(Player, Forfeit)> {
        self.forfeit
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.forfeit.map(|(loser, _)| Outcome::Win(!self.color(loser))).or(self.position.outcome())
    }
}

/// The cells that the side to move may not take, and why.
pub fn fouls(position: &Position) -> impl Iterator<Item = (Point, Foul)> {
    let is_bound = position.outcome().is_none() && position.to_move() == Color::Black;
    position
        .size()
        .points()
        .filter(move |_| is_bound)
        .filter_map(|point| Some((point, position.foul(point)?)))
}
