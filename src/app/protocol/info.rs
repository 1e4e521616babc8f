//! The keys and values of `INFO`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::clock::ClockInfo;
use super::lines::{InputLine, split_word};
use crate::engine::MAX_THREADS;
use crate::game::Error;
use crate::record::Charset;

/// The largest transposition table is two to this power, in kilobytes.
pub const MAX_HASH_POWER: u32 = 22;

/// A setting. `None` lifts a limit.
#[derive(Clone, Debug, PartialEq)]
pub enum Info {
    Clock(ClockInfo),
    Depth(Option<u32>),
    Nodes(Option<u64>),
    Memory(Option<usize>),
    Hash(Option<usize>),
    Threads(usize),
    /// Gomocup's sum of flags.
    Rule(u8),
    Level(u8),
    Seed(u64),
    Random(bool),
    Pondering(bool),
    Detail(u8),
    Weights(PathBuf),
    /// An empty path closes it.
    Book(PathBuf),
    UseDatabase(bool),
    DatabaseReadOnly(bool),
    Encoding(Charset),
}

impl Info {
    /// The setting on an `INFO` line with this lower-case key, or `None` if the key is of no use to us.
    ///
    /// A number that managers send to mean "none" or "plenty" is taken as such: an error would forfeit.
    pub fn parse(key: &str, line: &InputLine) -> Option<Result<Self, Error>> {
        let text = line.argument().map(|argument| split_word(argument).1);
        let number = text
            .clone()
            .and_then(|text| text.parse::<i64>().map_err(|_| Error::syntax(text, "a whole number")));
        let limit = number.clone().map(|n| u64::try_from(n).ok().filter(|&n| n > 0));
        let bytes = |n: u64| usize::try_from(n).unwrap_or(usize::MAX);
        Some(match key {
            "timeout_turn" => number.map(ClockInfo::Turn).map(Self::Clock),
            "timeout_match" => number.map(ClockInfo::Match).map(Self::Clock),
            "time_left" => number.map(ClockInfo::Left).map(Self::Clock),
            "time_increment" => number.map(ClockInfo::Increment).map(Self::Clock),
            "max_depth" => limit.map(|n| Self::Depth(n.and_then(|n| n.try_into().ok()))),
            "max_node" => limit.map(Self::Nodes),
            "max_memory" => limit.map(|n| Self::Memory(n.map(bytes))),
            "hash_size" => limit.map(|n| Self::Hash(n.map(|kb| bytes(kb.min(1 << MAX_HASH_POWER) * 1024)))),
            "thread_num" => limit.map(|n| Self::Threads(n.map_or(1, bytes).min(MAX_THREADS))),
            "rule" => within(number, 0..=15).map(Self::Rule),
            "level" => within(number, 1..=10).map(Self::Level),
            "strength" => within(number, 0..=100).map(|n| Self::Level(1 + (u16::from(n) * 9 / 100) as u8)),
            "seed" => {
                text.and_then(|text| text.parse().or_else(|_| number.map(i64::cast_unsigned))).map(Self::Seed)
            }
            "random" => number.map(|n| Self::Random(n != 0)),
            "pondering" => number.map(|n| Self::Pondering(n != 0)),
            "show_detail" => number.map(|n| Self::Detail(n.clamp(0, 3) as u8)),
            "weights" => text.map(|path| Self::Weights(path.trim_matches('"').into())),
            "book" => text.map(|path| Self::Book(path.trim_matches('"').into())),
            "usedatabase" => number.map(|n| Self::UseDatabase(n != 0)),
            "database_readonly" => number.map(|n| Self::DatabaseReadOnly(n != 0)),
            "encoding" => text.and_then(str::parse).map(Self::Encoding),
            _ => return None,
        })
    }
}

fn within(number: Result<i64, Error>, range: RangeInclusive<u8>) -> Result<u8, Error> {
    let number = number?;
    let fitting = u8::try_from(number).ok().filter(|n| range.contains(n));
    fitting
        .ok_or_else(|| Error::Invalid(format!("{number} is not from {} to {}", range.start(), range.end())))
}
