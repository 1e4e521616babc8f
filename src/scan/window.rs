//! The cells around a point, as one number that a stone changes by one addition.

use arrayvec::ArrayVec;

use crate::grid::Color;

/// The cells on one side of a point, nearest first, up to the reach, the edge or a dead stone.
pub type Arm = ArrayVec<Option<Color>, 5>;

const POWERS: [i32; 5] = [1, 3, 9, 27, 81];
/// `FIRST[n]` numbers the first arm of `n` cells: every shorter arm comes before it.
const FIRST: [usize; 7] = [0, 1, 4, 13, 40, 121, 364];

/// Two arms. Each is a number in base 3, and the window is `back * arm_count + forth`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window(i32);

impl Window {
    /// A power of two above every window, so that a mask can stand in for a bounds check.
    pub const LIMIT: usize = 1 << 18;

    /// How many different arms there are of at most `reach` cells.
    pub const fn arm_count(reach: usize) -> usize {
        FIRST[reach + 1]
    }

    /// Every arm of at most `reach` cells, in the order of their numbers.
    pub fn arms(reach: usize) -> impl Iterator<Item = Arm> {
        const CELLS: [Option<Color>; 3] = [None, Some(Color::Black), Some(Color::White)];
        (0..=reach).flat_map(|length| {
            let spell =
                move |digits: usize| POWERS[..length].iter().map(move |&p| CELLS[digits / p as usize % 3]);
            (0..FIRST[length + 1] - FIRST[length]).map(move |digits| spell(digits).collect())
        })
    }

    /// The number of an arm.
    #[inline]
    pub fn arm_index(arm: impl IntoIterator<Item = Option<Color>>) -> usize {
        // The ones add up to `FIRST` of the arm's length.
        let digits =
            arm.into_iter().zip(&POWERS).map(|(cell, power)| (1 + cell.map_or(0, Self::digit)) * power);
        digits.sum::<i32>() as usize
    }

    /// The window with the arms of these numbers, behind and ahead.
    pub fn of(back: usize, forth: usize, reach: usize) -> Self {
        Self((back * Self::arm_count(reach) + forth) as i32)
    }

    /// The digit that stands for a stone; an empty cell is 0.
    #[inline(always)]
    pub const fn digit(color: Color) -> i32 {
        color as i32 + 1
    }

    /// The place value of the cell that lies `steps` from the centre.
    #[inline(always)]
    pub const fn weight(steps: isize, reach: usize) -> i32 {
        POWERS[steps.unsigned_abs() - 1] * if steps < 0 { Self::arm_count(reach) as i32 } else { 1 }
    }

    /// The window after a digit times its weight is added.
    #[inline(always)]
    pub const fn plus(self, change: i32) -> Self {
        Self(self.0.wrapping_add(change))
    }

    /// The window's place in a table.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::LIMIT
    }
}
