//! What is stored of a round. `docs/training.md` gives the format.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::app::arena::Pairs;
use crate::app::train::Metrics;
use crate::game::Rule;

const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundRecord {
    version: u32,
    pub rule: Rule,
    /// Of self-play, once the round has its network.
    pub games: usize,
    /// Of the machine that fits and gates.
    pub cpu_seconds: f64,
    /// The challenger's, on the rule's validation set.
    #[serde(rename = "marks")]
    pub metrics: Option<Metrics>,
    /// The challenger's results so far.
    pub pairs: Pairs,
    /// None until the round is over.
    pub kept: Option<bool>,
}

/// What every version has.
#[derive(Deserialize)]
struct Core {
    version: u32,
    pairs: [u32; 5],
}

impl RoundRecord {
    pub fn new(rule: Rule) -> Self {
        let pairs = Pairs::default();
        Self { version: VERSION, rule, games: 0, cpu_seconds: 0.0, metrics: None, pairs, kept: None }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(self)?)
    }

    /// Version 1 has only the pairs of a finished gate, so `played` is asked for the rule and the number of games.
    pub fn from_bytes(file: &[u8], played: impl FnOnce() -> Result<(Rule, usize)>) -> Result<Self> {
        let text = encoding_rs::UTF_8.decode(file).0;
        let Core { version, pairs } = serde_json::from_str(&text)?;
        let record = match version {
            1 => {
                let ((rule, games), pairs) = (played()?, Pairs(pairs.map(u64::from)));
                Self { games, pairs, kept: Some(pairs.score() > 0.5), ..Self::new(rule) }
            }
            VERSION => serde_json::from_str(&text)?,
            _ => bail!("its version is {version}, and this program reads up to {VERSION}"),
        };
        ensure!(record.cpu_seconds >= 0.0, "its cpu_seconds is negative");
        Ok(record)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<RoundRecord> {
        RoundRecord::from_bytes(text.as_bytes(), || Ok((Rule::Caro, 7)))
    }

    #[test]
    fn a_gate_of_version_1_still_opens() {
        let record = read(r#"{"version":1,"pairs":[1,2,3,4,5]}"#).unwrap();
        assert_eq!((record.pairs.0, record.kept), ([1, 2, 3, 4, 5], Some(true)));
        assert_eq!((record.rule, record.games), (Rule::Caro, 7));
        assert_eq!(read(r#"{"version":1,"pairs":[0,1,3,1,0]}"#).unwrap().kept, Some(false));
        assert!(
            read(r#"{"version":3,"pairs":[1,2,3,4,5]}"#).unwrap_err().to_string().contains("version is 3")
        );
    }

    #[test]
    fn a_gate_of_version_2_opens_and_is_written_the_same() {
        let text = include_str!("../../../../../tests/fixtures/gate-v2.json");
        let record = read(text).unwrap();
        assert_eq!((record.rule, record.pairs.count(), record.kept), (Rule::Renju, 15, Some(false)));
        assert_eq!(record.to_bytes().unwrap(), text.trim_end().as_bytes());
    }
}
