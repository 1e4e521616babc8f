//! Our own formats. Where one has checksums they are also put right, since no fuzzer could guess them.

use std::io::{self, Write};

use tempfile::NamedTempFile;

use crate::app::arena::{Journal, Summary, read_results, write_games, write_html};
use crate::app::train::{Samples, read_games};
use crate::book::yixin::read_entries;
use crate::book::{Book, BookError};
use crate::engine::{Engine, Limits};
use crate::evaluate::Weights;
use crate::game::{Position, Rule};
use crate::grid::Size;
use crate::record::Format;
use crate::solve::Proof;

/// A proof gets the same verdict after it is written and read again.
pub fn proof(bytes: &[u8]) {
    let Ok(proof) = Proof::from_json(&String::from_utf8_lossy(bytes)) else { return };
    let holds = proof.check().is_ok();
    assert!(!proof.line().is_empty() || !holds);
    let again = Proof::from_json(&proof.to_json()).unwrap();
    assert!(!holds || again.check().is_ok());
}

/// The input is a file, and then a patch for a good one: a rule, an offset and bytes to repeat from there.
pub fn weights(bytes: &[u8]) {
    let mut engine = Engine::new();
    let _ = engine.set_weights(bytes);
    let Some(([rule, high, middle, low], patch)) = bytes.split_first_chunk() else { return };
    let rule = Rule::ALL[usize::from(*rule) % Rule::ALL.len()];
    let mut file = Weights::embedded(rule).to_bytes();
    let body = file.len() - 4;
    let offset = u32::from_be_bytes([0, *high, *middle, *low]) as usize % body;
    let repeated = patch.iter().cycle().take(patch.len().pow(3));
    file[offset..body].iter_mut().zip(repeated).for_each(|(old, new)| *old = *new);
    if engine.set_weights(&sealed(&file[..body])).is_ok() {
        let position = Position::from_moves(rule, Size::default(), "h8i9j8g9").unwrap();
        let report = engine.best_move(&position, &Limits::default().with_nodes(10)).unwrap();
        assert!(position.is_legal(report.best_move()));
    }
}

/// Whatever can be merged can be reported in every way, and resuming it loses no game.
pub fn results(bytes: &[u8]) {
    let file = file_of(bytes);
    let Ok(results) = read_results(&[file.path().into()]) else { return };
    let summary = Summary::new(&results, None);
    write!(io::sink(), "{summary}{}", serde_json::json!(summary)).unwrap();
    write_html(&results, &summary, io::sink()).unwrap();
    write_games(&results, Format::Sgf, io::sink()).unwrap();
    if let Ok(journal) = Journal::open(file.path(), results.setup(), &results.info) {
        assert!(journal.results().games().eq(results.games()));
    }
}

/// The input is a file, and then one game: a rule, and the words of a record after its count of turns.
pub fn training_games(bytes: &[u8]) {
    let Some((rule, words)) = bytes.split_first() else { return };
    let words = words.as_chunks::<4>().0;
    let count = words.len().saturating_sub(2) as u32;
    let record = sealed(&[&(count | !count << 16).to_le_bytes(), words.as_flattened()].concat());
    for bytes in [bytes, &[b"TENGEN-G\x01".as_slice(), &[*rule, 0, 0, 0, 0], &record].concat()] {
        if let Ok((rule, games)) = read_games(file_of(bytes).path()) {
            Samples::new(rule, games);
        }
    }
}

/// What a book takes from a Yixin database, it can write and take again.
pub fn yixin_database(bytes: &[u8]) {
    // Opening a book is slow, and most inputs are refused at once.
    if read_entries(bytes, |_, _, _| Ok::<_, BookError>(())).is_err() {
        return;
    }
    let (file, mut written) = (file_of(b""), Vec::new());
    let mut book = Book::create(file.path()).unwrap();
    book.add_yixin(bytes, None).unwrap();
    book.records(None).unwrap();
    if book.write_yixin(&mut written).is_ok() {
        assert_eq!(book.add_yixin(written.as_slice(), None).unwrap().unplayable, 0);
    }
}

fn sealed(bytes: &[u8]) -> Vec<u8> {
    [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()
}

fn file_of(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}
