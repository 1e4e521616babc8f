//! The part of a session that searches: answering requests for a move, and pondering.

use std::io::Write;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::command::Request;
use super::game::Game;
use super::output::Style;
use super::session::Session;
use super::supervise::{interruption, supervise};
use super::wire;
use crate::engine::{Limits, Report};
use crate::error::Error;
use crate::game::Position;
use crate::grid::Point;
use crate::opening::swap2::{self, Choice};

/// Iterations that end sooner than this are reported only to a GUI that asked for detail.
const QUIET_TIME: Duration = Duration::from_millis(500);

impl<W: Write + Send> Session<W> {
    /// Answers a request that arrived at `at`, and plays the answer on the board.
    pub(super) fn answer(&mut self, request: Request, at: Instant) -> Result<(), Error> {
        // A request that queued behind another, as in a script, has not been using its own time.
        let started = at.max(self.answered);
        let mut game = self.requested_game(&request)?;
        let position = self.playable(&mut game)?;
        self.settings.check()?;
        let stones = match request {
            Request::Swap2(_) => self.choose_swap2(&game, &position, started)?,
            Request::Analyse(lines) => vec![self.choose_move(&game, &position, lines, started)],
            _ => vec![self.choose_move(&game, &position, 1, started)],
        };
        stones.iter().try_for_each(|&point| game.play(point))?;
        // The clock is read first, because a manager may freeze the process as soon as it has the move.
        self.answered = Instant::now();
        self.settings.clock.charge(self.answered - started);
        self.output.line(if stones.is_empty() { "SWAP".into() } else { wire::cells(&stones) });
        self.may_ponder = self.playable(&mut game).is_ok();
        self.game = Some(game);
        Ok(())
    }

    /// Searches the opponent's position until a command comes. What is learned stays in the hash table.
    pub(super) fn ponder(&mut self) {
        let Ok(position) = self.game().and_then(|game| game.position(self.settings.rule())) else { return };
        let result = supervise(
            &self.inbox,
            |waiting| waiting.front().map(|received| received.at),
            |stop| self.engine.search(&position, &Limits::default(), stop, |_| {}),
        );
        // A search that ended by itself has nothing left to learn.
        self.may_ponder = result.is_ok() && !self.inbox.is_empty();
    }

    /// The game in which the request wants a move.
    fn requested_game(&self, request: &Request) -> Result<Game, Error> {
        let mut game = self.game()?.clone();
        match request {
            Request::Begin if game.is_empty() => Ok(Game::new(game.size())),
            Request::Begin => Err(Error::Invalid("BEGIN needs an empty board".into())),
            Request::Turn(point) => game.play(*point).map(|()| game),
            Request::Board(stones) => Game::from_fields(game.size(), stones),
            Request::Analyse(_) => Ok(game),
            Request::Swap2(moves) => Game::from_moves(game.size(), moves),
        }
    }

    /// The game's position under the rule in force, unless it is over.
    fn playable(&self, game: &mut Game) -> Result<Position, Error> {
        if self.settings.is_continuous() {
            game.retire_lines(self.settings.rule())?;
        }
        let position = game.position(self.settings.rule())?;
        if position.outcome().is_some() { Err(Error::GameOver) } else { Ok(position) }
    }

    fn choose_move(&mut self, game: &Game, position: &Position, lines: usize, started: Instant) -> Point {
        let Self { inbox, output, engine, settings, .. } = self;
        let style = Style { detail: settings.detail, yixin_board: self.in_yixin_board.then(|| game.size()) };
        let progress = |report: &Report| {
            if style.detail != 0 || report.time >= QUIET_TIME {
                output.report(report, style);
            }
        };
        let result = supervise(
            inbox,
            |waiting| interruption(waiting, settings.clock, started, game.moves_left()),
            |stop| engine.search(position, &settings.limits(game, started).with_lines(lines), stop, progress),
        );
        match result {
            Ok(report) => {
                output.report(&report, style);
                report.best_move()
            }
            Err(error) => {
                output.message(format_args!("{error}; playing without a search"));
                unsearched_move(position)
            }
        }
    }

    /// The stones to place, or none to swap.
    fn choose_swap2(
        &mut self,
        game: &Game,
        position: &Position,
        started: Instant,
    ) -> Result<Vec<Point>, Error> {
        let Self { inbox, engine, settings, .. } = self;
        let mut rng = Pcg64::seed_from_u64(settings.seed.unwrap_or_else(rand::random));
        let choice = supervise(
            inbox,
            |waiting| interruption(waiting, settings.clock, started, game.moves_left()),
            |stop| swap2::decide(engine, position, &settings.limits(game, started), stop, &mut rng),
        )?;
        Ok(match choice {
            Choice::Swap => Vec::new(),
            Choice::Place(stones) => stones,
        })
    }
}

/// Any move is better than a forfeit: a five, a block, or a legal cell near the last stone.
fn unsearched_move(position: &Position) -> Point {
    let (us, size) = (position.to_move(), position.size());
    let last = position.moves().last().copied().unwrap_or(size.centre());
    let drawbacks = |&point: &Point| {
        (
            !position.wins(point, us),
            !position.is_legal(point),
            !position.wins(point, !us),
            last.distance(point),
        )
    };
    size.points().filter(|&point| position.is_empty(point)).min_by_key(drawbacks).unwrap_or(last)
}
