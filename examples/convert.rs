//! Writes the games of any file as SGF, and says which ones it has to leave out.
//!
//! `cargo run --example convert -- library.lib gbk > library.sgf`

use std::{env, fs, io};

use tengen::Error;
use tengen::record::{Format, GameFile, ReadOptions, Writer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut words = env::args_os().skip(1);
    let path = words.next().ok_or("name a game file, and then its charset if that is not UTF-8")?;
    let mut options = ReadOptions::default();
    options.charset = words.next().map(|label| label.to_string_lossy().parse()).transpose()?;

    let file = GameFile::new(fs::read(path)?, options)?;
    let mut writer = Writer::new(io::stdout(), Format::Sgf);
    for (number, record) in (1..).zip(file.games()) {
        match record {
            Ok(record) => writer.write(&record)?,
            Err(error) if matches!(error.root_cause(), Error::UnknownFormat(_)) => {
                return Err(error.to_string().into());
            }
            Err(error) => eprintln!("game {number} is left out: {error}"),
        }
    }
    writer.finish()?;
    Ok(())
}
