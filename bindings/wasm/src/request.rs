//! A position with the settings of one search.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tengen::{Engine, Error, Limits, Point, Position, Solution, Stop, WinKind};

const POSITION_KEYS: [&str; 6] = ["rule", "size", "moves", "black", "white", "to_move"];
const DEFAULT_TIME: Duration = Duration::from_secs(1);
const FULL_STRENGTH: u8 = 10;
/// WebAssembly has 4 GiB in all, and phones give far less.
const MOST_HASH_MB: u64 = 1024;

pub struct Request {
    pub position: Position,
    time: Option<Duration>,
    depth: Option<u64>,
    nodes: Option<u64>,
    lines: Option<u64>,
    distinct: Option<bool>,
    random: Option<bool>,
    allow: Option<Vec<Point>>,
    avoid: Option<Vec<Point>>,
    level: Option<u64>,
    seed: Option<u64>,
    hash_mb: Option<u64>,
    kind: Option<Kind>,
    quiet_moves: Option<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Vcf,
    Vct,
}

/// The keys that have not been read yet.
struct Keys(Map<String, Value>);

impl Keys {
    fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Error> {
        let value = self.0.remove(name).unwrap_or_default();
        Option::deserialize(value).map_err(|error| Error::Invalid(format!("{name}: {error}")))
    }

    fn number(&mut self, name: &str, least: u64, most: u64) -> Result<Option<u64>, Error> {
        let Some(value) = self.take::<Value>(name)? else { return Ok(None) };
        let range =
            if most == u64::MAX { format!("from {least}") } else { format!("from {least} to {most}") };
        let number = value.as_u64().filter(|number| (least..=most).contains(number));
        number
            .map(Some)
            .ok_or_else(|| Error::Invalid(format!("{name}: {value} is not a whole number {range}")))
    }
}

impl Request {
    /// An unknown key is refused, since a misspelt limit would otherwise go unnoticed.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let not_object = |_| Error::Invalid("expected an object that describes a position".into());
        let mut keys = Keys(serde_json::from_str(text).map_err(not_object)?);
        let position: Value = POSITION_KEYS.iter().filter_map(|&name| keys.0.remove_entry(name)).collect();
        let request = Self {
            position: Position::deserialize(position).map_err(|error| Error::Invalid(error.to_string()))?,
            time: keys.number("time_ms", 0, u64::MAX)?.map(Duration::from_millis),
            depth: keys.number("depth", 1, u32::MAX.into())?,
            nodes: keys.number("nodes", 1, u64::MAX)?,
            lines: keys.number("lines", 1, u16::MAX.into())?,
            distinct: keys.take("distinct")?,
            random: keys.take("random")?,
            allow: keys.take("allow")?,
            avoid: keys.take("avoid")?,
            level: keys.number("level", 1, FULL_STRENGTH.into())?,
            seed: keys.number("seed", 0, u64::MAX)?,
            hash_mb: keys.number("hash_mb", 1, MOST_HASH_MB)?,
            kind: keys.take("kind")?,
            quiet_moves: keys.number("quiet_moves", 0, u8::MAX.into())?,
        };
        match keys.0.keys().next() {
            Some(name) => Err(Error::Invalid(format!("{name:?} is no key of a position or of a search"))),
            None => Ok(request),
        }
    }

    /// Gives the engine its settings, and returns the level.
    pub fn set_up(&self, engine: &mut Engine) -> Result<u8, Error> {
        let level = self.level.map_or(FULL_STRENGTH, |level| level as u8);
        engine.set_seed(self.seed);
        engine.set_hash_size(self.hash_mb.map(|mib| (mib as usize) << 20));
        engine.set_level(level).map(|()| level)
    }

    /// Whether the caller expects the same answer each time, which takes a cleared engine.
    pub fn should_repeat(&self) -> bool {
        self.nodes.or(self.depth).or(self.seed).is_some()
    }

    pub fn solve(&self, engine: &mut Engine, stop: &Stop) -> Result<Solution, Error> {
        let (position, limits) = (&self.position, &self.limits());
        match (self.kind.unwrap_or(Kind::Vct), self.quiet_moves.unwrap_or(0) as u8) {
            (Kind::Vcf, 0) => engine.solve_until(position, WinKind::Vcf, limits, stop),
            (Kind::Vcf, _) => Err(Error::Invalid("a win by fours has no quiet_moves".into())),
            (Kind::Vct, quiet_moves) => engine.solve_quiet(position, quiet_moves, limits, stop),
        }
    }

    /// A depth means nothing to the solver, and must not keep the default time away.
    pub fn for_solver(self) -> Self {
        Self { depth: None, ..self }
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default()
            .with_lines(self.lines.unwrap_or(1) as usize)
            .with_distinct(self.distinct.unwrap_or(false))
            .with_random(self.random.unwrap_or(true))
            .with_barred(self.avoid.iter().flatten().copied());
        if let Some(time) = self.time.or(self.nodes.or(self.depth).is_none().then_some(DEFAULT_TIME)) {
            limits = limits.with_time(time);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.with_nodes(nodes);
        }
        if let Some(depth) = self.depth {
            limits = limits.with_depth(depth as u32);
        }
        if let Some(allowed) = &self.allow {
            limits = limits.with_allowed(allowed.iter().copied());
        }
        limits
    }
}
