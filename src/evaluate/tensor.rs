//! A matrix of weights, and its place in a flat list.

use std::ops::Range;

/// A matrix of integers, stored row by row. A layer has a row for each input and then one of biases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tensor {
    /// Tensors of one name mean the same in every architecture.
    pub name: &'static str,
    start: usize,
    pub rows: usize,
    pub columns: usize,
    /// The integer that stands for 1.0.
    pub one: i32,
    /// The greatest magnitude allowed.
    pub limit: i16,
}

impl Tensor {
    /// The empty tensor at the start of a list.
    pub const START: Self = Self { name: "", start: 0, rows: 0, columns: 0, one: 1, limit: 0 };

    /// The tensor that follows this one.
    pub const fn then(self, name: &'static str, [rows, columns]: [usize; 2], one: i32, limit: i16) -> Self {
        Self { name, start: self.range().end, rows, columns, one, limit }
    }

    /// Its place among the weights of the first side.
    pub const fn range(self) -> Range<usize> {
        self.start..self.start + self.rows * self.columns
    }
}
