//! A game in play. `game/` and `opening/` referee it; this adds turns, clocks, undo and the ways to lose.

use std::time::Duration;

use super::{Seat, Setup};
use crate::game::{Error, Outcome, Position};
use crate::grid::Color;
use crate::opening::{Action, Opening, Player, Step};
use crate::record::{MoveList, OpeningNotes};

/// A loss that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Forfeit {
    /// The player gave up.
    Resigned,
    /// The player went away from a game in progress.
    Left,
    /// The player's clock ran out.
    OutOfTime,
}

/// One action, and who took it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Taken {
    player: Player,
    action: Action,
    /// What the clocks showed, before any increment. A move that came with the set-up has none.
    clocks: Option<[Duration; 2]>,
}

/// A game from its set-up to its end. Colours change hands in an opening, so seats and clocks belong to a [`Player`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Setup,
    /// Kept when it is over, since it knows who holds which colour.
    opening: Option<Opening>,
    position: Position,
    actions: Vec<Taken>,
    clocks: Option<[Duration; 2]>,
    forfeit: Option<(Player, Forfeit)>,
    is_agreed_draw: bool,
}

impl Game {
    /// Begins a game. The moves of the set-up count as played, so they can be taken back.
    pub fn new(mut setup: Setup) -> Result<Self, Error> {
        setup.check()?;
        setup.start.position()?;
        // Nobody passes in a `Game`, so the moves up to the last pass become stones that are set up.
        setup
            .start
            .set_up_first(setup.start.moves.iter().rposition(Option::is_none).map_or(0, |last| last + 1));
        let moves = std::mem::take(&mut setup.start.moves);
        let position = setup.start.position()?;
        let opening = setup.opening.map(|rule| Opening::new(rule, position.clone())).transpose()?;
        let clocks = setup.clock.map(|clock| [clock.time(); 2]);
        let mut game = Self {
            setup,
            opening,
            position,
            actions: Vec::new(),
            clocks,
            forfeit: None,
            is_agreed_draw: false,
        };
        for (index, point) in moves.into_iter().flatten().enumerate() {
            game.apply(Action::Cell(point), None).map_err(|error| error.in_move(index))?;
        }
        Ok(game)
    }

    /// Goes on with a game that was stored as its [set-up](Self::setup) and its [actions](Self::actions). The
    /// clocks are full until [`Self::set_time_left`] says otherwise.
    pub fn resume(setup: Setup, actions: impl IntoIterator<Item = Action>) -> Result<Self, Error> {
        let mut game = Self::new(setup)?;
        for (index, action) in actions.into_iter().enumerate() {
            game.apply(action, None).map_err(|error| error.in_move(index))?;
        }
        Ok(game)
    }

