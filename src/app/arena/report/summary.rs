//! The figures of a tournament. Their JSON form is what `--json` prints.

use std::collections::BTreeMap;

use serde::Serialize;

use super::rating_list::{Anchor, Rating, rating_list};
use crate::app::arena::stats::Totals;
use crate::app::arena::{Draw, Elo, Pairs, Reason, Resign, Results, Sprt, SprtVerdict};
use crate::game::Rule;
use crate::grid::{Color, Size};

#[derive(Serialize)]
pub struct Summary<'a> {
    pub(super) rule: Rule,
    pub(super) size: Size,
    pub(super) games: usize,
    pub(super) scheduled: u64,
    /// The best score first.
    pub(super) standings: Vec<Standing<'a>>,
    pub(super) encounters: Vec<Encounter<'a>>,
    pub(super) sprt: Option<Test>,
    pub(super) ratings: Vec<Rating<'a>>,
    pub(super) anchor: Option<&'a Anchor>,
    pub(super) event: Option<&'a str>,
    pub(super) date: Option<&'a str>,
    pub(super) opening_rule: Option<&'a str>,
    pub(super) resign: Option<Resign>,
    pub(super) draw: Option<Draw>,
    /// In the order of the set-up.
    pub(super) engines: Vec<Engine<'a>>,
}

#[derive(Serialize)]
pub(super) struct Engine<'a> {
    pub name: &'a str,
    pub time_control: String,
    pub threads: u16,
    pub about: Option<&'a str>,
}

#[derive(Serialize)]
pub(super) struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// From 0 to 1; not a number before the first game.
    pub score: f64,
    pub pairs: Pairs,
    pub elo: Elo,
}

impl From<Totals> for Score {
    fn from(Totals { games: [losses, draws, wins], pairs }: Totals) -> Self {
        let score = (wins as f64 + draws as f64 / 2.0) / (wins + draws + losses) as f64;
        Self { wins, draws, losses, score, pairs, elo: pairs.elo() }
    }
}

#[derive(Serialize)]
pub(super) struct Standing<'a> {
    pub name: &'a str,
    #[serde(flatten)]
    pub score: Score,
    pub ms_per_move: f64,
    pub forfeits: BTreeMap<Reason, u64>,
}

#[derive(Serialize)]
pub(super) struct Encounter<'a> {
    pub name: &'a str,
    pub opponent: &'a str,
    #[serde(flatten)]
    pub score: Score,
}

#[derive(Serialize)]
pub(super) struct Test {
    #[serde(flatten)]
    pub sprt: Sprt,
    pub llr: f64,
    pub bounds: [f64; 2],
    pub pairs: Pairs,
    pub verdict: Option<SprtVerdict>,
}

impl<'a> Summary<'a> {
    pub fn new(results: &'a Results, anchor: Option<&'a Anchor>) -> Self {
        let (setup, info, header) = (results.setup(), &results.info, results.header());
        let name = |index: usize| setup.engines[index].name.as_str();
        let mut standings: Vec<_> = (0..setup.engines.len()).map(|index| standing(results, index)).collect();
        // An engine that has not played comes last.
        let rank = |standing: &Standing| standing.score.score.max(-1.0);
        standings.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        let encounter = |[a, b]: [usize; 2]| Encounter {
            name: name(a),
            opponent: name(b),
            score: results.against(a, b).into(),
        };
        let (pairs, verdict) = (*results.tested(), results.verdict());
        Self {
            rule: setup.rule,
            size: setup.size,
            games: results.games().len(),
            scheduled: setup.games(),
            standings,
            encounters: setup.encounters().map(encounter).collect(),
            sprt: setup.sprt.map(|sprt| Test {
                sprt,
                llr: sprt.llr(&pairs),
                bounds: sprt.bounds(),
                pairs,
                verdict,
            }),
            ratings: rating_list(results, anchor),
            anchor,
            event: Some(info.event.as_str()).filter(|event| !event.is_empty()),
            date: Some(info.date.as_str()).filter(|date| !date.is_empty()),
            opening_rule: header.setup.opening_rule(),
            resign: setup.resign,
            draw: setup.draw,
            engines: Vec::from_iter(setup.engines.iter().map(|engine| Engine {
                name: &engine.name,
                time_control: header.setup.time_control(&engine.name),
                threads: engine.terms.threads,
                about: info.about.get(&engine.name).map(String::as_str),
            })),
        }
    }
}

fn standing(results: &Results, index: usize) -> Standing<'_> {
    let name = results.setup().engines[index].name.as_str();
    let (mut moves, mut time, mut forfeits) = (0.0, 0.0, BTreeMap::new());
    for game in results.games() {
        let Some(color) = Color::BOTH.into_iter().find(|&color| game.player(color) == name) else { continue };
        for &ms in game.times_ms.iter().skip(usize::from(Color::of_ply(game.opening) != color)).step_by(2) {
            moves += 1.0;
            time += f64::from(ms);
        }
        if game.offender() == Some(color) {
            *forfeits.entry(game.reason).or_default() += 1;
        }
    }
    Standing { name, score: results.total(index).into(), ms_per_move: time / moves, forfeits }
}
