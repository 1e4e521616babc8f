//! A program whose engines all come from given weights. Nothing here may call `Engine::new`.

use std::fs;

use tengen::play::{Game, Seat, Setup};
use tengen::record::Record;
use tengen::review::Review;
use tengen::{Engine, Limits, Rule, Size, Stop, WinKind};

fn weights(rule: Rule) -> Vec<u8> {
    fs::read(format!("{}/weights/{rule}.weights", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// It also makes the linker keep all these parts of the library, for the test below.
#[test]
fn such_an_engine_plays_solves_and_reviews() {
    let (mut engine, limits) =
        (Engine::with_weights(&weights(Rule::Renju)).unwrap(), Limits::default().with_nodes(500));
    let mut setup = Setup::new(Rule::Renju, Size::default());
    setup.seats = [Seat::Engine(10); 2];
    let mut game = Game::new(setup).unwrap();
    for _ in 0..4 {
        game.act_as_engine(&game.think(&mut engine, &limits, &Stop::default()).unwrap()).unwrap();
    }
    assert!(engine.solve(game.position(), WinKind::Vct, &limits).unwrap().nodes > 0);
    assert_eq!(
        Review::new(&mut engine, &Record::from_position(game.position()), &limits).unwrap().moves.len(),
        4
    );
    assert!(Engine::with_weights(b"not weights").is_err());
}

/// MinGW's linker drops unused data only under LTO.
#[cfg(all(target_os = "linux", feature = "cli"))]
#[test]
fn the_embedded_networks_are_not_linked() {
    let carries = |program: &[u8], rule| {
        let file = weights(rule);
        let (end, last) = (&file[file.len() - 64..], file[file.len() - 1]);
        program.windows(end.len()).any(|window| window[63] == last && window == end)
    };
    let ours = fs::read(std::env::current_exe().unwrap()).unwrap();
    assert!(Rule::ALL.into_iter().all(|rule| !carries(&ours, rule)));
    assert!(carries(&fs::read(env!("CARGO_BIN_EXE_pbrain-tengen")).unwrap(), Rule::Caro));
}