    /// All that the players have done, in order.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.actions.iter().map(|taken| taken.action)
    }

    /// The same, each with the player who did it.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = (Player, Action)> + ExactSizeIterator {
        self.actions.iter().map(|taken| (taken.player, taken.action))
    }

    /// Sets a player's clock, if there are clocks.
    pub fn set_time_left(&mut self, player: Player, time: Duration) {
        if let Some(clocks) = &mut self.clocks {
            clocks[player] = time;
        }
    }

    /// The same game before its first move.
    pub fn restarted(&self) -> Result<Self, Error> {
        Self::new(self.setup.clone())
    }

    /// Takes the action of the player whose turn it is. A foul is refused, and a refused action changes nothing.
    pub fn act(&mut self, action: Action) -> Result<(), Error> {
        let player = self.turn().ok_or(Error::GameOver)?;
        if let Action::Cell(point) = action
            && let Some(foul) = self.position.foul(point).filter(|_| self.position.to_move() == Color::Black)
        {
            return Err(Error::Forbidden(point, foul));
        }
        self.apply(action, self.clocks)?;
        if let (Some(clocks), Some(clock)) = (&mut self.clocks, self.setup.clock)
            && self.opening.as_ref().and_then(Opening::turn).is_none_or(|(next, _)| next != player)
        {
            clocks[player] = clocks[player].saturating_add(clock.increment());
        }
        Ok(())
    }

    /// As [`Self::act`], but a foul is played and loses, as it may in a game file.
    pub(super) fn apply(&mut self, action: Action, clocks: Option<[Duration; 2]>) -> Result<(), Error> {
        let player = self.turn().ok_or(Error::GameOver)?;
        match (self.opening.as_mut().filter(|opening| opening.turn().is_some()), action) {
            (Some(opening), _) => {
                opening.apply(action)?;
                self.position = opening.position().clone();
            }
            (None, Action::Cell(point)) => self.position.play(point)?,
            (None, _) => return Err(Error::WrongStep(Step::Place(1).to_string())),
        }
        self.actions.push(Taken { player, action, clocks });
        Ok(())
    }

    /// Takes back one action between people. Against an engine it goes back to the person's last one.
    pub fn undo(&mut self) -> Result<(), Error> {
        self.take_back(self.undo_length().unwrap_or(0))
    }

    /// Whether [`Self::undo`] would succeed.
    pub fn can_undo(&self) -> bool {
        self.undo_length().is_some() && !self.ended_off_the_board()
    }

    fn undo_length(&self) -> Option<usize> {
        Some(self.history().rev().position(|(player, _)| self.seat(player) == Seat::Person)? + 1)
    }

    /// Takes back the last `count` actions, and sets the clocks to what they showed when the first of those was taken.
    pub fn take_back(&mut self, count: usize) -> Result<(), Error> {
        if self.ended_off_the_board() {
            return Err(Error::GameOver);
        }
        let kept = self.actions.len().checked_sub(count).filter(|_| count > 0).ok_or(Error::NothingToUndo)?;
        let clocks = self.actions[kept..].iter().find_map(|taken| taken.clocks).or(self.clocks);
        let earlier = Self::resume(self.setup.clone(), self.actions().take(kept))?;
        *self = Self { clocks, actions: self.actions[..kept].to_vec(), ..earlier };
        Ok(())
    }

    fn ended_off_the_board(&self) -> bool {
        self.forfeit.is_some() || self.is_agreed_draw
    }

    /// Ends the game as a draw. Getting both players to agree is the caller's business.
    pub fn draw(&mut self) -> Result<(), Error> {
        self.turn().ok_or(Error::GameOver)?;
        self.is_agreed_draw = true;
        Ok(())
    }

    /// Ends the game as a loss for this player, whoever is to move.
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

    /// Runs the clock of the player whose turn it is. At zero that player has lost.
    pub fn elapse(&mut self, time: Duration) {
        if let (Some(player), Some(clocks)) = (self.turn(), &mut self.clocks) {
            clocks[player] = clocks[player].saturating_sub(time);
            self.forfeit = clocks[player].is_zero().then_some((player, Forfeit::OutOfTime));
        }
    }

    /// How the game began, without the moves that were given.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The stones, and the colour to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The board and every stone played on it, without the choices of an opening.
    pub fn line(&self) -> MoveList {
        let played = &self.position.moves()[self.setup.start.stones.len()..];
        MoveList { moves: played.iter().copied().map(Some).collect(), ..self.setup.start.clone() }
    }

    /// The opening, while it lasts.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref().filter(|opening| opening.turn().is_some() && !self.ended_off_the_board())
    }

    pub(super) fn opening_notes(&self) -> OpeningNotes {
        self.opening.as_ref().map(Opening::notes).unwrap_or_default()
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

    /// What kind of player this is.
    pub fn seat(&self, player: Player) -> Seat {
        self.setup.seats[player]
    }

    /// Who holds a colour now.
    pub fn holder(&self, color: Color) -> Player {
        self.opening.as_ref().map_or(Player::BOTH[color], |opening| opening.holder(color))
    }

    /// The colour that a player holds now.
    pub fn color(&self, player: Player) -> Color {
        if self.holder(Color::Black) == player { Color::Black } else { Color::White }
    }

    /// What a player's clock shows, if there are clocks.
    pub fn time_left(&self, player: Player) -> Option<Duration> {
        self.clocks.map(|clocks| clocks[player])
    }

    /// Whether either seat is a person's.
    pub fn has_person(&self) -> bool {
        self.setup.seats.contains(&Seat::Person)
    }

    /// Whether the game has begun and not ended.
    pub fn is_in_progress(&self) -> bool {
        self.turn().is_some() && !self.actions.is_empty()
    }

    /// Who lost other than on the board, and how.
    pub fn forfeit(&self) -> Option<(Player, Forfeit)> {
        self.forfeit
    }

    /// How the game ended, on the board, by a forfeit or by agreement, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let forfeited = self.forfeit.map(|(loser, _)| Outcome::Win(!self.color(loser)));
        forfeited.or(self.is_agreed_draw.then_some(Outcome::Draw)).or(self.position.outcome())
    }
}
