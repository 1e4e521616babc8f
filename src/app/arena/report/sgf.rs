//! The games as one SGF file, which `tengen convert` turns into the other formats.

use std::io::{self, BufWriter, Write};

use crate::app::arena::{Results, Setup};
use crate::record::{Format, Writer};

pub fn write_sgf(results: &Results, output: impl Write) -> io::Result<()> {
    let mut writer = Writer::new(BufWriter::new(output), Format::Sgf);
    let Setup { rule, size, .. } = *results.setup();
    results.games().try_for_each(|game| writer.write(&game.record(rule, size)))?;
    writer.finish().map(drop)
}
