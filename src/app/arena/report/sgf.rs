//! The games as one SGF file, which `tengen convert` turns into the other formats.

use std::io::{self, BufWriter, Write};

use crate::app::arena::{MatchGame, Results, Setup};
use crate::game::Outcome;
use crate::record::{Format, Record, Writer};

pub fn write_sgf(results: &Results, output: impl Write) -> io::Result<()> {
    let mut writer = Writer::new(BufWriter::new(output), Format::Sgf);
    results.games().try_for_each(|game| writer.write(&record(results.setup(), game)))?;
    writer.finish().map(drop)
}

fn record(setup: &Setup, game: &MatchGame) -> Record {
    let mut record = Record {
        players: [game.black.clone(), game.white.clone()],
        result: Some(game.winner.map_or(Outcome::Draw, Outcome::Win)),
        reason: game.reason.to_string(),
        round: game.number.to_string(),
        comment: game.complaint().unwrap_or_default(),
        ..Record::new(setup.rule, setup.size, game.moves.iter().copied())
    };
    let notes = game.times_ms.iter().zip(&game.messages);
    for (turn, (&time_ms, message)) in record.moves.iter_mut().skip(game.opening).zip(notes) {
        (turn.time_ms, turn.comment) = (Some(time_ms), message.clone());
    }
    record
}
