//! Labels every position of a game file with the network's value and a search's verdict, as JSON lines.
//!
//! `cargo run --release --example label -- games.sgf`

use std::error::Error;
use std::io::{self, Write};
use std::{env, fs};

use serde_json::json;
use tengen::record::{GameFile, ReadOptions};
use tengen::{Engine, Limits};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("name a game file")?;
    let file = GameFile::new(fs::read(path)?, ReadOptions::default())?;
    // Analysis with a node limit gives the same labels on every run, in any order.
    let (mut engine, limits) = (Engine::new(), Limits::default().with_nodes(5_000).for_analysis());

    for record in file.games() {
        let line = record?.main_line();
        let mut position = line.start()?;
        for played in line.moves {
            if position.outcome().is_some() {
                break;
            }
            let label = json!({
                "position": position,
                "key": format!("{:016x}", position.canonical_key()),
                "value": engine.evaluate(&position)?.score.win_rate(),
                "search": engine.best_move(&position, &limits)?,
                "played": played,
            });
            writeln!(io::stdout(), "{label}")?;
            match played {
                Some(point) => position.play(point)?,
                None => position.pass()?,
            }
        }
    }
    Ok(())
}
