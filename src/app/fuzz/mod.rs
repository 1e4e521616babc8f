//! A fuzz target for each parser. `fuzz/run` drives them, and a test replays their seeds.
//!
//! Any bytes may be refused. What is accepted must be safe to use, so each target goes on to use it.

mod games;
mod play;
mod protocol;
mod stored;
mod table;

/// Panics if the bytes show a fault.
pub type Target = fn(&[u8]);

/// Every target, by name.
pub const TARGETS: &[(&str, Target)] = &[
    ("protocol", protocol::converse),
    ("positions", games::positions),
    ("sgf", games::sgf),
    ("psq", games::psq),
    ("rif", games::rif),
    ("renlib", games::renlib),
    ("pos", games::pos),
    ("sav", games::sav),
    ("bdt", games::bdt),
    ("contest", games::contest),
    ("pgn", games::pgn),
    ("links", games::links),
    ("puzzles", games::puzzles),
    ("lists", games::lists),
    ("proof", stored::proof),
    ("weights", stored::weights),
    ("results", stored::results),
    ("training", stored::training_games),
    ("yixin-database", stored::yixin_database),
    ("small-games", play::small_games),
    ("table", table::table),
];

#[test]
fn every_target_survives_every_seed() {
    for folder in ["fuzz/seeds", "tests/games", "tests/fixtures"] {
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let bytes = std::fs::read(&path).unwrap();
            for (name, target) in TARGETS {
                println!("{name}: {}", path.display());
                target(&bytes[..bytes.len().min(4096)]);
            }
        }
    }
}
