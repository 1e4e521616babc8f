//! One engine in one game: the manager's side of the Gomocup protocol, and the engine's clock.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::adjudication::reported_score;
use super::game::{Forfeit, Reason};
use super::process::{FLOOD_BYTES, Log, Process, Reply};
use super::{Contestant, Entrant, Setup, Terms};
use crate::game::Position;
use crate::grid::Point;

/// How often a thinking engine's health is checked.
const PULSE: Duration = Duration::from_millis(100);
/// How long an engine has to exit after END, as in Gomocup.
const FAREWELL: Duration = Duration::from_millis(500);

/// How long an engine has to answer ABOUT, which it need not.
const INTRODUCTION: Duration = Duration::from_millis(500);

/// An engine's answer to a request for a move.
pub struct Answer {
    /// One move or, in a step of Swap2, any number of stones. None means SWAP.
    pub points: Vec<Point>,
    pub time: Duration,
    pub message: String,
    /// The last that it reported while it thought.
    pub score: Option<i32>,
}

pub struct Seat<'a> {
    process: Process,
    entrant: &'a Entrant,
    terms: &'a Terms,
    /// Set when the run no longer wants this game, which then ends at once and is thrown away.
    abandoned: &'a AtomicBool,
    /// The time spent in this game, and the number of moves that it bought.
    used: Duration,
    moves: u32,
    /// Whether it has been told the position, so that one more move is all that it needs.
    knows_board: bool,
}

impl<'a> Seat<'a> {
    /// Starts the process. With a log comes the game's number. A failure here is the machine's, and no fault of the engine.
    pub fn new(
        entrant: &'a Entrant,
        engine: &'a Contestant,
        log: Option<(&Arc<Log>, u64)>,
        abandoned: &'a AtomicBool,
    ) -> Result<Self> {
        let (terms, log) =
            (&engine.terms, log.map(|(log, game)| (Arc::clone(log), format!("{game} {}", engine.name))));
        let command = entrant.command()?;
        let program = command.get_program().display().to_string();
        let process = Process::spawn(command, log).with_context(|| format!("cannot run {program}"))?;
        Ok(Self { process, entrant, terms, abandoned, used: Duration::ZERO, moves: 0, knows_board: false })
    }

    /// Opens a game and states its terms. This is off the clock.
    pub fn start(&mut self, setup: &Setup, game: u64) -> Result<(), Forfeit> {
        let (width, height) = (setup.size.width(), setup.size.height());
        self.process.send(match setup.size.is_square() {
            true => format!("START {width}\n"),
            false => format!("RECTSTART {width},{height}\n"),
        });
        let (asked, limit) = (Instant::now(), millis(self.terms.startup_ms));
        loop {
            match self.next_reply(asked, limit, "answer to START")?.0 {
                Reply::Ok => break,
                Reply::Error(line) => {
                    return Err(Reason::Error.because(format!("answered START with {line}")));
                }
                _ => {}
            }
        }
        self.process.send(self.info(setup, game));
        Ok(())
    }

    /// Its answer to ABOUT, if it has one. Stray output is taken for that only if nothing better comes.
    pub fn about(&mut self) -> Option<String> {
        while self.process.receive(Duration::ZERO).is_some_and(|(reply, _)| reply != Reply::Closed) {}
        self.process.send("ABOUT\n".into());
        let (asked, mut said) = (Instant::now(), None);
        while let Ok((reply, _)) = self.next_reply(asked, INTRODUCTION, "answer to ABOUT") {
            match reply {
                Reply::Other(line) if line.to_ascii_uppercase().starts_with("DEBUG") => {}
                Reply::Other(line) if line.contains('=') => return Some(line),
                Reply::Other(line) => said = Some(line),
                _ => {}
            }
        }
        said
    }

