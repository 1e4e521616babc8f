//! The games as one file, in SGF or PGN.

use std::io::{self, Write};

use crate::app::arena::Results;
use crate::record::{Format, Writer};

pub fn write_games(results: &Results, format: Format, output: impl Write) -> io::Result<()> {
    let (mut writer, header) = (Writer::new(output, format), results.header());
    results.games().try_for_each(|game| writer.write(&game.record(&header)))?;
    writer.finish().map(drop)
}
