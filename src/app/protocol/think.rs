//! The part of a session that searches: answering requests for a move, and pondering.

use std::io::Write;
use std::time::{Duration, Instant};

use super::board_state::BoardState;
use super::command::Request;
use super::opening::Question;
use super::output::Style;
use super::session::Session;
use super::supervise::{interruption, supervise};
use super::wire;
use crate::engine::{Engine, Limits, Report, Stop};
use crate::game::{Error, Position};
use crate::grid::{Point, Size};
use crate::opening::even_out;

/// Iterations that end sooner than this are reported only to a GUI that asked for detail.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// The most nodes for balancing. The GUI's "unlimited" is half an hour, and a search that planned for so long
/// would have seen few of the candidates by the time that it was stopped.
const BALANCE_NODES: u64 = 30_000_000;

impl<W: Write + Send> Session<W> {
    /// Answers a request that arrived at `at`, and plays the answer on the board.
    pub(super) fn answer(&mut self, request: Request, at: Instant) -> Result<(), Error> {
        // A request that queued behind another, as in a script, has not been using its own time.
        let started = at.max(self.answered);
        let mut game = self.requested_game(&request)?;
        let position = self.playable(&mut game)?;
        self.settings.check()?;
        let moves = |stones: Vec<Point>| (stones.clone(), vec![wire::cells(&stones)]);
        if let Some(warning) = self.settings.thread_warning(&self.engine) {
            self.output.message(warning);
        }
        let limits = self.settings.limits(&game, started);
        let mut search = |limits| moves(vec![self.choose_move(&game, &position, &limits, started)]);
        let (stones, reply) = match request {
            Request::Begin | Request::Turn(_) | Request::Board(_) => search(limits),
            Request::Analyse(lines) => {
                search(limits.with_lines(lines).with_distinct(true).with_random(false))
            }
            // The GUI marks each cell that loses, so mirrored moves keep their own lines.
            Request::Defend => search(limits.with_lines(Size::MAX_CELLS)),
            Request::Balance(count, bias) => moves(self.balance(&game, &position, count, bias, started)?),
            Request::Opening(question) => self.decide(&game, &position, &question, started)?,
        };
        stones.iter().try_for_each(|&point| game.play(point))?;
        // The clock is read first, because a manager may freeze the process as soon as it has the move.
        self.answered = Instant::now();
        self.settings.clock.charge(self.answered - started);
        reply.iter().for_each(|line| self.output.line(line));
        self.may_ponder = self.playable(&mut game).is_ok();
        self.game = Some(game);
        Ok(())
    }

    /// Searches the opponent's position until a command comes. What is learned stays in the transposition table.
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
    fn requested_game(&self, request: &Request) -> Result<BoardState, Error> {
        let mut game = self.game()?.clone();
        match request {
            Request::Begin if game.is_empty() => Ok(BoardState::new(game.size())),
            Request::Begin => Err(Error::Invalid("BEGIN needs an empty board".into())),
            Request::Turn(point) => game.play(*point).map(|()| game),
            Request::Board(stones) => BoardState::from_fields(game.size(), stones),
            Request::Analyse(_) | Request::Defend | Request::Balance(..) => Ok(game),
            Request::Opening(question) => question.game(&game),
        }
    }

    /// The game's position under the rule in force, unless it is over.
    fn playable(&self, game: &mut BoardState) -> Result<Position, Error> {
        if self.settings.is_continuous() {
            game.retire_lines(self.settings.rule())?;
        }
        let position = game.position(self.settings.rule())?;
        if position.outcome().is_some() { Err(Error::GameOver) } else { Ok(position) }
    }

    fn choose_move(
        &mut self,
        game: &BoardState,
        position: &Position,
        limits: &Limits,
        started: Instant,
    ) -> Point {
        let style = self.style(game);
        let limits = &self.prepared(position, limits, started);
        let Self { inbox, output, engine, settings, .. } = self;
        let mut told = None;
        let mut progress = |report: &Report, stop: &Stop| {
            if style.detail != 0 || report.time >= QUIET_TIME {
                output.report(report, style);
                told = Some((report.nodes, report.lines.clone()));
            }
            // Nobody is left to hear the move.
            if output.has_failed() {
                stop.raise();
            }
        };
        let result = supervise(
            inbox,
            |waiting| interruption(waiting, settings.clock, started, game.moves_left()),
            |stop| engine.search(position, limits, stop, |report| progress(report, stop)),
        );
        match result {
            Ok(report) => {
                // A search that ends with an iteration has nothing to add, and a GUI would log it twice.
                if told.is_none_or(|(nodes, lines)| nodes != report.nodes || lines != report.lines) {
                    output.report(&report, style);
                }
                settings.database.remember(position, &report);
                report.best_move()
            }
            Err(error) => {
                output.message(format_args!("{error}; playing without a search"));
                unsearched_move(position)
            }
        }
    }

    /// The limits as the database's marks and the book narrow them. A book that fails costs no game.
    fn prepared(&mut self, position: &Position, limits: &Limits, started: Instant) -> Limits {
        let (before, marked) = (started.elapsed(), self.settings.database.narrow(position, limits.clone()));
        let by_book = self.settings.by_book(position, &marked).unwrap_or_else(|error| {
            self.output.message(format_args!("playing without the book: {error}"));
            None
        });
        by_book.iter().for_each(|_| self.output.message("book move"));
        let limits = by_book.unwrap_or(marked);
        // The look-up has taken some of the move's time.
        Limits { time: limits.time.map(|time| time.saturating_sub(started.elapsed() - before)), ..limits }
    }

    fn balance(
        &mut self,
        game: &BoardState,
        position: &Position,
        count: usize,
        bias: i32,
        started: Instant,
    ) -> Result<Vec<Point>, Error> {
        let nodes = self.settings.nodes.map_or(BALANCE_NODES, |nodes| nodes.min(BALANCE_NODES));
        let limits = self.settings.limits(game, started).with_nodes(nodes);
        let (stones, score) = self.supervised(game, started, |engine, stop| {
            even_out(engine, position, count, bias, &limits, stop)
        })?;
        if let Some(score) = score {
            self.output.balance(&stones, score, self.style(game));
        }
        Ok(stones)
    }

    /// The stones to add to the game, and the lines of the reply.
    fn decide(
        &mut self,
        game: &BoardState,
        position: &Position,
        question: &Question,
        started: Instant,
    ) -> Result<(Vec<Point>, Vec<String>), Error> {
        let opening = question.opening(position)?;
        let limits = self.settings.limits(game, started);
        let decision =
            self.supervised(game, started, |engine, stop| opening.decide(engine, &limits, stop))?;
        Ok(question.reply(&decision))
    }

    /// Runs work of many searches, open to the same interruptions as the search for a move.
    fn supervised<T: Send>(
        &mut self,
        game: &BoardState,
        started: Instant,
        work: impl FnOnce(&mut Engine, &Stop) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let Self { inbox, engine, settings, .. } = self;
        supervise(
            inbox,
            |waiting| interruption(waiting, settings.clock, started, game.moves_left()),
            |stop| work(engine, stop),
        )
    }

    fn style(&self, game: &BoardState) -> Style {
        Style { detail: self.settings.detail, yixin_board: self.in_yixin_board.then(|| game.size()) }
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
