//! Kills, full disks, readers beside writers, and files that are no books.

use std::fmt::Write;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use tengen::book::{AddOptions, Book};
use tengen::record::{GameFile, ReadOptions};

use super::program::command;
use super::{TREE, add, entry, new_book, succeed, within};

const MANY: i64 = 14 * 14 * 14;

/// `small.txt` has one game, and `large.txt` has [`MANY`].
fn write_games(folder: &Path) {
    let (mut games, column) = (String::new(), |index: i64| char::from(b'a' + (index % 14) as u8));
    for game in 0..MANY {
        let [a, b, c] = [game, game / 14, game / 196].map(column);
        writeln!(games, "h8 {a}1 {b}3 {c}5 {a}7 {b}9 {c}11 {a}13 {b}15").unwrap();
    }
    fs::write(folder.join("small.txt"), "h8 i9").and(fs::write(folder.join("large.txt"), games)).unwrap();
}

fn games_in(folder: &Path) -> i64 {
    entry(&Book::open(folder.join("b")).unwrap(), "h8").counts.games
}

#[test]
fn a_kill_loses_nothing_that_was_acknowledged() {
    let folder = tempfile::tempdir().unwrap();
    write_games(folder.path());
    let mut child = command("book add b small.txt large.txt").current_dir(&folder).spawn().unwrap();
    let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(line.contains("new games: 1") && [1, 1 + MANY].contains(&games_in(folder.path())), "{line}");
    succeed(&folder, "book add b small.txt large.txt");
    assert_eq!(games_in(folder.path()), 1 + MANY);
}

/// A limit on the size of files stands in for the full disk.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_book_and_an_export_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    write_games(folder.path());
    let confined = |blocks: u32, words: &str| {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {words}");
        let mut shell = std::process::Command::new("sh");
        let done =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_tengen")]).current_dir(&folder).output().unwrap();
        assert_eq!(done.status.code(), Some(1));
        String::from_utf8(done.stderr).unwrap()
    };
    assert!(confined(200, "book add b small.txt large.txt").contains("cannot write to the book"));
    assert_eq!(games_in(folder.path()), 1);
    succeed(&folder, "book export b -o out.db");
    let before = fs::read(folder.path().join("out.db")).unwrap();
    succeed(&folder, "book add b large.txt");
    assert!(confined(20, "book export b -o out.db --force").contains("out.db"));
    assert_eq!(fs::read(folder.path().join("out.db")).unwrap(), before);
}

#[test]
fn a_reader_sees_the_last_commit_while_a_writer_is_at_work() {
    let (folder, mut book) = new_book();
    add(&mut book, "h8 i9");
    let file = GameFile::new(b"h8 h9\nh8 a1\nh8 a2".to_vec(), ReadOptions::default()).unwrap();
    let mut seen = Vec::new();
    let games = file.games().flatten().inspect(|_| seen.push(games_in(folder.path())));
    book.add(games, AddOptions::default()).unwrap();
    assert_eq!((seen, games_in(folder.path())), (vec![1; 3], 4));
}

#[test]
fn a_foreign_later_or_damaged_file_is_refused_and_left_alone() {
    let (folder, mut book) = new_book();
    add(&mut book, TREE);
    drop(book);
    let good = fs::read(folder.path().join("b")).unwrap();
    // SQLite's header has the user's version at byte 60, and the application at 68.
    let patched = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    fs::write(folder.path().join("game.txt"), "h8 i9").unwrap();
    for (bytes, cause) in [
        (b"h8 i9 j8\n".repeat(100), "not a Tengen book"),
        (patched(68, 0), "not a Tengen book"),
        (patched(63, 2), "its version is 2"),
        (good[..good.len() / 2].to_vec(), "damaged"),
    ] {
        fs::write(folder.path().join("other"), &bytes).unwrap();
        within(&folder, "book show other h8").assert_refused(cause);
        within(&folder, "book add other game.txt").assert_refused(cause);
        assert!(fs::read(folder.path().join("other")).unwrap() == bytes, "{cause}");
    }
}

#[test]
fn a_cut_off_yixin_database_adds_nothing() {
    let (_a, mut source) = new_book();
    add(&mut source, TREE);
    let mut bytes = Vec::new();
    source.write_yixin(&mut bytes).unwrap();
    let (_b, mut book) = new_book();
    for length in (0..bytes.len() - 8).step_by(7) {
        assert!(book.add_yixin(&bytes[..length], None).is_err(), "{length}");
    }
    assert!(book.records(None).unwrap().is_empty());
    assert_eq!(book.add_yixin(&bytes[..], None).unwrap().positions, 6);
}
