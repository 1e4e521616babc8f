//! Plays one game of the schedule, judged by our own rules.

use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::game::{Forfeit, Reason};
use super::seat::{Answer, Seat};
use super::{Entrant, Game, Setup};
use crate::game::{Outcome, Position};
use crate::grid::Color;

/// Each game gets fresh processes, so that none depends on which games ran before it.
pub fn play(setup: &Setup, entrants: &[Entrant], number: u64, abandoned: &AtomicBool) -> Result<Game> {
    let players = setup.players(number);
    let [black, white] = players.map(|i| Seat::new(&entrants[i], &setup.engines[i].terms, abandoned));
    let opening = setup.opening(number);
    let position = Position::replay(setup.rule, setup.size, &opening)?;
    let mut table = Table { setup, seats: [black?, white?], position, answers: Vec::new() };

    let (winner, reason, detail, last_lines) = match table.play(number) {
        Ok((winner, reason)) => (winner, reason, String::new(), Vec::new()),
        Err((loser, forfeit)) => {
            (Some(!loser), forfeit.reason, forfeit.detail, table.seats[loser].last_lines())
        }
    };
    let [black, white] = players.map(|i| setup.engines[i].name.clone());
    let game = Game {
        number,
        black,
        white,
        winner,
        reason,
        detail,
        opening: opening.len(),
        moves: table.position.moves().to_vec(),
        times_ms: table
            .answers
            .iter()
            .map(|answer| (answer.time.as_secs_f64() * 1e3).round() as u32)
            .collect(),
        messages: table.answers.into_iter().map(|answer| answer.message).collect(),
        last_lines,
    };
    for (color, seat) in Color::BOTH.into_iter().zip(table.seats) {
        if game.offender() != Some(color) {
            seat.dismiss();
        }
    }
    Ok(game)
}

struct Table<'a> {
    setup: &'a Setup,
    seats: [Seat<'a>; 2],
    position: Position,
    answers: Vec<Answer>,
}

impl Table<'_> {
    /// The winner on the board and how it won, or else the side that forfeits.
    fn play(&mut self, number: u64) -> Result<(Option<Color>, Reason), (Color, Forfeit)> {
        for color in Color::BOTH {
            self.seats[color].start(self.setup, number).map_err(|forfeit| (color, forfeit))?;
        }
        loop {
            let (color, stones) = (self.position.to_move(), self.position.moves().len());
            match self.position.outcome() {
                Some(Outcome::Win(winner)) => return Ok((Some(winner), Reason::Five)),
                Some(Outcome::Draw) => return Ok((None, Reason::FullBoard)),
                None if self.setup.draw_after.is_some_and(|limit| stones >= limit.into()) => {
                    return Ok((None, Reason::DrawAfter));
                }
                None => self.take_turn(color).map_err(|forfeit| (color, forfeit))?,
            }
        }
    }

    fn take_turn(&mut self, color: Color) -> Result<(), Forfeit> {
        let answer = self.seats[color].ask(&self.position)?;
        let point = answer.point;
        let foul = (color == Color::Black).then(|| self.position.foul(point)).flatten();
        self.position.play(point).map_err(|error| Reason::IllegalMove.because(error.to_string()))?;
        self.answers.push(answer);
        foul.map_or(Ok(()), |foul| Err(Reason::Foul.because(format!("played {point}, a forbidden {foul}"))))
    }
}
