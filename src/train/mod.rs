//! Learning the evaluation from Tengen's own games: self-play, fit, gate.

mod adam;
mod fit;
mod games;
mod gate;
mod model;
mod parameters;
mod player;
mod samples;
mod selfplay;
#[cfg(test)]
mod tests;
mod tune;

pub use fit::Fit;
pub use games::read_games;
pub use gate::Gate;
pub use player::{Effort, Player};
pub use samples::Samples;
pub use selfplay::SelfPlay;
pub use tune::Tune;
