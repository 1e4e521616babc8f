//! Flags that several commands share.

use clap::Args;

use crate::game::Rule;
use crate::grid::Size;

/// The rule and the board, where the input does not state them.
#[derive(Args, Clone, Copy)]
pub struct BoardArgs {
    /// freestyle, standard, renju, caro6 or caro, or a Gomocup code [default: freestyle]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The board: 15 or 20x15, with sides from 5 to 22 [default: 15]
    #[arg(long)]
    pub size: Option<Size>,
}
