//! The opening rules, their players, and the steps and actions that they are made of.

use std::fmt;
use std::ops::{Index, IndexMut, Not, RangeInclusive};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::game::Error;
use crate::grid::{Color, Point};

/// The fifth moves that Black offers under the RIF rule.
pub(super) const RIF_FIFTHS: usize = 2;
/// The most that White may ask for under Soosyrv-8.
pub(super) const MOST_FIFTHS: usize = 8;
/// The most that Black may name under Yamaguchi. Its text sets no limit, and more would lose at once.
pub(super) const YAMAGUCHI_FIFTHS: usize = 12;
/// Those that Black may offer under Taraguchi-10, in place of one stone.
pub(super) const TARAGUCHI_FIFTHS: usize = 10;

/// A way to take away the first player's advantage. It prints as people write it, and parses from that, whatever
/// its case, spaces and hyphens.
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
    /// A chance to swap after each of five stones, each nearer the edge. For the fifth, Black may offer ten instead.
    Taraguchi10,
    /// As RIF, but whoever lays the named opening also says how many fifth moves there will be.
    Yamaguchi,
    /// One stone anywhere, and the opponent picks a colour.
    Swap1,
    /// Black starts in the centre, and plays its second stone at least three lines away. There is no swap.
    Pro,
    /// As Pro, with four lines.
    LongPro,
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            ["Swap", "Swap2", "RIF", "Soosyrv-8", "Taraguchi-10", "Yamaguchi", "Swap1", "Pro", "Long Pro"]
                [*self as usize],
        )
    }
}

impl FromStr for OpeningRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.replace(['-', '_', ' '], "");
        let named = Self::ALL.into_iter().find(|rule| rule.keyword().eq_ignore_ascii_case(&word));
        named.ok_or_else(|| {
            Error::syntax(
                text,
                "an opening rule: swap1, swap, swap2, pro, longpro, rif, yamaguchi, soosyrv8 or taraguchi10",
            )
        })
    }
}

impl OpeningRule {
    /// Every opening rule. A later release may add to it, so do not rely on its length.
    pub const ALL: [Self; 9] = [
        Self::Swap,
        Self::Swap2,
        Self::Rif,
        Self::Soosyrv8,
        Self::Taraguchi10,
        Self::Yamaguchi,
        Self::Swap1,
        Self::Pro,
        Self::LongPro,
    ];

    pub(crate) fn keyword(self) -> &'static str {
        ["swap", "swap2", "rif", "soosyrv8", "taraguchi10", "yamaguchi", "swap1", "pro", "longpro"]
            [self as usize]
    }

    /// The rule in one line.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Swap => "Three stones anywhere, and the opponent picks a colour",
            Self::Swap2 => {
                "Three stones anywhere; the opponent picks a colour, or adds two and hands the choice back"
            }
            Self::Rif => {
                "Three central stones and a swap; Black then offers two fifth moves, and White keeps one"
            }
            Self::Soosyrv8 => {
                "Three central stones and a swap; White asks for 1 to 8 fifth moves, and Black may swap again"
            }
            Self::Taraguchi10 => {
                "A chance to swap after each of five stones; for the fifth, Black may offer ten"
            }
            Self::Yamaguchi => {
                "Three central stones and a number; after a swap, Black offers that many fifth moves"
            }
            Self::Swap1 => "One stone anywhere, and the opponent picks a colour",
            Self::Pro => "Black starts in the centre, and its second stone is at least three lines away",
            Self::LongPro => "Black starts in the centre, and its second stone is at least four lines away",
        }
    }

    /// Whether the first three stones make a named opening, and the fifth is picked from several.
    pub(super) fn has_fifths(self) -> bool {
        matches!(self, Self::Rif | Self::Soosyrv8 | Self::Yamaguchi | Self::Taraguchi10)
    }

    /// How many lines from the centre the stone with this index, from 0, may lie.
    pub(super) fn zone(self, ply: usize) -> RangeInclusive<usize> {
        match (self, ply) {
            (Self::Taraguchi10, ..5)
            | (Self::Rif | Self::Soosyrv8 | Self::Yamaguchi, ..3)
            | (Self::Pro | Self::LongPro, 0) => 0..=ply,
            (Self::Pro, 2) => 3..=usize::MAX,
            (Self::LongPro, 2) => 4..=usize::MAX,
            _ => 0..=usize::MAX,
        }
    }

    /// The rule that a file's name for it stands for, such as "Gomoku - Swap 2". One that is not played here counts as
    /// the nearest that is.
    pub fn named_in(text: &str) -> Option<Self> {
        const NAMES: [(&str, OpeningRule); 13] = [
            ("taraguchi", OpeningRule::Taraguchi10),
            ("tarannikov", OpeningRule::Taraguchi10),
            ("yamaguchi", OpeningRule::Yamaguchi),
            ("soos", OpeningRule::Soosyrv8),
            ("sakata", OpeningRule::Rif),
            ("rif", OpeningRule::Rif),
            ("classic", OpeningRule::Rif),
            ("swap2", OpeningRule::Swap2),
            ("swap1", OpeningRule::Swap1),
            ("swapafter", OpeningRule::Swap1),
            ("swap", OpeningRule::Swap),
            ("longpro", OpeningRule::LongPro),
            ("pro", OpeningRule::Pro),
        ];
        let text = text.to_lowercase().replace(['-', '_', ' '], "");
        NAMES.into_iter().find(|(name, _)| text.contains(name)).map(|(_, rule)| rule)
    }

    /// Whether the stone with this index, from 0, is one that the rule keeps from being its colour's best: it is laid
    /// for the opponent to choose on, picked by the opponent, or bound to a zone. `swaps` is as in a game's
    /// [record](crate::record::OpeningNotes::swaps), and may be empty.
    pub fn governs(self, ply: usize, swaps: &str) -> bool {
        match self {
            Self::Swap1 => ply == 0,
            Self::Swap => ply < 3,
            // With one choice on record, no stones were added.
            Self::Swap2 => ply < if swaps.len() == 1 { 3 } else { 5 },
            Self::Rif | Self::Yamaguchi => ply < 3 || ply == 4,
            Self::Soosyrv8 | Self::Taraguchi10 => ply < 5,
            Self::Pro | Self::LongPro => ply == 0 || ply == 2,
        }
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
    /// A colour, for a single fifth move, or [`Action::OfferTen`].
    ChooseOrOffer,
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
            Self::ChooseOrOffer => write!(f, "choose a colour or offer ten fifth moves"),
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
    /// Keeps Black, and undertakes to offer ten fifth moves.
    OfferTen,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(point) => write!(f, "{point}"),
            Self::Take(color) => write!(f, "take {}", color.title()),
            Self::AddTwo => write!(f, "add two stones"),
            Self::OfferTen => write!(f, "offer ten fifth moves"),
            Self::Declare(count) => write!(f, "ask for {count}"),
        }
    }
}
