//! The book, through the library and through `tengen book`.
#![cfg(feature = "cli")]

mod games;
mod growth;
#[path = "../program/mod.rs"]
mod program;
mod safety;

use std::path::Path;

use program::{Run, command, run};
use tempfile::TempDir;
use tengen::book::{AddOptions, Added, Book, Entry, Filter};
use tengen::record::{GameFile, ReadOptions};
use tengen::{Position, Rule, Size};

/// Black's j8 makes two open threes.
const CROSSING_TWOS: &str = "h8 a1 i8 a15 j9 o1 j10 o15";
const TREE: &str = "(;GM[4]SZ[15];B[hh]C[the centre]LB[ii:A](;W[ii]C[слабее];B[jh])(;W[hi];B[ig]))";

fn at(moves: &str) -> Position {
    Position::from_moves(Rule::Freestyle, Size::default(), moves).unwrap()
}

/// A book that is called `b` in a folder of its own.
fn new_book() -> (TempDir, Book) {
    let folder = TempDir::new().unwrap();
    let book = Book::create(folder.path().join("b")).unwrap();
    (folder, book)
}

fn add_with(book: &mut Book, text: &str, options: AddOptions) -> Added {
    let file = GameFile::new(text.into(), ReadOptions::default()).unwrap();
    book.add(file.games().map(Result::unwrap), options).unwrap()
}

fn add(book: &mut Book, text: &str) -> Added {
    add_with(book, text, AddOptions::default())
}

fn entry(book: &Book, moves: &str) -> Entry {
    book.entry(&at(moves), &Filter::default()).unwrap()
}

fn within(folder: impl AsRef<Path>, words: &str) -> Run {
    run(command(words).current_dir(folder), b"")
}

#[track_caller]
fn succeed(folder: impl AsRef<Path>, words: &str) -> Run {
    let run = within(folder, words);
    assert_eq!(run.status, 0, "{words}: {}", run.errors);
    run
}
