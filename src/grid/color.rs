//! The two sides.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// A side. Black moves first, and `!color` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    /// The first player.
    #[serde(alias = "Black", alias = "BLACK")]
    Black,
    /// The second player.
    #[serde(alias = "White", alias = "WHITE")]
    White,
}

impl Color {
    /// Black, then White. An array of two can be indexed by a colour.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// Its name with a capital.
    pub(crate) const fn title(self) -> &'static str {
        ["Black", "White"][self as usize]
    }

    /// Who plays the move with this index, counted from 0.
    pub(crate) const fn of_ply(ply: usize) -> Self {
        Self::BOTH[ply % 2]
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl<T> Index<Color> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, color: Color) -> &T {
        &self[color as usize]
    }
}

impl<T> IndexMut<Color> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self[color as usize]
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["black", "white"][*self])
    }
}
