//! A tournament's games so far, and the running totals.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;

use super::ratings::Ratings;
use super::stats::Totals;
use super::{MatchGame, MatchInfo, Pairs, Setup, SprtVerdict};
use crate::grid::Color;
use crate::record::formats::match_results::MatchHeader;

/// The games of one set-up, each counted once.
pub struct Results {
    setup: Setup,
    pub info: MatchInfo,
    games: BTreeMap<u64, MatchGame>,
    /// By engine, then by opponent.
    totals: Vec<Vec<Totals>>,
    /// The pairs that the SPRT has seen.
    tested: Pairs,
    verdict: Option<SprtVerdict>,
}

impl Results {
    pub(super) fn new(setup: Setup) -> Self {
        let totals = vec![vec![Totals::default(); setup.engines.len()]; setup.engines.len()];
        Self {
            setup,
            info: MatchInfo::default(),
            games: BTreeMap::new(),
            totals,
            tested: Pairs::default(),
            verdict: None,
        }
    }

    /// Admits another run on the same terms, which may be longer or have other engines.
    pub(super) fn admit(&mut self, other: &Setup) -> Result<()> {
        let joined = self.setup.joined(other)?;
        if joined.numbers_like(&self.setup) {
            self.setup = joined;
            return Ok(());
        }
        let Self { setup, info, games, .. } = std::mem::replace(self, Self::new(joined));
        self.info = info;
        games.into_values().try_for_each(|game| self.add(self.renumbered(&setup, game)?))
    }

    /// A game of an admitted set-up, with the number that it has here.
    pub(super) fn renumbered(&self, setup: &Setup, game: MatchGame) -> Result<MatchGame> {
        let number = (game.number > 0).then(|| self.setup.renumber(setup, game.number)).flatten();
        let number = number.filter(|&number| number <= self.setup.games());
        Ok(MatchGame {
            number: number.with_context(|| format!("game {} is not in the schedule", game.number))?,
            ..game
        })
    }

    /// Counts a game of the schedule, unless one with its number is counted already.
    pub(super) fn add(&mut self, game: MatchGame) -> Result<()> {
        let number = game.number;
        let players = self.setup.players(number);
        let scheduled =
            Color::BOTH.iter().all(|&c| game.player(game.color_of(c)) == self.setup.engines[players[c]].name);
        ensure!(scheduled, "game {number} is not between the engines that the schedule names");
        ensure!(
            game.winner.is_none() == game.reason.is_draw(),
            "game {number}'s winner does not fit its reason"
        );
        if self.games.contains_key(&number) {
            return Ok(());
        }
        let twin = self.games.get(&if number % 2 == 1 { number + 1 } else { number - 1 });
        for color in Color::BOTH {
            let totals = &mut self.totals[players[color]][players[!color]];
            totals.games[game.half_points(color)] += 1;
            if let Some(twin) = twin {
                totals.pairs.add(game.half_points(color) + twin.half_points(!color));
            }
        }
        self.games.insert(number, game);
        self.advance_test();
        Ok(())
    }

    /// Feeds the SPRT in the order of the schedule. Taking pairs as they finish would favour short games,
    /// and would make the verdict depend on the machine.
    fn advance_test(&mut self) {
        while let (Some(sprt), None) = (self.setup.sprt, self.verdict) {
            let next = 2 * self.tested.count() + 1;
            let (Some(first), Some(second)) = (self.games.get(&next), self.games.get(&(next + 1))) else {
                break;
            };
            self.tested.add(first.half_points(Color::Black) + second.half_points(Color::White));
            self.verdict = sprt.verdict(&self.tested);
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// What a record of one of the games takes from the file's header.
    pub(super) fn header(&self) -> MatchHeader {
        MatchHeader::deserialize(json!({"setup": self.setup, "info": self.info}))
            .expect("it is a part of every header")
    }

    /// In the order of the schedule.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &MatchGame> {
        self.games.values()
    }

    pub(super) fn contains(&self, number: u64) -> bool {
        self.games.contains_key(&number)
    }

    pub(super) fn against(&self, engine: usize, opponent: usize) -> Totals {
        self.totals[engine][opponent]
    }

    pub(super) fn ratings(&self, anchor: Option<usize>) -> Ratings {
        Ratings::fit(&self.totals, anchor)
    }

    /// An engine's score against all its opponents.
    pub fn total(&self, engine: usize) -> Totals {
        let row = &self.totals[engine];
        Totals {
            games: std::array::from_fn(|i| row.iter().map(|totals| totals.games[i]).sum()),
            pairs: Pairs(std::array::from_fn(|i| row.iter().map(|totals| totals.pairs.0[i]).sum())),
        }
    }

    /// The pairs on which the SPRT stands.
    pub fn tested(&self) -> &Pairs {
        &self.tested
    }

    pub(super) fn verdict(&self) -> Option<SprtVerdict> {
        self.verdict
    }
}
