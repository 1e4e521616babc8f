//! How much a move threatens.

use std::fmt;

use crate::scan::Shape;

/// What a move would make over all four lines, weakest first. A spare line is an open two or a closed
/// three: one move from a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rank {
    /// Less than a spare line; also every occupied cell.
    Nothing,
    /// One spare line.
    Spare,
    /// Two spare lines.
    TwoSpares,
    /// An open three.
    Three,
    /// An open three and a spare line.
    ThreePlus,
    /// Two open threes. For Black in renju this is a foul unless one is false.
    DoubleThree,
    /// An overline or a double four, for Black in renju. It stands just below the fours because an enemy
    /// stone can turn it into one.
    Foul,
    /// A four.
    Four,
    /// A four and a spare line.
    FourPlus,
    /// A four and an open three.
    FourThree,
    /// An open four or two fours: no block stops it.
    OpenFour,
    /// A win.
    Five,
}

impl Rank {
    /// The number of ranks.
    pub(crate) const COUNT: usize = Self::Five as usize + 1;

    /// The rank with this number, or the last one.
    #[inline(always)]
    pub(crate) const fn from_index(index: u8) -> Self {
        match index {
            0 => Self::Nothing,
            1 => Self::Spare,
            2 => Self::TwoSpares,
            3 => Self::Three,
            4 => Self::ThreePlus,
            5 => Self::DoubleThree,
            6 => Self::Foul,
            7 => Self::Four,
            8 => Self::FourPlus,
            9 => Self::FourThree,
            10 => Self::OpenFour,
            _ => Self::Five,
        }
    }

    /// The rank of a cell whose two best shapes these are.
    pub(crate) fn of(best: Shape, second: Shape, has_fouls: bool) -> Self {
        let spare = second >= Shape::OpenTwo;
        match best {
            Shape::Five => Self::Five,
            Shape::Foul => Self::Foul,
            _ if second.is_four() && has_fouls => Self::Foul,
            Shape::OpenFour => Self::OpenFour,
            Shape::Four if second.is_four() => Self::OpenFour,
            Shape::Four if second.is_three() => Self::FourThree,
            Shape::Four if spare => Self::FourPlus,
            Shape::Four => Self::Four,
            _ if second.is_three() => Self::DoubleThree,
            _ if best.is_three() && spare => Self::ThreePlus,
            _ if best.is_three() => Self::Three,
            _ if spare => Self::TwoSpares,
            _ if best >= Shape::OpenTwo => Self::Spare,
            _ => Self::Nothing,
        }
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; Rank::COUNT] = [
            "nothing",
            "spare line",
            "two spare lines",
            "three",
            "three and spare",
            "double three",
            "foul",
            "four",
            "four and spare",
            "four-three",
            "open four",
            "five",
        ];
        f.pad(NAMES[*self as usize])
    }
}
