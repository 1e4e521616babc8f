//! A game in words, which the terminal, the browser and a saved file share.

use super::game::Forfeit;
use super::{Game, Seat};
use crate::game::Outcome;
use crate::grid::Color;
use crate::opening::Player;
use crate::record::Record;

impl Game {
    /// Who must do what, or who won and how.
    pub fn status(&self) -> String {
        if let Some(player) = self.turn() {
            let side = self.color(player).title();
            return self.step().map_or_else(|| format!("{side} to move"), |step| format!("{side} to {step}"));
        }
        match self.outcome() {
            Some(Outcome::Win(winner)) => format!("{} wins: {}", winner.title(), self.reason()),
            _ => format!("Draw: {}", self.reason()),
        }
    }

    /// Why a finished game ended.
    fn reason(&self) -> String {
        if let Some((loser, forfeit)) = self.forfeit() {
            let deed = match forfeit {
                Forfeit::Resigned => "resigned",
                Forfeit::Left => "left the game",
                Forfeit::OutOfTime => "ran out of time",
            };
            return format!("{} {deed}", self.color(loser).title());
        }
        match (self.position().winning_line().as_slice(), self.outcome()) {
            (line @ [first, .., last], _) => format!("{} in a row from {first} to {last}", line.len()),
            (_, Some(Outcome::Win(_))) => "Black played a foul".into(),
            _ if self.position().outcome().is_none() => "the players agreed".into(),
            _ => "the board is full".into(),
        }
    }

    /// What an engine's seat is called. A person's name is not the game's business.
    pub fn engine_name(&self, player: Player) -> Option<String> {
        match self.seat(player) {
            Seat::Person => None,
            Seat::Engine(level) => Some(format!("Tengen, level {level}")),
        }
    }

    /// The game as a file holds it, with the names that the closure gives.
    pub fn record(&self, name: impl Fn(Player) -> Option<String>) -> Record {
        let players = Color::BOTH.map(|color| name(self.holder(color)).unwrap_or_default());
        Record {
            people: Color::BOTH
                .map(|color| self.seat(self.holder(color)) == Seat::Person && !players[color].is_empty()),
            players,
            result: self.outcome(),
            reason: self.outcome().map(|_| self.reason()).unwrap_or_default(),
            opening: self.opening_notes(),
            ..Record::from_moves(&self.line())
        }
    }
}
