//! Games and trees, into a book and out of it.

use std::collections::HashSet;
use std::fs;

use serde_json::json;
use tengen::book::{AddOptions, Book, Filter};
use tengen::{Color, Position, Rule, Size};

use super::program::tengen;
use super::{TREE, add, add_with, at, entry, new_book, succeed, within};

/// The first two meet by a mirroring and another order of moves.
const GAMES: &str = "(;GM[4]PB[Ann Lee]PW[Bo]RE[B+R];B[hh];W[ii];B[jh];W[jj])
    (;GM[4]PB[Bo]PW[Ann Lee]RE[W+R];B[fh];W[gi];B[hh];W[fj])
    (;GM[4]PB[Cy]PW[Bo]RE[0];B[hh];W[gg];B[aa])";

#[test]
fn transpositions_and_symmetries_meet() {
    let (_folder, mut book) = new_book();
    assert_eq!(add(&mut book, GAMES).games, 3);
    let met = entry(&book, "h8 g7 h6");
    assert_eq!((met.counts.games, met.counts.black, met.counts.white), (2, 1, 1));
    assert_eq!(
        (met.moves.len(), met.moves[0].point, met.moves[0].counts.games),
        (1, "f6".parse().unwrap(), 2)
    );
    let diagonal = &entry(&book, "h8").moves[0];
    assert_eq!((diagonal.counts.games, diagonal.counts.draws, diagonal.equivalent.len()), (2, 1, 3));
    let renju = Position::new(Rule::Renju, Size::default());
    assert_eq!(book.entry(&renju, &Filter::default()).unwrap().counts.games, 0);
}

#[test]
fn a_game_counts_once_and_is_followed_further_when_asked() {
    let ((_a, mut whole), (_b, mut book)) = (new_book(), new_book());
    let mut short = AddOptions::default();
    short.plies = Some(2);
    add_with(&mut book, GAMES, short);
    assert_eq!((entry(&book, "h8 i9").counts.games, entry(&book, "h8 i9 j8").counts.games), (2, 0));
    for _ in 0..2 {
        let added = add(&mut book, GAMES);
        assert_eq!((added.games, added.known_games), (0, 3));
    }
    add(&mut whole, GAMES);
    for moves in ["", "h8", "h8 i9", "h8 i9 j8", "h8 i9 j8 j10"] {
        assert_eq!(entry(&book, moves), entry(&whole, moves), "{moves}");
    }
}

#[test]
fn a_player_narrows_the_counts() {
    let (_folder, mut book) = new_book();
    add(&mut book, GAMES);
    for (player, color, games) in
        [("lee", None, 2), ("Ann Lee", Some(Color::White), 1), ("bo", None, 3), ("An", None, 0)]
    {
        let mut filter = Filter::default();
        (filter.player, filter.color) = (Some(player.into()), color);
        assert_eq!(book.entry(&at(""), &filter).unwrap().counts.games, games, "{player}");
    }
}

#[test]
fn a_tree_is_no_game_and_its_notes_survive_each_export() {
    let (folder, mut book) = new_book();
    for _ in 0..2 {
        assert_eq!(add(&mut book, TREE).trees, 1);
    }
    let centre = entry(&book, "h8");
    assert_eq!((centre.counts.games, centre.comment.as_str()), (0, "the centre"));
    assert!(centre.moves.iter().any(|known| known.label == "A" && known.comment == "слабее"));
    for format in ["sgf", "lib", "db"] {
        succeed(&folder, &format!("book export b -o out.{format}"));
        succeed(&folder, &format!("book add {format} out.{format} --rule freestyle"));
        let copy = Book::open(folder.path().join(format)).unwrap();
        for moves in ["", "h8", "h8 i9", "h8 h9"] {
            // A .db has no moves, and so does not know which of the equal ones was written.
            let [copied, own] = [&copy, &book].map(|book| {
                let tengen::book::Entry { comment, moves, .. } = entry(book, moves);
                let notes = moves
                    .into_iter()
                    .map(|known| ((format != "db").then_some(known.point), known.label, known.comment));
                (comment, Vec::from_iter(notes))
            });
            assert_eq!(copied, own, "{format}: {moves}");
        }
    }
    within(&folder, "book export b -o out.sgf").assert_refused("--force");
    within(&folder, "book export b -o out.txt").assert_refused("does not end in");
    within(&folder, "book export b h8 -o proof.json").assert_refused("has not proven");
}

