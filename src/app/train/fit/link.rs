//! Which rows a sparse sum takes.

/// A row of one matrix, and the rows of another that add to it.
#[derive(Clone, Copy)]
pub struct Link<const N: usize> {
    pub to: u32,
    pub from: [u32; N],
}

impl<const N: usize> Link<N> {
    #[inline(always)]
    pub fn new(to: usize, from: [usize; N]) -> Self {
        Self { to: to as u32, from: from.map(|row| row as u32) }
    }

    /// One for each of the first rows.
    pub fn each(rows: usize, from: impl Fn(usize) -> [usize; N]) -> Vec<Self> {
        (0..rows).map(|row| Self::new(row, from(row))).collect()
    }
}
