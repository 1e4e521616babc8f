//! One node of a game tree: a move, and what is noted beside it.

use serde::{Deserialize, Serialize};

use super::Property;
use crate::grid::{Color, Point};

/// A stone or a pass, by one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Who plays it.
    pub color: Color,
    /// `None` is a pass, which renju between people allows.
    pub point: Option<Point>,
}

/// One step of a game. It converts from a [`Move`], and the default has neither a move nor notes.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// None at the root, and in a node that only sets stones up or comments.
    pub turn: Option<Move>,
    /// Boxed, since most nodes of a library have none.
    notes: Option<Box<Notes>>,
}

/// All that a node holds beside its move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// Cells that get a stone, or are cleared, before the node's move.
    pub set_up: Vec<(Point, Option<Color>)>,
    /// Who is to move, where no move shows it.
    pub to_move: Option<Color>,
    /// How long the player took.
    pub time_ms: Option<u32>,
    /// At the root, it is about the whole game.
    pub comment: String,
    /// Text that is drawn on cells while the node's position is shown.
    pub labels: Vec<(Point, String)>,
    /// Shapes that are drawn likewise.
    pub marks: Vec<(Point, Mark)>,
    /// The SGF properties that have no field here or in the [`Record`](super::Record).
    pub properties: Vec<Property>,
}

/// A shape on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mark {
    /// SGF's `CR`.
    Circle,
    /// SGF's `SQ`.
    Square,
    /// SGF's `TR`.
    Triangle,
    /// SGF's `MA`.
    Cross,
}

static NO_NOTES: Notes = Notes {
    set_up: Vec::new(),
    to_move: None,
    time_ms: None,
    comment: String::new(),
    labels: Vec::new(),
    marks: Vec::new(),
    properties: Vec::new(),
};

impl Node {
    /// The notes, which may be empty.
    pub fn notes(&self) -> &Notes {
        self.notes.as_deref().unwrap_or(&NO_NOTES)
    }

    /// The notes, to change.
    pub fn notes_mut(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    /// Adds text to the comment, on a line of its own.
    pub fn add_comment(&mut self, text: &str) {
        if !text.is_empty() {
            let comment = &mut self.notes_mut().comment;
            comment.extend((!comment.is_empty()).then_some('\n'));
            comment.push_str(text);
        }
    }

    /// The first value of the SGF property with this name.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.notes().properties.iter().find(|property| property.name() == name)
    }

    /// Adds an SGF property, unless its text is empty.
    pub(crate) fn add_property(&mut self, name: &str, text: &str) {
        if !text.is_empty() {
            self.notes_mut().properties.push(Property::from_text(name, text));
        }
    }

    pub(crate) fn has_notes(&self) -> bool {
        self.notes.as_ref().is_some_and(|notes| **notes != NO_NOTES)
    }
}

impl From<Move> for Node {
    fn from(turn: Move) -> Self {
        Self { turn: Some(turn), notes: None }
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        (self.turn, self.notes()) == (other.turn, other.notes())
    }
}

impl Eq for Node {}
