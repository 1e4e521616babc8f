//! Plays one game of the schedule, judged by our own rules.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::game::{Forfeit, Reason};
use super::seat::{Answer, Seat};
use super::{Entrant, Log, MatchGame, Setup};
use crate::game::{Outcome, Position};
use crate::grid::{Color, Point};
use crate::opening::{Action, Opening, OpeningRule, Player, Step};

/// Each game gets fresh processes, so that none depends on which games ran before it.
pub fn play(
    setup: &Setup,
    entrants: &[Entrant],
    number: u64,
    log: Option<&Arc<Log>>,
    abandoned: &AtomicBool,
) -> Result<MatchGame> {
    let mut players = setup.players(number);
    let [black, white] =
        players.map(|i| Seat::new(&entrants[i], &setup.engines[i], log.map(|log| (log, number)), abandoned));
    let position = Position::from_points(setup.rule, setup.size, &setup.opening(number))?;
    let swap2 = setup.swap2.then(|| Opening::new(OpeningRule::Swap2, position.clone())).transpose()?;
    let mut referee = Referee {
        setup,
        seats: [black?, white?],
        swapped: false,
        position,
        answers: Vec::new(),
        scores: Default::default(),
    };

    let (winner, reason, detail, last_lines) = match referee.play(number, swap2) {
        Ok((winner, reason)) => (winner, reason, String::new(), Vec::new()),
        Err((loser, forfeit)) => {
            (Some(!loser), forfeit.reason, forfeit.detail, referee.seats[loser].last_lines())
        }
    };
    players.rotate_left(referee.swapped.into());
    let [black, white] = players.map(|i| setup.engines[i].name.clone());
    let game = MatchGame {
        number,
        black,
        white,
        swapped: referee.swapped,
        winner,
        reason,
        detail,
        opening: referee.position.moves().len() - referee.answers.len(),
        moves: referee.position.moves().to_vec(),
        times_ms: referee
            .answers
            .iter()
            .map(|answer| (answer.time.as_secs_f64() * 1e3).round() as u32)
            .collect(),
        messages: referee.answers.into_iter().map(|answer| answer.message).collect(),
        last_lines,
    };
    for (color, seat) in Color::BOTH.into_iter().zip(referee.seats) {
        if game.offender() != Some(color) {
            seat.dismiss();
        }
    }
    Ok(game)
}

struct Referee<'a> {
    setup: &'a Setup,
    /// Black's, then White's.
    seats: [Seat<'a>; 2],
    swapped: bool,
    position: Position,
    answers: Vec<Answer>,
    /// What each side reported with each of its moves.
    scores: [Vec<Option<i32>>; 2],
}

impl Referee<'_> {
    /// The winner and how it won, or else the side that forfeits.
    fn play(
        &mut self,
        number: u64,
        swap2: Option<Opening>,
    ) -> Result<(Option<Color>, Reason), (Color, Forfeit)> {
        for color in Color::BOTH {
            self.seats[color].start(self.setup, number).map_err(|forfeit| (color, forfeit))?;
        }
        if let Some(opening) = swap2 {
            self.open(opening)?;
        }
        loop {
            let (color, stones) = (self.position.to_move(), self.position.moves().len());
            match self.position.outcome() {
                Some(Outcome::Win(winner)) => return Ok((Some(winner), Reason::Five)),
                Some(Outcome::Draw) => return Ok((None, Reason::FullBoard)),
                None if self.setup.draw_after.is_some_and(|limit| stones >= limit.into()) => {
                    return Ok((None, Reason::DrawAfter));
                }
                None => match self.setup.adjudicate(&self.scores, stones) {
                    Some(verdict) => return Ok(verdict),
                    None => self.take_turn(color).map_err(|forfeit| (color, forfeit))?,
                },
            }
        }
    }

    /// Plays Swap2. Only its last step can move the engines, so until then the opener sits as Black.
    fn open(&mut self, mut opening: Opening) -> Result<(), (Color, Forfeit)> {
        while let Some((player, step)) = opening.turn() {
            let seat = if player == Player::First { Color::Black } else { Color::White };
            let answer = self.seats[seat].ask_swap2(&self.position).map_err(|forfeit| (seat, forfeit))?;
            take_step(&mut opening, step, &answer.points).map_err(|forfeit| (seat, forfeit))?;
            self.position = opening.position().clone();
            if opening.holder(Color::Black) == Player::Second {
                self.seats.reverse();
                self.swapped = true;
            }
            if answer.points.len() == 1 {
                self.make_move(Color::White, answer).map_err(|forfeit| (Color::White, forfeit))?;
            }
        }
        Ok(())
    }

    fn take_turn(&mut self, color: Color) -> Result<(), Forfeit> {
        let answer = self.seats[color].ask(&self.position)?;
        self.make_move(color, answer)
    }

    fn make_move(&mut self, color: Color, answer: Answer) -> Result<(), Forfeit> {
        let point = answer.points[0];
        let foul = (color == Color::Black).then(|| self.position.foul(point)).flatten();
        self.position.play(point).map_err(|error| Reason::IllegalMove.because(error.to_string()))?;
        self.scores[color].push(answer.score);
        self.answers.push(answer);
        foul.map_or(Ok(()), |foul| Err(Reason::Foul.because(format!("played {point}, a forbidden {foul}"))))
    }
}

/// Applies an answer to SWAP2BOARD. A single stone takes White, and is then an ordinary move.
fn take_step(opening: &mut Opening, step: Step, points: &[Point]) -> Result<(), Forfeit> {
    let stones = points.iter().copied().map(Action::Cell);
    let actions: Vec<_> = match (step, points.len()) {
        (Step::Place(wanted), count) if count == wanted => stones.collect(),
        (Step::Choose | Step::ChooseOrAdd, 0) => vec![Action::Take(Color::Black)],
        (Step::Choose | Step::ChooseOrAdd, 1) => vec![Action::Take(Color::White)],
        (Step::ChooseOrAdd, 2) => [Action::AddTwo].into_iter().chain(stones).collect(),
        (_, count) => {
            let gave = match count {
                0 => "SWAP".into(),
                1 => "one stone".into(),
                _ => format!("{count} stones"),
            };
            return Err(Reason::IllegalMove.because(format!("gave {gave} when it had to {step}")));
        }
    };
    let applied = actions.into_iter().try_for_each(|action| opening.apply(action));
    applied.map_err(|error| Reason::IllegalMove.because(format!("broke Swap2: {error}")))
}
