//! Learning the evaluation from Tengen's own games: self-play, fit, gate.

mod adam;
mod dull;
mod fit;
mod floats;
mod games;
mod gate;
mod loss;
mod model;
mod parameters;
mod pass;
mod player;
mod policy;
mod reader;
mod samples;
mod selfplay;
#[cfg(test)]
mod tests;
mod trial;
mod tune;
mod value;

pub use fit::Fit;
pub use games::read_games;
pub use gate::Gate;
pub use player::{Effort, Player};
pub use samples::Samples;
pub use selfplay::SelfPlay;
pub use trial::{Contest, trial};
pub use tune::Tune;
