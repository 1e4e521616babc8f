//! Reads the libraries of a file.

use std::mem;

use super::layout::*;
use crate::game::{Error, Place, Rule};
use crate::grid::Size;
use crate::record::builder::{Builder, fork};
use crate::record::formats::{Games, games_from};
use crate::record::text::Decoder;
use crate::record::{ReadOptions, Record};

/// The oldest libraries start with their first move, which is the centre. As text that is an `x`.
pub fn lacks_only_header(bytes: &[u8]) -> bool {
    let is_binary = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    bytes.first() == Some(&CENTRE) && (bytes.iter().take(64).any(is_binary) || bytes == [CENTRE, IS_LEAF])
}

pub fn read(bytes: &[u8], options: ReadOptions) -> Games<'_> {
    // Transfers pad a file, and editors end it with a new line.
    let end = bytes.iter().rposition(|byte| !b"\0\x1a\r\n".contains(byte)).map_or(0, |last| last + 1);
    let mut reader = Reader { bytes, offset: 0, end, options, decoder: Decoder::new(options.charset) };
    games_from(move || {
        if reader.offset >= end {
            return Ok(None);
        }
        let record = reader.library().map_err(|error| error.at(Place::Byte(reader.offset)))?;
        Ok(Some(Record { warnings: mem::take(&mut reader.decoder.warnings), ..record }.checked()))
    })
}

struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
    /// Only padding lies from here on.
    end: usize,
    options: ReadOptions,
    decoder: Decoder,
}

impl<'a> Reader<'a> {
    fn library(&mut self) -> Result<Record, Error> {
        if self.rest().starts_with(MAGIC) {
            self.take(HEADER_LENGTH)?;
        } else if self.offset > 0 {
            return Err(Error::malformed("the file goes on after the end of its tree"));
        }
        let record = Record::new(self.options.rule.unwrap_or(Rule::Renju), Size::default(), []);
        let mut builder = Builder::new(record, self.options.keeps_variations);
        // Where a sibling is still to come, and whether that is at the top, where cell 0 is the root and no pass.
        let (mut forks, mut is_top) = (Vec::new(), true);
        // RenLib leaves out the last node's leaf flag when a line is saved from its last move.
        while !forks.is_empty() || (self.offset < self.end && !self.rest().starts_with(MAGIC)) {
            let here = (builder.at, is_top);
            let flags = self.node(&mut builder, mem::take(&mut is_top))?;
            if flags & HAS_SIBLING != 0 {
                fork(&mut forks, here)?;
            }
            if flags & IS_LEAF != 0 {
                let Some(next) = forks.pop() else { break };
                (builder.at, is_top) = next;
                // The sibling that was promised must be there.
                self.rest().first().ok_or_else(cut_off)?;
            }
        }
        Ok(builder.record)
    }

    /// Adds one node to the tree, and returns its flags.
    fn node(&mut self, builder: &mut Builder, is_top: bool) -> Result<u8, Error> {
        let start = self.offset;
        let [cell, flags] = self.pair()?;
        let has_label = flags & IS_EXTENDED != 0 && self.pair()? == HAS_LABEL;
        let comment = match flags {
            _ if flags & HAS_COMMENT != 0 => self.text()?,
            _ if flags & HAS_OLD_COMMENT != 0 => self.old_comment()?,
            _ => String::new(),
        };
        let label = if has_label { self.text()? } else { String::new() };
        let is_move = flags & NO_MOVE == 0 && !(is_top && cell == 0);

        let point = point(cell).or_else(|error| if is_move { Err(error) } else { Ok(None) });
        let added = point.and_then(|point| {
            if let (Some(point), Some(parent), false) = (point, builder.node(), label.is_empty()) {
                parent.notes_mut().labels.push((point, label.clone()));
            }
            if is_move { builder.push(builder.next_move(point)).map(|()| point) } else { Ok(point) }
        });
        let point = added.inspect_err(|_| self.offset = start)?;
        if let Some(node) = builder.node() {
            node.add_comment(&comment);
            // A label with no cell has nowhere else to go.
            node.add_comment(if point.is_none() { &label } else { "" });
            for (flag, name) in PROPERTIES {
                node.add_property(name, if flags & flag != 0 && flags & NO_MOVE == 0 { "1" } else { "" });
            }
        }
        Ok(flags)
    }

    /// Text ends with a NUL, and is padded to an even length.
    fn text(&mut self) -> Result<String, Error> {
        let length = self.rest().iter().take_while(|&&byte| byte != 0).count();
        let bytes = &self.take((length + 2) & !1)?[..length];
        Ok(self.decoder.decode(bytes).replace("\r\n", "\n").replace(TITLE_END, "\n").trim().to_owned())
    }

    /// The top bit marks the last letter. The charset is Swedish ASCII, with six letters in place of brackets.
    fn old_comment(&mut self) -> Result<String, Error> {
        let length = self.rest().iter().take_while(|byte| byte.is_ascii()).count() + 1;
        let bytes = &self.take(length.next_multiple_of(2))?[..length];
        let letter = |byte: &u8| {
            let swedish = "}{|][\\".bytes().zip("åäöÅÄÖ".chars()).find(|&(code, _)| code == byte & 0x7f);
            swedish.map_or(char::from(byte & 0x7f), |(_, letter)| letter)
        };
        let text: String = bytes.iter().map(letter).collect();
        Ok(text.replace("\r\n", "\n").trim_matches(|c: char| c.is_whitespace() || c == '\0').to_owned())
    }

    fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    fn pair(&mut self) -> Result<[u8; 2], Error> {
        self.take(2).map(|pair| [pair[0], pair[1]])
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        let taken = self.rest().get(..count).ok_or_else(cut_off)?;
        self.offset += count;
        Ok(taken)
    }
}

fn cut_off() -> Error {
    Error::malformed("the file is cut off")
}
