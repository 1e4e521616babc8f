//! How the rules of a run share its time.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use super::record::RoundRecord;
use crate::app::cli::train::GameArgs;
use crate::game::Rule;
use crate::grid::Size;

/// One rule's part of a run. It parses from `RULE[@SIZES][=N]`.
#[derive(Clone)]
pub struct Share {
    pub rule: Rule,
    /// In place of the run's own.
    pub sizes: Option<Vec<Size>>,
    weight: f64,
}

impl FromStr for Share {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (league, weight) = text.split_once('=').unwrap_or((text, "1"));
        let (rule, sizes) =
            league.split_once('@').map_or((league, None), |(rule, sizes)| (rule, Some(sizes)));
        let weight = weight.parse().ok().filter(|&weight: &f64| weight > 0.0 && weight.is_finite());
        Ok(Self {
            rule: rule.parse()?,
            sizes: sizes.map(|sizes| sizes.split(',').map(str::parse).collect()).transpose()?,
            weight: weight.context("a share must be a number above 0")?,
        })
    }
}

impl Share {
    /// The shares given, or else all the time for the one rule.
    pub fn or_sole(shares: &[Self], game: &GameArgs) -> Result<Vec<Self>> {
        for (index, Self { rule, .. }) in shares.iter().enumerate() {
            let is_new = shares[..index].iter().all(|earlier| earlier.rule != *rule);
            ensure!(is_new, "{rule} has two shares; give one with all its sizes, such as {rule}@15,20");
        }
        Ok(if shares.is_empty() {
            vec![Self { rule: game.rule, sizes: None, weight: 1.0 }]
        } else {
            shares.into()
        })
    }

    /// The rule that has had least processor time for its share. There must be a share.
    pub fn next(shares: &[Self], records: &[RoundRecord]) -> Rule {
        let used = |share: &Self| {
            // A second for each round keeps the rules in turn where no time was recorded.
            let own = records.iter().filter(|record| record.rule == share.rule);
            own.map(|record| record.cpu_seconds.max(1.0)).sum::<f64>() / share.weight
        };
        shares.iter().min_by(|a, b| used(a).total_cmp(&used(b))).map(|share| share.rule).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_get_their_shares_of_the_time_however_long_their_rounds() {
        let shares = ["freestyle@15,20=3", "renju"].map(|text| text.parse::<Share>().unwrap());
        let (mut records, mut seconds) = (Vec::new(), [0.0; 2]);
        for _ in 0..70 {
            let mut record = RoundRecord::new(Share::next(&shares, &records));
            let renju = usize::from(record.rule == Rule::Renju);
            record.cpu_seconds = [100.0, 200.0][renju];
            seconds[renju] += record.cpu_seconds;
            records.push(record);
        }
        assert_eq!(seconds, [6000.0, 2000.0]);
    }
}
