//! What wins under each rule.

use std::fmt;

use crate::grid::Color;

/// A variant of the game. It parses from its name or its Gomocup code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row win. Code 0.
    #[default]
    Freestyle,
    /// Exactly five win. Code 1.
    Standard,
    /// Black needs exactly five and has fouls; White wins with five or more. Code 4.
    Renju,
    /// Five win unless enemy stones touch both ends; six or more always win. Code 8.
    Caro6,
    /// Exactly five win, unless enemy stones touch both ends. Code 9.
    Caro,
}

impl Rule {
    /// Every rule. A later release may add to it, so do not rely on its length.
    pub const ALL: [Self; 5] = [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro6, Self::Caro];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro6 => "caro6",
            Self::Caro => "caro",
        }
    }

    /// The number that Gomocup's `INFO rule` uses.
    pub const fn code(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::Caro6 => 8,
            Self::Caro => 9,
        }
    }

    pub(crate) fn from_code(code: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| i64::from(rule.code()) == code)
    }

    pub(crate) const fn has_fouls(self, color: Color) -> bool {
        matches!((self, color), (Self::Renju, Color::Black))
    }

    /// Whether enemy stones at both ends spoil a five.
    pub(crate) const fn has_flanks(self) -> bool {
        matches!(self, Self::Caro6 | Self::Caro)
    }

    /// Whether an unbroken run wins; `flanked` says that enemy stones touch both of its ends.
    /// Every shape, threat and defence in the engine is derived from this one definition.
    pub(crate) const fn run_wins(self, color: Color, length: usize, flanked: bool) -> bool {
        match length {
            ..5 => false,
            5 => !(flanked && self.has_flanks()),
            _ => !(matches!(self, Self::Standard | Self::Caro) || self.has_fouls(color)),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
