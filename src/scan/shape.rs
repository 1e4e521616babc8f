//! The classes of a line.

use std::fmt;

use crate::grid::Color;

/// What one line would be if a colour played on a cell, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// No winning line can pass through the cell.
    Dead,
    /// One move from a closed two.
    ClosedOne,
    /// One move from an open two.
    OpenOne,
    /// One move from a closed three.
    ClosedTwo,
    /// One move from a three, in one or two ways.
    OpenTwo,
    /// One move from a three, in more ways.
    WideTwo,
    /// One move from a four.
    ClosedThree,
    /// One move from an open four, in one way.
    Three,
    /// One move from an open four, in more ways.
    WideThree,
    /// One move from a win, which one enemy stone can prevent.
    Four,
    /// One move from a win, which no enemy stone can prevent.
    OpenFour,
    /// An overline or two fours in the line, for Black in renju.
    Foul,
    /// A win.
    Five,
}

impl Shape {
    /// The number of shapes.
    pub(crate) const COUNT: usize = Self::Five as usize + 1;

    /// The shape with this number, or the last one.
    #[inline(always)]
    pub(crate) const fn from_index(index: u8) -> Self {
        match index {
            0 => Self::Dead,
            1 => Self::ClosedOne,
            2 => Self::OpenOne,
            3 => Self::ClosedTwo,
            4 => Self::OpenTwo,
            5 => Self::WideTwo,
            6 => Self::ClosedThree,
            7 => Self::Three,
            8 => Self::WideThree,
            9 => Self::Four,
            10 => Self::OpenFour,
            11 => Self::Foul,
            _ => Self::Five,
        }
    }

    /// One colour's shape from a byte that holds both.
    #[inline(always)]
    pub(crate) const fn unpack(pair: u8, color: Color) -> Self {
        Self::from_index(pair >> (4 * color as u8) & 15)
    }

    /// Whether this is an open three of either grade.
    #[inline(always)]
    pub(crate) const fn is_three(self) -> bool {
        matches!(self, Self::Three | Self::WideThree)
    }

    /// Whether this is a four, open or not.
    #[inline(always)]
    pub(crate) const fn is_four(self) -> bool {
        matches!(self, Self::Four | Self::OpenFour)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; Shape::COUNT] = [
            "dead",
            "closed one",
            "open one",
            "closed two",
            "open two",
            "wide two",
            "closed three",
            "three",
            "wide three",
            "four",
            "open four",
            "foul",
            "five",
        ];
        f.pad(NAMES[*self as usize])
    }
}