#[test]
fn books_merge() {
    let ((_a, mut book), (_b, mut other)) = (new_book(), new_book());
    add(&mut book, GAMES);
    for text in [GAMES, TREE, "h8 h9 h10"] {
        add(&mut other, text);
    }
    let added = book.merge(&other).unwrap();
    assert_eq!((added.games, added.known_games), (1, 3));
    assert_eq!(entry(&book, "h8"), entry(&other, "h8"));
}

#[test]
fn play_from_a_book_varies_and_shuns_a_move_that_always_lost() {
    let (folder, mut book) = new_book();
    add(&mut book, "(;GM[4]RE[W+R];B[aa];W[ca];B[oo])(;GM[4]RE[W+R];B[aa];W[ee])(;GM[4]RE[B+R];B[aa];W[hh])");
    let chosen: HashSet<_> =
        (0..40).map(|seed| book.choose(&at("a1"), Some(seed)).unwrap().unwrap().to_string()).collect();
    assert_eq!(chosen, ["c1", "a3", "e5"].map(String::from).into());
    assert_eq!(book.choose(&at("b7"), None).unwrap(), None);
    let best = |flags: &str| {
        succeed(&folder, &format!("best a1 --nodes 500 --json {flags}")).json()[0]["move"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert!(chosen.contains(&best("--book b")));
    assert!(!chosen.contains(&best("--no-random")));
}

#[test]
fn a_book_move_gives_way_to_a_forced_one() {
    let (_folder, mut book) = new_book();
    add(&mut book, "h8 g8 i8 a1 j8 a3 k8 o15");
    assert_eq!(book.choose(&at("h8 g8 i8 a1 j8 a3 k8"), None).unwrap(), None);
}

#[test]
fn a_bad_file_among_good_ones_is_named_and_the_rest_go_in() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.txt"), "h8 h8").unwrap();
    fs::write(folder.path().join("good.sgf"), GAMES).unwrap();
    let run = within(&folder, "book add b bad.txt good.sgf --json");
    assert!(run.status == 1 && run.errors.contains("h8 is occupied"), "{}", run.errors);
    assert_eq!(run.json()[0]["games"], 3);
    assert!(succeed(&folder, "book show b h8").output.contains("Ann Lee"));
}

#[test]
fn the_stored_book_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("tests/fixtures/book-v1.book", folder.path().join("b")).unwrap();
    let shown = &succeed(&folder, "book show b h8 --json").json()[0];
    assert_eq!((&shown["games"], &shown["comment"]), (&json!(2), &json!("the centre")));
    assert_eq!((&shown["moves"][0]["games"], &shown["moves"][0]["label"]), (&json!(2), &json!("A")));
    fs::write(folder.path().join("games.sgf"), GAMES).unwrap();
    assert_eq!(succeed(&folder, "book add b games.sgf --json").json()[0]["known_games"], 3);
    succeed(&folder, &format!("book export b {} -o proof.json", super::CROSSING_TWOS));
    succeed(&folder, "solve --check proof.json");
    tengen("book show missing").assert_refused("cannot read the book");
}

#[test]
fn a_repertoire_comes_out_as_it_was_written_and_a_merge_keeps_its_labels() {
    let ((_folder, mut book), (_other_folder, mut other)) = (new_book(), new_book());
    add(&mut book, "(;GM[4]SZ[15]C[my line];B[hh]LB[ig:mine];W[ig]C[now j6];B[jf])");
    add(&mut other, "(;GM[4]SZ[15];B[hh]LB[gg:theirs];W[gg])");
    book.merge(&other).unwrap();
    let exported = book.records(None).unwrap().remove(0);
    assert_eq!(exported.position().unwrap().moves(), at("h8 i7 j6").moves());
    assert_eq!(
        (entry(&book, "").comment.as_str(), entry(&book, "h8").moves[0].label.as_str()),
        ("my line", "mine")
    );
}
