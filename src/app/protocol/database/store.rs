//! A `.db` file in memory. The format can only be read and written whole.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use anyhow::Result;

use crate::app::atomic_file::AtomicFile;
use crate::book::BookError;
use crate::book::yixin::{Key, YixinRecord, label, read_entries, write_entries};
use crate::game::Position;
use crate::grid::Point;

/// Records stay as their bytes, so those that are not touched go back as they came.
#[derive(Default)]
pub struct Store {
    records: BTreeMap<Box<[u8]>, Box<[u8]>>,
    pub is_changed: bool,
}

impl Store {
    pub fn read(path: &Path) -> Result<Self> {
        let (mut records, file) = (BTreeMap::new(), File::open(path)?);
        if file.metadata()?.len() > 0 {
            read_entries(file, |key, record, _| {
                records.insert(key.into(), record.into());
                Ok::<_, BookError>(())
            })?;
        }
        Ok(Self { records, is_changed: false })
    }

    /// Replaces the file whole, or not at all.
    pub fn write(&mut self, path: &Path) -> Result<()> {
        let mut file = AtomicFile::new(path, true)?;
        // Text that is not UTF-8 is from an old file, and must stay on the old side of the charset's entry.
        let is_utf8 = |record: &[u8]| str::from_utf8(record.get(5..).unwrap_or_default()).is_ok();
        write_entries(&mut file, |write| {
            let with = |wanted| {
                self.records
                    .iter()
                    .filter(move |(_, record)| is_utf8(record) == wanted)
                    .map(move |entry| (entry, wanted))
            };
            with(false).chain(with(true)).try_for_each(|((key, record), is_utf8)| write(key, record, is_utf8))
        })?;
        file.commit().inspect(|()| self.is_changed = false)
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn entries(&self) -> impl Iterator<Item = (&[u8], YixinRecord)> {
        self.records.iter().map(|(key, record)| (&key[..], YixinRecord::from_bytes(record)))
    }

    pub fn get(&self, position: &Position) -> Option<YixinRecord> {
        self.get_by_key(&Key::of(position)?.bytes)
    }

    /// Changes a position's record, which is made if need be.
    pub fn edit(&mut self, position: &Position, change: impl FnOnce(&mut YixinRecord, &Key)) {
        if let Some(key) = Key::of(position) {
            let mut record = self.get_by_key(&key.bytes).unwrap_or_default();
            change(&mut record, &key);
            self.set(&key.bytes, &record);
        }
    }

    /// An empty text removes the one that the cell had.
    pub fn set_board_text(&mut self, position: &Position, point: Point, text: &str) {
        self.edit(position, |record, key| {
            record.board_texts.retain(|&(cell, _)| cell != key.cell(point));
            record.board_texts.extend((!text.is_empty()).then(|| (key.cell(point), text.into())));
        });
    }

    pub fn remove(&mut self, position: &Position) -> bool {
        let was_there = Key::of(position).is_some_and(|key| self.records.remove(&key.bytes[..]).is_some());
        self.is_changed |= was_there;
        was_there
    }

    /// The better result stays, board texts fill gaps, and comments are joined.
    pub fn merge(&mut self, key: &[u8], other: YixinRecord) {
        let mut ours = self.get_by_key(key).unwrap_or_default();
        let comment = if ours.comment.is_empty() {
            other.comment.clone()
        } else {
            ours.add_comment(&other.comment);
            ours.comment.clone()
        };
        let [better, worse] =
            if authority(&other) > authority(&ours) { [other, ours] } else { [ours, other] };
        let is_missing =
            |(cell, _): &(Point, Vec<u8>)| better.board_texts.iter().all(|(known, _)| known != cell);
        let board_texts =
            [better.board_texts.clone(), worse.board_texts.into_iter().filter(is_missing).collect()].concat();
        self.set(key, &YixinRecord { board_texts, comment, ..better });
    }

    /// Each move that leads to a record, with its position. A foul is no move.
    pub fn children(&self, position: &Position) -> Vec<(Point, Position, YixinRecord)> {
        let child = |point| {
            let mut next = position.clone();
            next.play(point).ok()?;
            self.get(&next).map(|record| (point, next, record))
        };
        position.legal_moves().filter_map(child).collect()
    }

    fn get_by_key(&self, key: &[u8]) -> Option<YixinRecord> {
        self.records.get(key).map(|bytes| YixinRecord::from_bytes(bytes))
    }

    fn set(&mut self, key: &[u8], record: &YixinRecord) {
        let bytes: Box<[u8]> = record.to_bytes().into();
        self.is_changed |= self.records.insert(key.into(), bytes.clone()) != Some(bytes);
    }
}

/// A result beats a mark, and that a value; of two values the deeper wins.
pub fn authority(record: &YixinRecord) -> (bool, bool, bool, i16) {
    let is_result = [label::WIN, label::LOSS, label::DRAW].contains(&record.label());
    (is_result, record.label > label::NULL, record.bound() != 0, record.depth())
}
