//! How fair an opening rule is between two equal engines: 100 games of renju.
//!
//! `cargo bench --bench opening -- taraguchi10`

use rayon::prelude::*;
use tengen::opening::{Action, OpeningRule, Player};
use tengen::play::{Game, Seat, Setup};
use tengen::{Color, Engine, Limits, Outcome, Rule, Size, Stop};

const GAMES: u64 = 100;
/// A decision weighs many positions, and so gets more than a move.
const OPENING_NODES: u64 = 100_000;
const MOVE_NODES: u64 = 4000;
/// A game of this many moves is a draw.
const LONGEST: usize = 120;

fn play(rule: OpeningRule, seed: u64) -> Game {
    let mut setup = Setup::new(Rule::Renju, Size::default());
    (setup.seats, setup.opening) = ([Seat::Engine(10); 2], Some(rule));
    let (mut game, mut engines) = (Game::new(setup).unwrap(), [Engine::new(), Engine::new()]);
    while let Some(player) = game.turn().filter(|_| game.position().moves().len() < LONGEST) {
        let limits =
            Limits::default().with_nodes(if game.step().is_some() { OPENING_NODES } else { MOVE_NODES });
        engines[player].set_seed(Some(1000 * seed + game.actions().count() as u64));
        let actions = game.think(&mut engines[player], &limits, &Stop::default()).unwrap();
        game.act_as_engine(&actions).unwrap();
    }
    game
}

fn main() {
    let rule = std::env::args()
        .skip(1)
        .find(|word| word != "--bench")
        .map_or(OpeningRule::Taraguchi10, |name| name.parse().unwrap());
    let games: Vec<_> = (0..GAMES).into_par_iter().map(|seed| play(rule, seed)).collect();
    let count = |is_it: &dyn Fn(&Game) -> bool| games.iter().filter(|game| is_it(game)).count();
    for player in Player::BOTH {
        println!(
            "{player:?} player won {}",
            count(&|game| game.outcome() == Some(Outcome::Win(game.color(player))))
        );
    }
    for color in Color::BOTH {
        println!("{color} won {}", count(&|game| game.outcome() == Some(Outcome::Win(color))));
    }
    println!(
        "ten fifth moves were offered in {}",
        count(&|game| game.actions().any(|action| action == Action::OfferTen))
    );
}