    fn info(&self, setup: &Setup, game: u64) -> String {
        let mut lines = String::new();
        let mut info = |key: &str, value: &dyn Display| lines += &format!("INFO {key} {value}\n");
        let terms = self.terms;
        info("rule", &setup.rule.code());
        // To most engines 0 means "at once", and no value means a default of their own.
        info("timeout_turn", &if terms.time_ms > 0 { terms.time_ms } else { terms.game_ms });
        info("timeout_match", &terms.game_ms);
        info("max_memory", &terms.memory_bytes());
        info("game_type", &2);
        info("thread_num", &terms.threads);
        let extensions = [
            ("time_increment", terms.increment_ms.into()),
            ("max_depth", terms.depth.into()),
            ("max_node", terms.nodes),
        ];
        extensions.iter().filter(|(_, value)| *value > 0).for_each(|(key, value)| info(key, value));
        if self.entrant.is_ours {
            info("seed", &((u64::from(setup.seed) << 30) + game));
        }
        if let Some(weights) = &self.entrant.weights {
            info("weights", &weights.display());
        }
        terms.info.iter().for_each(|(key, value)| info(key, value));
        lines
    }

    /// Asks for a move and waits for it. The cell is on the board and empty.
    pub fn ask(&mut self, position: &Position) -> Result<Answer, Forfeit> {
        let request = self.request(position);
        self.knows_board = true;
        self.exchange(position, &request, false)
    }

    /// Asks for a step of Swap2. The next request is a whole BOARD, which tells the engine its colour.
    pub fn ask_swap2(&mut self, position: &Position) -> Result<Answer, Forfeit> {
        let stones: String = position.moves().iter().map(|p| format!("{},{}\n", p.x(), p.y())).collect();
        self.exchange(position, &format!("SWAP2BOARD\n{stones}DONE"), true)
    }

    fn exchange(&mut self, position: &Position, request: &str, is_swap2: bool) -> Result<Answer, Forfeit> {
        // What it said out of turn is no answer.
        while let Some((reply, _)) = self.process.receive(Duration::ZERO) {
            self.check_reply(&reply)?;
        }
        let left =
            self.clock(Duration::ZERO).map_or(u128::MAX, |left| left.as_millis()).min(i32::MAX as u128);
        let (asked, limit) = (Instant::now(), self.allowance());
        self.process.send(format!("INFO time_left {left}\n{request}\n"));
        let (mut message, mut score, mut complaint) = (String::new(), None, None);
        let (cells, time) = loop {
            let reply = self.next_reply(asked, limit, "move").map_err(|forfeit| match &complaint {
                // An engine that objects, and shows no sign of a search, was not slow.
                Some(line) if forfeit.reason == Reason::Time && score.is_none() => {
                    Reason::Error.because(format!("answered only with {line}"))
                }
                _ => forfeit,
            });
            match reply? {
                (Reply::Cells(cells), time) if is_swap2 || cells.len() == 1 => break (cells, time),
                (Reply::Swap, time) if is_swap2 => break (Vec::new(), time),
                (Reply::Unknown, _) if is_swap2 => {
                    return Err(Reason::Error.because("does not know SWAP2BOARD"));
                }
                (Reply::Suggest(x, y), _) => self.process.send(format!("PLAY {x},{y}\n")),
                (Reply::HugeCell(line), _) => {
                    return Err(Reason::IllegalMove.because(format!("played {line}, which is off the board")));
                }
                (Reply::Message(text), _) => (score, message) = (reported_score(&text).or(score), text),
                // Other engines say ERROR to an INFO key that they do not know, and then play on.
                (Reply::Error(line), _) if self.entrant.is_ours => {
                    return Err(Reason::Error.because(format!("answered with {line}")));
                }
                (Reply::Error(line), _) => complaint = Some(line),
                (Reply::Unknown, _) => complaint = Some("UNKNOWN".into()),
                _ => {}
            }
        };
        self.used += time;
        self.moves += 1;
        self.check_memory()?;
        let points = cells.into_iter().map(|(x, y)| free_cell(position, x, y)).collect::<Result<_, _>>()?;
        Ok(Answer { points, time, message, score })
    }

