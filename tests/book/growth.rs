//! Growing a book, and the proofs that come of it.

use std::fs;

use tengen::book::{Book, GrowOptions, Growth};

use tengen::{Position, Proof, Rule, Stop};

use super::{CROSSING_TWOS, at, entry, new_book, succeed, within};

/// On 9x9 Black wins from here, but only by a move that threatens nothing.
const QUIET_WIN: &str = "e5 a1 f5 i9";

fn grow(book: &mut Book, position: &Position, searches: u64, threads: usize) -> Growth {
    let mut options = GrowOptions::default();
    (options.nodes, options.searches, options.threads) = (2000, Some(searches), threads);
    book.grow(position, options, &Stop::default(), |_| {}).unwrap()
}

#[test]
fn an_even_position_gets_opinions_and_no_proof_and_a_run_resumes() {
    let (_folder, mut book) = new_book();
    let position = at("a1 o15 a15 o1 b2 n14");
    let first = grow(&mut book, &position, 6, 1);
    assert!(first.searches == 6 && !first.value.unwrap().is_proven && !first.line.is_empty(), "{first:?}");
    let known = |book: &Book| book.records(Some(&position)).unwrap()[0].tree.walk().count();
    let before = known(&book);
    grow(&mut book, &position, 12, 2);
    assert!(known(&book) > before);
    assert!(book.proof(&position).unwrap().is_none());
}

#[test]
fn a_win_by_threats_is_proven_in_every_orientation_and_merges() {
    let ((_a, mut grown), (_b, mut book)) = (new_book(), new_book());
    assert!(grow(&mut grown, &at(CROSSING_TWOS), 20, 1).value.unwrap().is_proven);
    book.merge(&grown).unwrap();
    let mirrored = "h8 o1 g8 o15 f9 a1 f10 a15";
    let won = entry(&book, mirrored);
    assert!(won.value.unwrap().is_proven && won.moves[0].value.unwrap().score.mate() > Some(0), "{won:?}");
    let proof = book.proof(&at(mirrored)).unwrap().unwrap();
    assert!(proof.check().is_ok() && proof.position().key() == at(mirrored).key());
    assert_eq!(book.choose(&at(mirrored), None).unwrap(), Some(proof.line()[0]));
}

#[test]
fn a_win_with_a_quiet_move_is_proven_where_the_solver_finds_none() {
    let folder = tempfile::tempdir().unwrap();
    let position = format!("{QUIET_WIN} --size 9");
    assert_eq!(
        within(&folder, &format!("solve {position} --nodes 1000000 --json")).json()[0]["result"],
        "none"
    );
    let grown =
        succeed(&folder, &format!("book grow b {position} --nodes 2000 --searches 3000 --threads 1 --json"));
    assert_eq!(grown.json()[0]["proven"], true);
    succeed(&folder, &format!("book export b {position} -o proof.json"));
    assert!(fs::read_to_string(folder.path().join("proof.json")).unwrap().contains(r#""quiet":true"#));
    succeed(&folder, "solve --check proof.json");
}

#[test]
fn a_quiet_move_must_answer_every_defence() {
    let stored: serde_json::Value = include_str!("../fixtures/proof-v2.json").parse().unwrap();
    let holds = |proof: &serde_json::Value| {
        Proof::from_json(&proof.to_string()).and_then(|proof| proof.check()).is_ok()
    };
    assert!(stored["nodes"][0]["quiet"] == true && holds(&stored));
    for part in ["replies", "otherwise"] {
        let mut short = stored.clone();
        short["nodes"][0].as_object_mut().unwrap().remove(part).unwrap();
        assert!(!holds(&short), "{part}");
    }
}

#[test]
fn a_finished_game_cannot_be_grown() {
    let (_folder, mut book) = new_book();
    let over =
        Position::from_moves(Rule::Freestyle, "9".parse().unwrap(), "a1 a2 b1 b2 c1 c2 d1 d2 e1").unwrap();
    assert!(book.grow(&over, GrowOptions::default(), &Stop::default(), |_| {}).is_err());
}

#[test]
fn growth_ends_where_black_has_only_fouls_left() {
    let rows = ["XXX.XX", "OOXOOX", "XXOXXO", "OOXOOX", "XXOXXO", "OOXOO."];
    let stones = rows.concat().into_bytes().into_iter().enumerate().filter(|&(_, sign)| sign != b'.').map(
        |(cell, sign)| {
            (tengen::Point::new(cell % 6, cell / 6).unwrap(), tengen::Color::BOTH[usize::from(sign == b'O')])
        },
    );
    let (rule, size) = (tengen::Rule::Renju, "6".parse().unwrap());
    let position = tengen::Position::from_stones(rule, size, stones, tengen::Color::White).unwrap();
    let ((_folder, mut book), mut options) = (crate::new_book(), tengen::book::GrowOptions::default());
    options.searches = Some(50);
    let growth = book.grow(&position, options, &tengen::Stop::default(), |_| {}).unwrap();
    assert!(growth.value.unwrap().is_proven && book.proof(&position).unwrap().is_some(), "{growth:?}");
}
