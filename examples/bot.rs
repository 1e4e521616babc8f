//! A bot that plays a whole game against itself under Swap2, on clocks, and prints it as SGF.
//!
//! `cargo run --release --example bot`

use std::error::Error;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use tengen::opening::OpeningRule;
use tengen::play::{Game, Seat, Setup, TimeControl};
use tengen::record::Format;
use tengen::{Engine, Limits, Rule, Size, Stop};

fn main() -> Result<(), Box<dyn Error>> {
    let mut setup = Setup::new(Rule::Standard, Size::default());
    setup.seats = [Seat::Engine(10), Seat::Engine(5)];
    setup.opening = Some(OpeningRule::Swap2);
    setup.clock = Some(TimeControl::new(Duration::from_secs(3), Duration::from_millis(50))?);
    let mut game = Game::new(setup)?;

    // An engine remembers its searches, so each player has its own.
    let mut engines = [Engine::new(), Engine::new()];
    while let Some(player) = game.turn() {
        let began = Instant::now();
        let actions = game.think(&mut engines[player], &Limits::default(), &Stop::default())?;
        game.elapse(began.elapsed());
        // The clock may have run out.
        if game.outcome().is_none() {
            game.act_as_engine(&actions)?;
        }
    }

    eprintln!("{}{}", game.position(), game.status());
    let record = game.record(|player| game.engine_name(player));
    Ok(io::stdout().write_all(&record.to_bytes(Format::Sgf)?)?)
}
