//! What the user knows about a file that is to be read.

use super::Charset;
use crate::game::Rule;
use crate::grid::Size;

/// How to read a file. The default takes everything from the file itself.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The rule of every game, except for a JSON object that has its own.
    pub rule: Option<Rule>,
    /// The board, where the file states none.
    pub size: Option<Size>,
    /// The charset. It overrides a declaration, but not a byte-order mark.
    pub charset: Option<Charset>,
    /// True by default. A library of openings may have millions of variations, which take time and memory.
    pub keeps_variations: bool,
    /// The rule of a file that neither names nor implies one, and the board of plain moves, if the fields above are unset.
    pub(crate) fallback: (Rule, Size),
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { rule: None, size: None, charset: None, keeps_variations: true, fallback: Default::default() }
    }
}

impl ReadOptions {
    /// The rule and the board of plain moves, given what their text states.
    pub(super) fn board(self, rule: Option<Rule>, size: Option<Size>) -> (Rule, Size) {
        (self.rule.or(rule).unwrap_or(self.fallback.0), size.or(self.size).unwrap_or(self.fallback.1))
    }
}
