//! The commands that carry a database to another file, or another file into it.

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use encoding_rs::UTF_8;

use super::store::Store;
use super::{FileAction, import};
use crate::app::atomic_file::save_with;
use crate::book::yixin::Key;
use crate::game::Position;
use crate::grid::Color;
use crate::record::formats::renlib;
use crate::record::text::Decoder;
use crate::record::{Charset, Format, GameFile, ReadOptions, Warning, Writer};

/// Returns a line for the GUI's log. The GUI has asked its user before a file is replaced.
pub fn run(
    action: FileAction,
    store: &mut Store,
    path: &Path,
    board: &Position,
    charset: Option<Charset>,
) -> Result<String> {
    Ok(match action {
        FileAction::Open | FileAction::Merge => {
            let other = Store::read(path)?;
            other.entries().for_each(|(key, record)| store.merge(key, record));
            format!("Merged {} positions", other.len())
        }
        FileAction::Split => format!("Copied {} positions", split(store, path, board)?),
        FileAction::ImportLibrary => import_file(store, path, board, charset)?,
        FileAction::ExportLibrary => {
            let record = import::export(store, board, &mut Decoder::default());
            save_with(path, true, |file| {
                let mut writer =
                    Writer::new(file, Format::Lib).with_library_charset(charset.unwrap_or(Charset(UTF_8)));
                writer.write(&record).and_then(|()| writer.finish().map(drop))
            })?;
            format!("Exported {} moves", record.tree.walk().count() - 1)
        }
        FileAction::ExportTable { is_whole } => {
            format!("Exported {} positions", write_table(store, path, (!is_whole).then_some(board))?)
        }
    })
}

fn import_file(store: &mut Store, path: &Path, board: &Position, charset: Option<Charset>) -> Result<String> {
    let options = ReadOptions { size: Some(board.size()), charset, ..ReadOptions::default() };
    // All is read first, so that a damaged file changes nothing.
    let bytes = std::fs::read(path)?;
    let is_library = bytes.starts_with(renlib::MAGIC);
    let records = GameFile::new(bytes, options)?.games().collect::<Result<Vec<_>, _>>()?;
    ensure!(
        records.iter().all(|record| record.size == board.size()),
        "it is not for the {} board",
        board.size()
    );
    let empty = Position::new(board.rule(), board.size());
    let count: usize = records.iter().map(|record| import::import(store, record, &empty, is_library)).sum();
    let is_garbled = records.iter().any(|record| record.warnings.contains(&Warning::Undecodable));
    let warning =
        if is_garbled { "; some text is garbled: name its charset with the setting `encoding`" } else { "" };
    Ok(format!("Imported {count} moves{warning}"))
}

/// Adds the line to a position, and all below it, to another database.
fn split(store: &Store, path: &Path, board: &Position) -> Result<usize> {
    let mut other = if path.exists() { Store::read(path)? } else { Store::default() };
    let (mut seen, mut earlier, mut below) = (HashSet::new(), board.clone(), vec![board.clone()]);
    let mut copy = |position: &Position| {
        let is_new = seen.insert(position.canonical_key());
        Key::of(position)
            .zip(store.get(position))
            .filter(|_| is_new)
            .into_iter()
            .for_each(|(key, record)| other.merge(&key.bytes, record));
        is_new
    };
    while earlier.undo().is_some() && copy(&earlier) {}
    while let Some(position) = below.pop() {
        if copy(&position) {
            below.extend(store.children(&position).into_iter().map(|(_, child, _)| child));
        }
    }
    other.write(path).map(|()| other.len())
}

/// CSV, for all the records or for those of one board's rule and size.
fn write_table(store: &Store, path: &Path, board: Option<&Position>) -> Result<usize> {
    let is_wanted = |position: &Position| {
        board.is_none_or(|board| (board.rule(), board.size()) == (position.rule(), position.size()))
    };
    let rows =
        store.entries().filter_map(|(key, record)| Some((Key::position(key).filter(is_wanted)?, record)));
    save_with(path, true, |file| {
        writeln!(file, "index,key,label,value,depth,bound,text")?;
        let mut count = 0;
        for (position, record) in rows {
            let [black, white] = Color::BOTH
                .map(|color| position.stones_of(color).map(|stone| stone.to_string()).collect::<String>());
            let (rule, size, side) =
                (&position.rule().name()[..1], position.size(), ["b", "w"][position.to_move()]);
            let key = format!("{rule}-{}-{}-{black}-{white}-{side}", size.width(), size.height());
            let label = u8::try_from(record.label)
                .ok()
                .filter(|mark| mark.is_ascii_graphic() && !b",\"".contains(mark))
                .map_or("(none)".into(), |mark| char::from(mark).to_string());
            let (bound, text) = (
                ["none", "upper", "lower", "exact"][record.bound() as usize],
                String::from_utf8_lossy(&record.comment).replace('"', "\"\""),
            );
            writeln!(file, "{count},{key},{label},{},{},{bound},\"{text}\"", record.value, record.depth())?;
            count += 1;
        }
        Ok(count)
    })
}
