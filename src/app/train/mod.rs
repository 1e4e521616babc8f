//! Learning the evaluation from Tengen's own games: self-play, fit, gate.

mod adjudication;
mod branches;
pub mod feed;
mod fit;
mod games;
mod gate;
mod line;
mod loss;
mod player;
mod samples;
mod selfplay;
#[cfg(test)]
mod tests;
mod trial;
mod tune;
mod validation;

pub use fit::Fit;
pub use games::{SelfPlayWriter, read_games};
pub use gate::{Gate, Starts};
pub use loss::Metrics;
pub use player::{Effort, Player};
pub use samples::Samples;
pub use selfplay::{Extras, Purpose, SelfPlay};
pub use trial::{Contest, trial};
pub use tune::Tune;
pub use validation::Validation;
