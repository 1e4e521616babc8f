//! The database commands, and the quoted text that one of them carries.

use std::path::PathBuf;

use crate::app::protocol::lines::split_word;
use crate::app::protocol::wire;
use crate::game::Error;
use crate::grid::Point;

/// A record's length has to fit 16 bits, with its board texts.
const MAX_TEXT: usize = 50_000;

#[derive(Debug, PartialEq)]
pub enum DatabaseCommand {
    /// About the position after these moves.
    At(PositionAction, Vec<Point>),
    File(FileAction, PathBuf),
    Save,
    /// A malformed one. It is told only if a database is open, since without one all are skipped.
    Refused(Error),
}

/// A command that the moves of a position follow, one a line.
#[derive(Clone, Debug, PartialEq)]
pub enum PositionAction {
    ShowMoves,
    ShowMovesAndText,
    ShowRecord,
    ShowText,
    /// The fields that a mask picks: 1 the label, 2 the value, 4 the depth.
    SetFields {
        mask: i64,
        label: i64,
        value: i64,
        depth: i64,
    },
    SetText(String),
    SetBoardText(Point, String),
    Delete,
    /// The words of the filter, in lower case.
    DeleteBelow(String),
}

/// A command that a path follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileAction {
    Open,
    Merge,
    Split,
    ImportLibrary,
    ExportLibrary,
    /// For the current rule and size, or for all.
    ExportTable {
        is_whole: bool,
    },
}

impl PositionAction {
    /// All but the one with a quoted text.
    pub fn parse(keyword: &str, argument: &str) -> Option<Result<Self, Error>> {
        let numbers: Result<Vec<i64>, _> = argument.split_whitespace().map(str::parse).collect();
        Some(Ok(match (keyword, numbers.as_deref()) {
            ("YXQUERYDATABASEALL", _) => Self::ShowMoves,
            ("YXQUERYDATABASEALLT", _) => Self::ShowMovesAndText,
            ("YXQUERYDATABASEONE", _) => Self::ShowRecord,
            ("YXQUERYDATABASETEXT", _) => Self::ShowText,
            ("YXEDITTVDDATABASE", Ok(&[mask, label, value, depth])) => {
                Self::SetFields { mask, label, value, depth }
            }
            ("YXEDITTVDDATABASE", _) => {
                return Some(Err(Error::syntax(argument, "a mask, a label, a value and a depth")));
            }
            ("YXEDITLABELDATABASE", _) => {
                let (cell, text) = split_word(argument);
                return Some(
                    wire::parse_cell(cell)
                        .map(|cell| Self::SetBoardText(cell, split_word(text).0.chars().take(20).collect())),
                );
            }
            ("YXDELETEDATABASEONE", _) => Self::Delete,
            ("YXDELETEDATABASEALL", _) => Self::DeleteBelow(argument.to_ascii_lowercase()),
            _ => return None,
        }))
    }
}

impl FileAction {
    pub fn parse(keyword: &str) -> Option<Self> {
        Some(match keyword {
            "YXSETDATABASE" => Self::Open,
            "YXDBMERGE" => Self::Merge,
            "YXDBSPLIT" => Self::Split,
            "YXLIBTODB" => Self::ImportLibrary,
            "YXDBTOLIB" => Self::ExportLibrary,
            "YXDBTOTXT" => Self::ExportTable { is_whole: false },
            "YXDBTOTXTALL" => Self::ExportTable { is_whole: true },
            _ => return None,
        })
    }
}

/// A text after its opening quote. It may span lines, and a backslash makes the next character plain.
#[derive(Default)]
pub struct QuotedText(String);

impl QuotedText {
    /// Takes one line. If the text ends in it, this is what follows the closing quote.
    pub fn feed<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let mut chars = line.chars();
        while let Some(c) = chars.next() {
            if c == '"' {
                return Some(chars.as_str().trim());
            }
            self.push(if c == '\\' { chars.next() } else { Some(c) });
        }
        self.push(Some('\n'));
        None
    }

    pub fn finish(self) -> Result<PositionAction, Error> {
        if self.0.len() > MAX_TEXT {
            Err(Error::TooLarge("a comment has at most 50,000 bytes"))
        } else {
            Ok(PositionAction::SetText(self.0))
        }
    }

    fn push(&mut self, c: Option<char>) {
        self.0.extend(c.filter(|_| self.0.len() <= MAX_TEXT));
    }
}
