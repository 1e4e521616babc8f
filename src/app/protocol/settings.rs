//! What `INFO` has set. It all lasts from game to game.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use super::board_state::BoardState;
use super::clock::Clock;
use super::database::Desk;
use super::info::Info;
use crate::book::{Book, BookError};
use crate::engine::{Engine, Limits};
use crate::game::{Error, Position, Rule};
use crate::grid::Point;

/// The time for a move when the manager sets no limit of any kind.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

const MAX_WEIGHTS_BYTES: u64 = 64 << 20;

/// The flags of `INFO rule`.
const EXACT: u8 = 1;
const CONTINUOUS: u8 = 2;
const RENJU: u8 = 4;
const CARO: u8 = 8;

/// The settings that the engine does not keep itself.
#[derive(Default)]
pub struct Settings {
    pub clock: Clock,
    pub barred: BTreeSet<Point>,
    pub pondering: bool,
    pub database: Desk,
    book: Option<Book>,
    seed: Option<u64>,
    /// The flags of `show_detail`.
    pub detail: u8,
    /// Whether a `yx` command has come.
    pub yixin: bool,
    rule: u8,
    is_not_random: bool,
    /// How many threads were asked for, and how many of them the manager knows to be in use.
    threads: [usize; 2],
    depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Bad values by key, kept for the next request for a move unless they are corrected first.
    complaints: BTreeMap<String, Error>,
}

impl Settings {
    /// Takes a value, or keeps the old one and notes why.
    pub fn set(&mut self, engine: &mut Engine, key: String, info: Result<Info, Error>) {
        match info.and_then(|info| self.apply(engine, info)) {
            Ok(()) => self.complaints.remove(&key),
            Err(error) => self.complaints.insert(key, error),
        };
    }

    /// Fails, once, if a value was refused.
    pub fn check(&mut self) -> Result<(), Error> {
        let complaints = std::mem::take(&mut self.complaints);
        let causes: Vec<_> = complaints.iter().map(|(key, error)| format!("INFO {key}: {error}")).collect();
        if causes.is_empty() { Ok(()) } else { Err(Error::Invalid(causes.join("; "))) }
    }

    /// Says, once, that `max_memory` has cut the number of threads.
    pub fn thread_warning(&mut self, engine: &Engine) -> Option<String> {
        let ([asked, known], used) = (&mut self.threads, engine.threads());
        let is_news = std::mem::replace(known, used) != used && used < *asked;
        is_news.then(|| format!("max_memory has room for {used} of the {asked} threads"))
    }

    /// The rule in force. Of a mix that has renju in it, renju is played: only a foul loses at once.
    pub fn rule(&self) -> Rule {
        match self.flags() & !CONTINUOUS {
            0 => Rule::Freestyle,
            EXACT => Rule::Standard,
            CARO => Rule::Caro6,
            flags if flags == CARO | EXACT => Rule::Caro,
            _ => Rule::Renju,
        }
    }

    pub fn is_continuous(&self) -> bool {
        self.flags() & CONTINUOUS != 0
    }

    /// The limits of a search that begins now, for a request whose time has run since `started`.
    pub fn limits(&self, game: &BoardState, started: Instant) -> Limits {
        let (turn, left) = (self.clock.for_move(), self.clock.for_game(game.moves_left()));
        let unlimited = left.is_none() && self.depth.is_none() && self.nodes.is_none();
        let barred = self.barred.iter().copied().filter(|&point| game.size().contains(point));
        let mut limits = Limits::default().with_barred(barred).with_random(!self.is_not_random);
        if let Some(time) = turn.or(unlimited.then_some(DEFAULT_TIME)) {
            limits = limits.with_time(time.saturating_sub(started.elapsed()));
        }
        if let Some(left) = left {
            limits = limits.with_clock(left.saturating_sub(started.elapsed()), self.clock.increment());
        }
        if let Some(depth) = self.depth {
            limits = limits.with_depth(depth);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.with_nodes(nodes);
        }
        limits
    }

    /// The limits with only the book's move allowed, if there is one.
    pub fn by_book(&self, position: &Position, limits: &Limits) -> Result<Option<Limits>, BookError> {
        self.book.as_ref().map_or(Ok(None), |book| book.narrow(position, limits, self.seed))
    }

    /// Yixin-Board numbers renju 2, where Piskvork means continuous freestyle.
    fn flags(&self) -> u8 {
        if self.yixin && self.rule == CONTINUOUS { RENJU } else { self.rule }
    }

    fn apply(&mut self, engine: &mut Engine, info: Info) -> Result<(), Error> {
        match info {
            Info::Clock(info) => self.clock.set(info),
            Info::Depth(depth) => self.depth = depth,
            Info::Nodes(nodes) => self.nodes = nodes,
            Info::Memory(bytes) => engine.set_memory_limit(bytes),
            Info::Hash(bytes) => engine.set_hash_size(bytes),
            Info::Threads(count) => {
                engine.set_threads(count)?;
                self.threads = [count; 2];
            }
            Info::Random(on) => self.is_not_random = !on,
            Info::Rule(flags) => self.rule = flags,
            Info::Level(level) => engine.set_level(level)?,
            Info::Seed(seed) => engine.set_seed(Some(*self.seed.insert(seed))),
            Info::Pondering(on) => self.pondering = on,
            Info::Detail(detail) => self.detail = detail,
            Info::Weights(path) => load_weights(engine, &path)?,
            Info::Book(path) => {
                let opened = (!path.as_os_str().is_empty()).then(|| Book::open(&path)).transpose();
                self.book = opened.map_err(|error| Error::Invalid(format!("{}: {error}", path.display())))?;
            }
            Info::DatabaseReadOnly(on) => self.database.is_read_only = on,
            Info::Encoding(charset) => self.database.charset = Some(charset),
            // It has replies, so the session serves it.
            Info::UseDatabase(_) => {}
        }
        Ok(())
    }
}

fn load_weights(engine: &mut Engine, path: &Path) -> Result<(), Error> {
    let mut load = || -> anyhow::Result<()> {
        let file = fs::metadata(path)?;
        anyhow::ensure!(file.is_file() && file.len() <= MAX_WEIGHTS_BYTES, "not a file of at most 64 MB");
        Ok(engine.set_weights(&fs::read(path)?)?)
    };
    load().map_err(|error| Error::Invalid(format!("{}: {error}", path.display())))
}
