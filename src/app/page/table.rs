//! A table that the terminal and a page both show.

use std::fmt;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// Rows of text, the first of which names the columns.
#[derive(Serialize)]
pub struct TextTable {
    title: &'static str,
    rows: Vec<Vec<String>>,
}

impl TextTable {
    pub fn new(title: &'static str, columns: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Self {
        let head = columns.iter().map(|&column| column.into()).collect();
        Self { title, rows: std::iter::once(head).chain(rows).collect() }
    }
}

impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| self.rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.rows[0].len()).map(width).collect();
        writeln!(f, "{}", self.title)?;
        for row in &self.rows {
            let padded = row.iter().zip(&widths).map(|(cell, width)| " ".repeat(width - cell.width()));
            let line: String =
                row.iter().zip(padded).flat_map(|(cell, pad)| ["  ".into(), cell.clone(), pad]).collect();
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
