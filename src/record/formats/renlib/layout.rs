//! The bytes of a library.

use crate::game::Error;
use crate::grid::Point;

/// The header goes on with the major and minor version, and is filled up with `FF`.
pub const MAGIC: &[u8] = b"\xffRenLib\xff";
pub const HEADER_LENGTH: usize = 20;
pub const SIDE: usize = 15;
pub const CENTRE: u8 = 0x78;

pub const HAS_SIBLING: u8 = 0x80;
pub const IS_LEAF: u8 = 0x40;
pub const HAS_OLD_COMMENT: u8 = 0x20;
pub const HAS_COMMENT: u8 = 0x08;
/// The node only carries a label for its cell.
pub const NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow.
pub const IS_EXTENDED: u8 = 0x01;
/// The one flag in those two. A label is drawn on the node's cell while the position before it is shown.
pub const HAS_LABEL: [u8; 2] = [0, 1];
/// A marked move and a start position, each with the SGF property that stands for it.
pub const PROPERTIES: [(u8, &str); 2] = [(0x10, "HO"), (0x04, "SP")];

/// It parts a comment's one-line title from its body.
pub const TITLE_END: &str = "\u{8}";

/// RenLib stores rows from the top and numbers them from the bottom. A cell keeps that name; 0 is a pass.
pub fn point(cell: u8) -> Result<Option<Point>, Error> {
    match (usize::from(cell % 16), usize::from(cell / 16)) {
        (0, 0) => Ok(None),
        (column @ 1.., row @ ..SIDE) => Ok(Some(Point::at(column - 1, SIDE - 1 - row))),
        _ => Err(Error::Malformed(format!("{cell:#04x} is not a cell"))),
    }
}

pub fn cell(point: Option<Point>) -> u8 {
    point.map_or(0, |point| (16 * (SIDE - 1 - point.y()) + point.x() + 1) as u8)
}
