//! Everything that bears on a tournament's results. It heads the results file.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Draw, Resign, Sprt, Terms};
use crate::game::{Position, Rule};
use crate::grid::{Point, Size};
use crate::opening::{Opening, OpeningRule};

/// An engine as the results know it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contestant {
    pub name: String,
    /// Of its files. Their paths are left out, so that shards may run from different folders.
    pub checksum: String,
    pub args: Vec<String>,
    #[serde(flatten)]
    pub terms: Terms,
}

/// Who plays whom, at what, and under which limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub rule: Rule,
    pub size: Size,
    /// The first engine meets each of the others, and they do not meet.
    pub gauntlet: bool,
    /// The pairs of games in each encounter. Runs that share results may differ in this, and in who meets.
    pub pairs: u32,
    pub seed: u32,
    /// The engines settle each game's first stones and their colours by Swap2.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swap2: bool,
    /// A game is drawn once this many stones stand on the board.
    pub draw_after: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resign: Option<Resign>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draw: Option<Draw>,
    pub sprt: Option<Sprt>,
    pub engines: Vec<Contestant>,
    /// In the order of play.
    pub openings: Vec<Vec<Point>>,
}

impl Setup {
    const MAX_ENGINES: usize = 256;

    /// Refuses a set-up that cannot be played or reported.
    pub fn check(&self) -> Result<()> {
        let count = self.engines.len();
        ensure!(
            (2..=Self::MAX_ENGINES).contains(&count),
            "a match needs from 2 to {} engines, not {count}",
            Self::MAX_ENGINES
        );
        for (index, Contestant { name, .. }) in self.engines.iter().enumerate() {
            ensure!(!name.is_empty() && !name.contains(char::is_control), "{name:?} cannot be a name");
            ensure!(self.engines[..index].iter().all(|e| e.name != *name), "two engines are named {name:?}");
        }
        ensure!(self.pairs > 0, "pairs must be 1 or more");
        ensure!(!self.openings.is_empty(), "there are no openings");
        for (index, moves) in self.openings.iter().enumerate() {
            let place = || format!("opening {}", index + 1);
            let position = Position::from_points(self.rule, self.size, moves).with_context(place)?;
            if self.swap2 {
                Opening::new(OpeningRule::Swap2, position).with_context(place)?;
            }
        }
        let Some(sprt) = self.sprt else { return Ok(()) };
        ensure!(count == 2, "an SPRT compares 2 engines, not {count}");
        sprt.check()
    }

    /// A short name that is the same for set-ups that differ only in length.
    pub fn fingerprint(&self) -> String {
        format!("{:08x}", crc32fast::hash(json!(Self { pairs: 0, ..self.clone() }).to_string().as_bytes()))
    }

    /// Refuses to mix results with those of `other`, naming the first thing that differs. The fields may differ, but an
    /// engine that is in both must be the same one.
    pub(super) fn check_same(&self, other: &Self) -> Result<()> {
        // An SPRT is about its two engines, in their order.
        let terms = |setup: &Self| {
            let engines = if setup.sprt.is_some() { setup.engines.clone() } else { Vec::new() };
            json!(Self { pairs: 0, gauntlet: false, engines, ..setup.clone() })
        };
        let of_engine = |(number, ours): (usize, &Contestant)| {
            let theirs = &other.engines[other.index_of(&ours.name)?];
            difference(&format!("engine {number}'s"), &json!(ours), &json!(theirs))
        };
        match difference("", &terms(self), &terms(other))
            .or_else(|| (1..).zip(&self.engines).find_map(of_engine))
        {
            Some(difference) => anyhow::bail!("it has a different set-up: {difference}"),
            None => Ok(()),
        }
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.engines.iter().position(|engine| engine.name == name)
    }
}

fn difference(place: &str, ours: &Value, theirs: &Value) -> Option<String> {
    match (ours, theirs) {
        _ if ours == theirs => None,
        (Value::Object(a), Value::Object(b)) => a
            .keys()
            .chain(b.keys())
            .find_map(|key| difference(format!("{place} {key}").trim_start(), &ours[key], &theirs[key])),
        (Value::Array(a), Value::Array(b)) if place == "engines" && a.len() == b.len() => {
            (1..).zip(a.iter().zip(b)).find_map(|(n, (a, b))| difference(&format!("engine {n}'s"), a, b))
        }
        (Value::Array(_), _) => Some(format!("the {place} differ")),
        _ if place == "swap2" => Some("only one of them plays Swap2".into()),
        _ => Some(format!("{place} is {theirs}, not {ours}")),
    }
}
