//! What a Yixin database holds of one position. The label speaks for the side that has just moved, and the value
//! for the side to move.

use crate::evaluate::score::{UNIT, WIN};
use crate::grid::Point;

/// A label is a character, or one of these two.
pub mod label {
    /// As if there were no record.
    pub const NULL: i8 = 0;
    pub const NONE: i8 = -1;
    pub const WIN: i8 = b'w' as i8;
    pub const LOSS: i8 = b'l' as i8;
    pub const DRAW: i8 = b'd' as i8;
}

/// Values count this many to a factor of e in the odds, as those of Rapfi's classical model do.
const VALUE_UNIT: i32 = 250;
/// The greatest value that is no forced result.
const MAX_VALUE: i32 = 6000;
/// Beyond this, a value is 30,000 less the plies to a five, as a score of ours is.
const FORCED: i32 = 29_500;
const EXACT: i16 = 3;
/// With the board texts, a record must fit in 64 KiB.
pub const MAX_COMMENT_BYTES: usize = 50_000;
const BOARD_TEXTS: &[u8] = b"@BTXT@";
/// It ends the board texts, and within a comment is a line break.
const BREAK: u8 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct YixinRecord {
    pub label: i8,
    pub value: i16,
    /// Four times the depth, plus 0 for no value, 1 for an upper bound, 2 for a lower one, or 3 if it is exact.
    pub depth_and_bound: i16,
    /// Each with its cell in the key's orientation. Text stays bytes, since an old file's charset is not known.
    pub board_texts: Vec<(Point, Vec<u8>)>,
    pub comment: Vec<u8>,
}

impl Default for YixinRecord {
    fn default() -> Self {
        Self {
            label: label::NONE,
            value: 0,
            depth_and_bound: 0,
            board_texts: Vec::new(),
            comment: Vec::new(),
        }
    }
}

impl YixinRecord {
    /// A field that the bytes end before is zero.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let [label, low, high, depth_low, depth_high] =
            std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0));
        let text: Vec<u8> = bytes.iter().skip(5).copied().filter(|&byte| byte != 0).collect();
        let (texts, comment) = match text.strip_prefix(BOARD_TEXTS) {
            Some(rest) => rest
                .iter()
                .position(|&byte| byte == BREAK)
                .map_or((rest, &[][..]), |end| (&rest[..end], &rest[end + 1..])),
            None => (&[][..], &text[..]),
        };
        let digit = |byte: u8| char::from(byte).to_digit(36).map(|digit| digit as usize);
        let board_text = |line: &[u8]| {
            let &[x, y, ref text @ ..] = line else { return None };
            Some((Point::new(digit(x)?, digit(y)?)?, text.to_vec()))
        };
        Self {
            label: label.cast_signed(),
            value: i16::from_le_bytes([low, high]),
            depth_and_bound: i16::from_le_bytes([depth_low, depth_high]),
            board_texts: texts.split(|&byte| byte == b'\n').filter_map(board_text).collect(),
            comment: comment.iter().map(|&byte| if byte == BREAK { b'\n' } else { byte }).collect(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes =
            [&self.label.to_le_bytes()[..], &self.value.to_le_bytes(), &self.depth_and_bound.to_le_bytes()]
                .concat();
        // A comment that starts with the mark of board texts must not be taken for them.
        if !self.board_texts.is_empty() || self.comment.starts_with(BOARD_TEXTS) {
            let digit = |index: usize| b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[index];
            let line = |(cell, text): &(Point, Vec<u8>)| {
                [digit(cell.x()), digit(cell.y())]
                    .into_iter()
                    .chain(text.iter().copied().filter(|&byte| byte > b' '))
                    .collect()
            };
            bytes.extend(BOARD_TEXTS);
            bytes.extend(self.board_texts.iter().map(line).collect::<Vec<Vec<u8>>>().join(&b'\n'));
            bytes.push(BREAK);
        }
        bytes.extend(&self.comment);
        bytes
    }

    /// Unless it is there already, or would make the record too long for the file.
    #[cfg(feature = "cli")]
    pub fn add_comment(&mut self, text: &[u8]) {
        let is_there = text.is_empty() || self.comment.windows(text.len()).any(|part| part == text);
        if !is_there && self.comment.len() + text.len() < MAX_COMMENT_BYTES {
            self.comment.extend((!self.comment.is_empty()).then_some(b'\n'));
            self.comment.extend(text);
        }
    }

    pub fn label(&self) -> i8 {
        self.label.cast_unsigned().to_ascii_lowercase().cast_signed()
    }

    pub fn depth(&self) -> i16 {
        self.depth_and_bound >> 2
    }

    pub fn bound(&self) -> i16 {
        self.depth_and_bound & 3
    }

    /// This also makes the value exact.
    pub fn set_depth(&mut self, depth: i64) {
        self.depth_and_bound = depth.clamp(-8000, 8000) as i16 * 4 + EXACT;
    }

    /// The value on our scale, unless it is a mere bound. A win or a loss without a number of moves is as far out as a value goes.
    pub fn score(&self) -> Option<i32> {
        let value = i32::from(self.value).clamp(-WIN, WIN);
        let sign = [(label::WIN, -1), (label::LOSS, 1)]
            .into_iter()
            .find(|&(label, _)| label == self.label())
            .map(|(_, sign)| sign);
        match sign {
            Some(sign) if value * sign > FORCED => Some(value),
            Some(sign) => Some(sign * MAX_VALUE * UNIT / VALUE_UNIT),
            None if value.abs() > FORCED => Some(value),
            None if self.bound() == EXACT => Some(value.clamp(-MAX_VALUE, MAX_VALUE) * UNIT / VALUE_UNIT),
            None => (self.label() == label::DRAW).then_some(0),
        }
    }

    /// Takes a score of ours. A forced result gets its label and its distance only if it `is_certain`.
    pub fn set_score(&mut self, score: i32, depth: u32, is_certain: bool) {
        if is_certain && score.abs() > FORCED {
            (self.label, self.value) = (if score > 0 { label::LOSS } else { label::WIN }, score as i16);
        } else {
            // Rounded away from zero, it comes back as it was.
            self.value =
                (score.signum() * ((score.abs() * VALUE_UNIT + UNIT - 1) / UNIT).min(MAX_VALUE)) as i16;
        }
        self.set_depth(depth.into());
    }

    /// The text on a cell of the record's position, in whatever orientation that is.
    #[cfg(feature = "cli")]
    pub fn board_text(&self, position: &crate::game::Position, point: Point) -> Option<&[u8]> {
        let key = self.board_texts.first().and_then(|_| super::key::Key::of(position))?;
        self.board_texts.iter().find(|(cell, _)| *cell == key.cell(point)).map(|(_, text)| &text[..])
    }

    /// What the GUI draws on the move that leads here: the label with any number of moves, or else the win rate.
    #[cfg(feature = "cli")]
    pub fn shown(&self) -> String {
        let (value, letter) = (i32::from(self.value), char::from(self.label().cast_unsigned()));
        match self.label() {
            label::WIN if value < -FORCED => format!("w{}", WIN + 1 + value),
            label::LOSS if value > FORCED => format!("l{}", WIN + 1 - value),
            label::WIN | label::LOSS => format!("{letter}*"),
            1.. => letter.into(),
            _ if self.bound() == EXACT => format!(
                "{}%",
                ((100.0 / (1.0 + (f64::from(value) / f64::from(VALUE_UNIT)).exp())) as u32).min(99)
            ),
            _ => String::new(),
        }
    }
}
