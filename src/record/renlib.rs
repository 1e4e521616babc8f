//! RenLib's `.lib`: a header, then a tree in pre-order with a move byte and a flag byte for each node.

use super::tree::Tree;
use super::{Games, Move, ReadOptions, Record, games_from, text};
use crate::game::{Error, Place, Rule};
use crate::grid::{Point, Size};

pub const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_LENGTH: usize = 20;
const SIDE: usize = 15;
const MAX_NESTING: usize = 100_000;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
/// Either the old kind of comment or the new.
const HAS_COMMENT: u8 = 0x20 | 0x08;
const NO_MOVE: u8 = 0x02;
const HAS_LABEL: u8 = 0x01;

pub fn read(bytes: &[u8], options: ReadOptions) -> Games<'_> {
    let mut reader = Reader { bytes, offset: 0, options };
    games_from(move || {
        // Transfers pad a file, and editors end it with a new line.
        if reader.rest().iter().all(|byte| b"\0\x1a\r\n".contains(byte)) {
            return Ok(None);
        }
        let record = reader.library().map_err(|error| error.at(Place::Byte(reader.offset)))?;
        Ok(Some(record.checked()))
    })
}

struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
    options: ReadOptions,
}

impl<'a> Reader<'a> {
    fn library(&mut self) -> Result<Record, Error> {
        if !self.rest().starts_with(MAGIC) {
            return Err(Error::malformed("the file goes on after the end of its tree"));
        }
        self.take(HEADER_LENGTH)?;
        let record = Record::new(self.options.rule.unwrap_or(Rule::Renju), Size::default(), []);
        let mut tree = Tree::new(record, self.options.keeps_variations);
        if self.rest().is_empty() {
            return Ok(tree.record);
        }
        // The plies at which a sibling is still to come.
        let mut forks = Vec::new();
        while forks.len() < MAX_NESTING {
            let ply = tree.ply();
            let flags = self.node(&mut tree)?;
            if flags & HAS_SIBLING != 0 {
                forks.push(ply);
            }
            if flags & IS_LEAF != 0 {
                let Some(fork) = forks.pop() else { return Ok(tree.record) };
                tree.back_to(fork);
            }
        }
        Err(Error::TooLarge("variations nest more than 100,000 deep"))
    }

    /// Adds one node to the tree, and returns its flags.
    fn node(&mut self, tree: &mut Tree) -> Result<u8, Error> {
        let node = self.take(2)?;
        let (cell, flags) = (node[0], node[1]);
        let is_root = cell == 0 && tree.ply() == 0;
        if flags & NO_MOVE == 0 && !is_root {
            let pushed = point(cell).and_then(|point| tree.push(Move { point, ..Move::default() }));
            pushed.inspect_err(|_| self.offset -= 2)?;
        }
        if flags & HAS_LABEL != 0 {
            self.take(2)?;
        }
        for has_text in [HAS_COMMENT, HAS_LABEL] {
            if flags & has_text != 0 {
                tree.comment(&self.text()?);
            }
        }
        Ok(flags)
    }

    /// Text ends with a NUL, and is padded to an even length.
    fn text(&mut self) -> Result<String, Error> {
        let length = self.rest().iter().take_while(|&&byte| byte != 0).count();
        let text = text::decode(&self.take((length + 2) & !1)?[..length], self.options.charset);
        // A backspace parts a comment's title from its body.
        Ok(text.replace("\r\n", "\n").replace('\u{8}', "\n").trim().to_owned())
    }

    fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        let taken = self.rest().get(..count).ok_or_else(|| Error::malformed("the file is cut off"))?;
        self.offset += count;
        Ok(taken)
    }
}

/// RenLib stores rows from the top and numbers them from the bottom. A cell keeps that name; 0 is a pass.
fn point(cell: u8) -> Result<Option<Point>, Error> {
    match (usize::from(cell % 16), usize::from(cell / 16)) {
        (0, 0) => Ok(None),
        (column @ 1.., row @ ..SIDE) => Ok(Some(Point::at(column - 1, SIDE - 1 - row))),
        _ => Err(Error::Malformed(format!("{cell:#04x} is not a cell"))),
    }
}
