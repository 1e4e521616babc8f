//! The ratings as a list, strongest first.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::app::arena::{Elo, Results, Setup};

/// An engine whose rating is given. It parses from `NAME=ELO`, or from `NAME` for a rating of 0.
#[derive(Clone, Serialize)]
pub struct Anchor {
    pub name: String,
    pub elo: f64,
}

impl FromStr for Anchor {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let rated =
            text.rsplit_once('=').and_then(|(name, elo)| Some((name, elo.trim().parse::<f64>().ok()?)));
        let (name, elo) = rated.unwrap_or((text, 0.0));
        ensure!(elo.abs() <= 100_000.0, "a rating lies within 100,000 of zero");
        Ok(Self { name: name.into(), elo })
    }
}

impl Anchor {
    pub fn index_in(&self, setup: &Setup) -> Result<usize> {
        let names = || setup.engines.iter().map(|engine| engine.name.as_str()).collect::<Vec<_>>().join(", ");
        setup
            .index_of(&self.name)
            .with_context(|| format!("the anchor {:?} is none of the engines: {}", self.name, names()))
    }
}

#[derive(Serialize)]
pub struct Rating<'a> {
    pub name: &'a str,
    /// None if no chain of games links it to the others.
    pub elo: Option<Elo>,
    /// By opponent, the chance that this engine is the stronger.
    pub los: BTreeMap<&'a str, f64>,
}

/// Without an anchor that is in the field, the mean rating is zero.
pub fn rating_list<'a>(results: &'a Results, anchor: Option<&Anchor>) -> Vec<Rating<'a>> {
    let engines = &results.setup().engines;
    let (zero, base) =
        anchor.map_or((None, 0.0), |anchor| (results.setup().index_of(&anchor.name), anchor.elo));
    let ratings = results.ratings(zero);
    let rating = |index: usize| Rating {
        name: &engines[index].name,
        elo: ratings.lead(index, zero).map(|lead| Elo {
            value: base + lead.value,
            low: base + lead.low,
            high: base + lead.high,
        }),
        los: (0..engines.len())
            .filter(|&other| other != index)
            .filter_map(|other| Some((engines[other].name.as_str(), ratings.superiority(index, other)?)))
            .collect(),
    };
    let mut list: Vec<_> = (0..engines.len()).map(rating).collect();
    let rank = |rating: &Rating| rating.elo.map_or(f64::NEG_INFINITY, |elo| elo.value);
    list.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    list
}
