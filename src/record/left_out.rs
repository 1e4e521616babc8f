//! What a format could not hold.

use std::collections::BTreeMap;
use std::fmt;

/// A kind of thing that a record may have. It prints as a plural, such as `comments`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Part {
    /// Lines beside the main one.
    Variations,
    /// On the game, or on a node.
    Comments,
    /// Text on cells.
    Labels,
    /// Shapes on cells.
    Marks,
    /// Of moves.
    Times,
    /// Of the players.
    Names,
    /// Results, with their reasons.
    Results,
    /// Events, rounds and dates.
    Events,
    /// Rules, where the format implies another.
    Rules,
    /// Opening rules, swaps and offered fifth moves.
    Openings,
    /// SGF properties without a field.
    Properties,
    /// [`Record::id`](super::Record::id) and [`Record::other_keys`](super::Record::other_keys).
    Keys,
    /// Texts with characters that the charset lacks. Those are written as in HTML: `&#30452;`.
    Characters,
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Variations => "variations",
            Self::Comments => "comments",
            Self::Labels => "labels",
            Self::Marks => "marks",
            Self::Times => "times",
            Self::Names => "names",
            Self::Results => "results",
            Self::Events => "events and dates",
            Self::Rules => "rules",
            Self::Openings => "opening rules, swaps and offers",
            Self::Properties => "other SGF properties",
            Self::Keys => "ids and other keys",
            Self::Characters => "texts with characters that the charset lacks",
        })
    }
}

/// How many of each [`Part`] a [`Writer`](super::Writer) has left out. It prints as `comments (3), names (2)`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LeftOut(BTreeMap<Part, usize>);

impl LeftOut {
    /// Whether all was written.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each part of which something was left out, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (Part, usize)> {
        self.0.iter().map(|(&part, &count)| (part, count))
    }

    pub(crate) fn add(&mut self, part: Part, count: usize) {
        if count > 0 {
            *self.0.entry(part).or_default() += count;
        }
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.iter().map(|(part, count)| format!("{part} ({count})")).collect::<Vec<_>>().join(", "),
        )
    }
}
