//! A Yixin database into a book, and out of one.

use std::collections::HashSet;
use std::io::{Read, Write};

use rusqlite::params;

use super::file::{read_entries, write_entries};
use super::key::Key;
use super::record::{MAX_COMMENT_BYTES, YixinRecord, label};
use crate::book::analysis::{Analysis, COLUMNS};
use crate::book::error::{BookError, Failure, Result, public};
use crate::book::keys::{Keys, unpack};
use crate::book::{Added, Book};
use crate::game::Position;
use crate::record::Charset;
use crate::record::text::Decoder;

impl Book {
    /// Takes in a `.db` file of Yixin-Board or Rapfi, whole or not at all. Its wins and losses count as opinions, since
    /// it holds no proofs. `charset` is that of any text from before such files were UTF-8.
    pub fn add_yixin(
        &mut self,
        input: impl Read,
        charset: Option<Charset>,
    ) -> std::result::Result<Added, BookError> {
        let mut added = Added::default();
        let mut take = |book: &Self, key: &[u8], record: &[u8], is_utf8: bool| {
            match Key::position(key) {
                Some(position) => {
                    let mut decoder = Decoder::new(charset.filter(|_| !is_utf8));
                    book.take_yixin(&position, &YixinRecord::from_bytes(record), &mut decoder)?;
                    added.garbled += u64::from(!decoder.warnings.is_empty());
                    added.positions += 1;
                }
                None => added.unplayable += 1,
            }
            Ok::<_, Failure>(())
        };
        public(|| {
            self.change(|book| read_entries(input, |key, record, is_utf8| take(book, key, record, is_utf8)))
        })?;
        Ok(added)
    }

    /// Writes the book as a `.db` file, and returns how many positions that cannot hold: those of caro, and those whose
    /// stones were not played in turn. It has no place for games. Only proven results are labelled as wins and losses,
    /// and those that came with such a label.
    pub fn write_yixin(&self, output: impl Write) -> std::result::Result<u64, BookError> {
        let left_out = std::cell::Cell::new(0);
        self.read(|book| {
            write_entries(output, |write| {
                left_out.set(0);
                book.each_position(|position, analysis, mark| {
                    let Some(key) = Key::of(position) else {
                        left_out.set(left_out.get() + 1);
                        return Ok(());
                    };
                    let record = analysis
                        .map(|analysis| book.yixin_record(position, &key, analysis, mark))
                        .transpose()?;
                    Ok::<_, Failure>(write(&key.bytes, &record.unwrap_or_default().to_bytes(), true)?)
                })
            })
        })?;
        Ok(left_out.get())
    }

    /// Keeps a position's first label.
    pub(in crate::book) fn offer_mark(&self, position: &Position, mark: Option<i8>) -> Result<()> {
        if mark.is_some() {
            let mut update =
                self.db.prepare_cached("UPDATE positions SET mark = ? WHERE id = ? AND mark IS NULL")?;
            update.execute(params![mark, Keys::of(position).id()])?;
        }
        Ok(())
    }

    fn take_yixin(&self, position: &Position, record: &YixinRecord, decoder: &mut Decoder) -> Result<()> {
        self.note_position(position, &decoder.decode(&record.comment))?;
        if let score @ Some(_) = record.score() {
            self.offer_analysis(
                position,
                &Analysis { score, depth: record.depth().max(0) as u32, ..Analysis::default() },
            )?;
        }
        self.offer_mark(position, Some(record.label()).filter(|&mark| mark > label::NULL))?;
        for (point, text) in record.board_texts.iter().filter(|(point, _)| position.is_empty(*point)) {
            let keys = Keys::of(position);
            self.note_move(keys.id(), keys.cell(*point), Some(&decoder.decode(text)), None)?;
        }
        Ok(())
    }

    fn yixin_record(
        &self,
        position: &Position,
        key: &Key,
        analysis: Analysis,
        mark: Option<i8>,
    ) -> Result<YixinRecord> {
        let keys = Keys::of(position);
        let mut comment = self.comment(keys.id())?;
        if comment.len() > MAX_COMMENT_BYTES {
            let end = (0..MAX_COMMENT_BYTES).rfind(|&end| comment.is_char_boundary(end)).unwrap_or(0);
            comment.replace_range(end.., " [cut short]");
        }
        let mut record = YixinRecord {
            label: mark.unwrap_or(label::NONE),
            comment: comment.into(),
            ..YixinRecord::default()
        };
        if let Some(value) = analysis.value() {
            let came_labelled = analysis.work == 0 && [label::WIN, label::LOSS].contains(&record.label);
            record.set_score(value.score.value(), value.depth, value.is_proven || came_labelled);
        }
        for row in self.move_rows(keys.id())? {
            record.board_texts.extend(
                keys.points(row.cell)
                    .first()
                    .zip(row.label)
                    .map(|(&point, label)| (key.cell(point), label.into())),
            );
        }
        Ok(record)
    }

    /// Each position once: those with a row, with its analysis and mark, and then those that only games reached.
    fn each_position(
        &self,
        mut visit: impl FnMut(&Position, Option<Analysis>, Option<i8>) -> Result<()>,
    ) -> Result<()> {
        let (mut select, mut seen) =
            (self.db.prepare(&format!("SELECT {COLUMNS}, id, stones, mark FROM positions"))?, HashSet::new());
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let position = unpack(&row.get::<_, Vec<u8>>("stones")?)
                .ok_or_else(|| BookError::damaged("a position is impossible"))?;
            seen.insert(row.get::<_, i64>("id")?);
            visit(&position, Some(Analysis::from_row(row)?), row.get("mark")?)?;
        }
        self.each_game(|game| {
            let mut position = game.line.start()?;
            for (keys, turn) in game.steps()? {
                if seen.insert(keys.id()) {
                    visit(&position, None, None)?;
                }
                position.play_on(turn)?;
            }
            Ok(())
        })
    }
}
