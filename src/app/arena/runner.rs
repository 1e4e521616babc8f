//! Plays the games that a journal still lacks, several at once.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::{iter, thread};

use anyhow::{Context, Result, bail};

use super::game::Forfeit;
use super::seat::Seat;
use super::{Entrant, Journal, Log, MatchGame, Results, Setup, Shard, referee};
use crate::game::Position;

/// One run of a tournament on this machine.
pub struct Runner<'a> {
    pub setup: &'a Setup,
    /// In the order of the set-up's engines.
    pub entrants: &'a [Entrant],
    pub shard: Shard,
    pub concurrency: usize,
    pub log: Option<&'a Arc<Log>>,
}

impl Runner<'_> {
    /// Starts each engine once, so that one that cannot play does not lose every game instead. It returns their
    /// answers to ABOUT, by name.
    pub fn check_engines(&self) -> Result<BTreeMap<String, String>> {
        let (never, mut about) = (AtomicBool::new(false), BTreeMap::new());
        for (engine, entrant) in self.setup.engines.iter().zip(self.entrants) {
            let failure = format!("engine {:?} cannot start", engine.name);
            let mut seat =
                Seat::new(entrant, engine, self.log.map(|log| (log, 0)), &never).context(failure.clone())?;
            if let Err(forfeit) = seat.start(self.setup, 0).and_then(|()| self.check_swap2(&mut seat)) {
                let last = seat.last_lines().pop().unwrap_or_default();
                bail!("{failure}: it {forfeit} (last line: {last})");
            }
            about.extend(seat.about().map(|line| (engine.name.clone(), line)));
            seat.dismiss();
        }
        Ok(about)
    }

    fn check_swap2(&self, seat: &mut Seat) -> Result<(), Forfeit> {
        if self.setup.swap2 {
            seat.ask_swap2(&Position::new(self.setup.rule, self.setup.size))?;
        }
        Ok(())
    }

    /// Plays until the shard is complete or the SPRT decides. `on_game` hears of each game once it is on disk.
    pub fn run(&self, journal: &mut Journal, on_game: impl FnMut(&Results, &MatchGame)) -> Result<()> {
        if journal.results().verdict().is_some() {
            return Ok(());
        }
        let played: HashSet<_> = journal.results().games().map(|game| game.number).collect();
        let queue =
            Mutex::new(self.shard.games(self.setup.games()).filter(|number| !played.contains(number)));
        let abandoned = AtomicBool::new(false);
        let work = |sender: SyncSender<_>| {
            while let Some(number) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                if sender
                    .send(referee::play(self.setup, self.entrants, number, self.log, &abandoned))
                    .is_err()
                {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            // With no buffer, finished games cannot pile up in memory ahead of a slow disk.
            let (sender, finished) = mpsc::sync_channel(0);
            let started = iter::repeat_n(sender, self.concurrency).try_for_each(|sender| {
                thread::Builder::new().spawn_scoped(scope, move || work(sender)).map(drop)
            });
            let outcome =
                started.context("cannot start a thread").and_then(|()| record(finished, journal, on_game));
            abandoned.store(true, Ordering::Relaxed);
            outcome
        })
    }
}

fn record(
    finished: Receiver<Result<MatchGame>>,
    journal: &mut Journal,
    mut on_game: impl FnMut(&Results, &MatchGame),
) -> Result<()> {
    for game in finished {
        let game = game?;
        journal.append(game.clone())?;
        on_game(journal.results(), &game);
        if journal.results().verdict().is_some() {
            break;
        }
    }
    Ok(())
}
