//! The opening rules, their players, and the steps and actions that they are made of.

use std::fmt;
use std::ops::{Index, IndexMut, Not};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::game::Error;
use crate::grid::{Color, Point};

/// The fifth moves that Black offers under the RIF rule.
pub(super) const RIF_FIFTHS: usize = 2;
/// The most that White may ask for under Soosyrv-8.
pub(super) const MOST_FIFTHS: usize = 8;

/// A way to take away the first player's advantage. It prints as people write it, and parses from that or from
/// `swap`, `swap2`, `rif` and `soosyrv8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum OpeningRule {
    /// Three stones anywhere, and the opponent picks a colour.
    Swap,
    /// As Swap, but the opponent may add two stones and hand the choice back.
    Swap2,
    /// A named opening and a swap; Black then offers two fifth moves, and White keeps one.
    Rif,
    /// As RIF, but White asks for 1 to 8 fifth moves, and Black may swap again.
    Soosyrv8,
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Swap", "Swap2", "RIF", "Soosyrv-8"][*self as usize])
    }
}

impl FromStr for OpeningRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.trim().replace('-', "");
        let named = Self::ALL.into_iter().find(|rule| rule.keyword().eq_ignore_ascii_case(&word));
        named.ok_or_else(|| Error::syntax(text, "an opening rule: swap, swap2, rif or soosyrv8"))
    }
}

impl OpeningRule {
    /// Every opening rule. A later release may add to it, so do not rely on its length.
    pub const ALL: [Self; 4] = [Self::Swap, Self::Swap2, Self::Rif, Self::Soosyrv8];

    pub(crate) fn keyword(self) -> &'static str {
        ["swap", "swap2", "rif", "soosyrv8"][self as usize]
    }

    /// Whether the first three stones make a named opening, and the fifth is picked from several.
    pub(super) fn has_fifths(self) -> bool {
        matches!(self, Self::Rif | Self::Soosyrv8)
    }
}

/// A side of the table. Colours change hands during an opening, and these do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Who lays the first stones, and holds Black until a swap.
    First,
    /// Who picks a colour first.
    Second,
}

impl Player {
    /// The first, then the second. An array of two can be indexed by a player.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// What an opening waits for. It displays as a prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// This many more stones, of alternating colours.
    Place(usize),
    /// A colour.
    Choose,
    /// A colour, or [`Action::AddTwo`].
    ChooseOrAdd,
    /// A number of fifth moves, from 1 to this.
    Declare(usize),
    /// This many more fifth moves.
    Offer(usize),
    /// One of the fifth moves on offer.
    Keep,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(1) => write!(f, "place a stone"),
            Self::Place(count) => write!(f, "place {count} stones"),
            Self::Choose => write!(f, "choose a colour"),
            Self::ChooseOrAdd => write!(f, "choose a colour or add two stones"),
            Self::Declare(most) => write!(f, "ask for 1 to {most} fifth moves"),
            Self::Offer(1) => write!(f, "offer a fifth move"),
            Self::Offer(count) => write!(f, "offer {count} fifth moves"),
            Self::Keep => write!(f, "keep one of the fifth moves"),
        }
    }
}

/// What a player does. It prints as `h8`, `take Black`, `add two stones` or `ask for 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Places, offers or keeps a stone, as the step has it.
    Cell(Point),
    /// Takes a colour.
    Take(Color),
    /// Undertakes to place two stones and let the opponent choose.
    AddTwo,
    /// Asks for this many fifth moves.
    Declare(usize),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(point) => write!(f, "{point}"),
            Self::Take(color) => write!(f, "take {}", color.title()),
            Self::AddTwo => write!(f, "add two stones"),
            Self::Declare(count) => write!(f, "ask for {count}"),
        }
    }
}