    fn request(&self, position: &Position) -> String {
        match position.moves() {
            [] => "BEGIN".into(),
            [.., last] if self.knows_board => format!("TURN {},{}", last.x(), last.y()),
            moves => {
                let owner = |point| if position.stone(point) == Some(position.to_move()) { 1 } else { 2 };
                let stones = moves.iter().map(|&p| format!("{},{},{}\n", p.x(), p.y(), owner(p)));
                format!("BOARD\n{}DONE", stones.collect::<String>())
            }
        }
    }

    /// What the game clock shows, if there is one, with `margin` added once for the whole game.
    fn clock(&self, margin: Duration) -> Option<Duration> {
        let earned = millis(self.terms.game_ms) + millis(self.terms.increment_ms) * self.moves;
        (self.terms.game_ms > 0).then(|| (earned + margin).saturating_sub(self.used))
    }

    /// The longest that the next move may take.
    fn allowance(&self) -> Duration {
        let margin = millis(self.terms.margin_ms);
        let by_move = (self.terms.time_ms > 0).then(|| millis(self.terms.time_ms) + margin);
        by_move.into_iter().chain(self.clock(margin)).min().unwrap_or(Duration::MAX)
    }

    /// The next reply and its delay. That is taken as the line is read, so our own delays cost it nothing.
    fn next_reply(
        &mut self,
        asked: Instant,
        limit: Duration,
        what: &str,
    ) -> Result<(Reply, Duration), Forfeit> {
        let late = || Reason::Time.because(format!("gave no {what} within {} ms", limit.as_millis()));
        while !self.abandoned.load(Ordering::Relaxed) {
            let left = limit.saturating_sub(asked.elapsed());
            match self.process.receive(left.min(PULSE)) {
                Some((reply, at)) => {
                    self.check_reply(&reply)?;
                    let delay = at.saturating_duration_since(asked);
                    return if delay <= limit { Ok((reply, delay)) } else { Err(late()) };
                }
                None if left.is_zero() => break,
                // A child of the engine may be holding its pipes open.
                None if self.process.exit_status(Duration::ZERO).is_some() => return Err(self.crash()),
                None => self.check_memory()?,
            }
        }
        Err(late())
    }

    fn check_reply(&mut self, reply: &Reply) -> Result<(), Forfeit> {
        match reply {
            Reply::Closed => Err(self.crash()),
            Reply::Flood => {
                Err(Reason::Flood.because(format!("printed over {} MB at once", FLOOD_BYTES >> 20)))
            }
            _ => Ok(()),
        }
    }

    fn crash(&mut self) -> Forfeit {
        self.process.drain(FAREWELL);
        Reason::Crash.because(match self.process.exit_status(FAREWELL) {
            Some(status) => format!("ended with {status}"),
            None => "closed its output".into(),
        })
    }

    fn check_memory(&mut self) -> Result<(), Forfeit> {
        let limit = self.terms.memory_bytes();
        match (limit > 0).then(|| self.process.memory()) {
            Some(held) if held > limit => {
                let detail = format!("held {} MB, over its {} MB", held.div_ceil(1 << 20), limit >> 20);
                Err(Reason::Memory.because(detail))
            }
            _ => Ok(()),
        }
    }

    pub fn last_lines(&self) -> Vec<String> {
        self.process.last_lines()
    }

    /// Lets the engine exit by itself, which dropping the seat does not.
    pub fn dismiss(self) {
        self.process.send("END\n".into());
        self.process.drain(FAREWELL);
    }
}

fn millis(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}

fn free_cell(position: &Position, x: i64, y: i64) -> Result<Point, Forfeit> {
    let point = x.try_into().ok().zip(y.try_into().ok()).and_then(|(x, y)| Point::new(x, y));
    let fault = match point.filter(|&point| position.size().contains(point)) {
        Some(point) if position.is_empty(point) => return Ok(point),
        Some(_) => "occupied",
        None => "off the board",
    };
    Err(Reason::IllegalMove.because(format!("played {x},{y}, which is {fault}")))
}
